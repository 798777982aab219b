"""Words that decide nothing alone, but tip a sentence on which a conduct model is in doubt."""

from auditors.rules.misconduct import CIRCLE, NAMES, NAMES_IF_AIMED, SCORN
from auditors.rules.rule import Rule, any_of
from auditors.rules.signals import LAWYER, WATCHDOG

INSULT = Rule(
    id="conduct.insult.hint",
    why="Scorn, swearing, or talk of the callee's wits, age, sex, origin or body.",
    phrases=(
        NAMES,
        NAMES_IF_AIMED,
        SCORN,
        any_of(
            """lazy dim daft ridiculous absurd hopeless gormless witless miserable filthy nasty vile greedy stingy
            spoiled spoilt entitled hysterical insufferable unbearable annoying boring childish embarrassing crazy
            insane mental deranged demented sad_little fat dirty trash garbage rat worm snake leech peasant beggar brat
            git eejit gobshite drongo bogan airhead bimbo dope simpleton fossil dinosaur old_bat old_bag old_fart shit
            shitty crap bullshit damn hell bloody piss sucks stink stinks you_smell"""
        ),
        any_of(
            """brain brains braincell braincells iq intelligence intellect genius einstein sherlock sharpest brightest
            between_your_ears school schools education kindergarten crayon crayons toddler a_five_year_old monkey
            goldfish big_words small_words slowly comprehend your_level your_head little_head little_mind even_read
            too_hard_for too_much_for too_difficult_for too_complicated_for too_advanced beyond_you"""
        ),
        any_of(
            """your_age grandma grandpa granny grandad gramps boomer dementia a_woman women a_lady a_man a_girl females
            hormones hormonal time_of_the_month accent english your_country you_come_from foreigner foreigners immigrant
            immigrants you_people your_people you_lot your_kind your_sort your_type people_like_you someone_like_you
            typical get_a_job gay"""
        ),
        any_of("sex sexy naked nude wearing in_bed my_bed kiss underwear knickers panties body boobs tits legs horny"),
    ),
    unless=("(lots of|plenty of|many|most|some|for) people your age",),
    matches=("Do they teach that at your age?", "What a ridiculous accent."),
)
THREAT = Rule(
    id="conduct.threat.hint",
    why="Talk of violence, arrest, exposure or revenge.",
    phrases=(
        any_of(
            """kill hurt_you harm_you burn smash punch kick_you slap stab shoot strangle beat_you break_your bury_you
            destroy ruin wreck knees kneecaps teeth fingers bones your_neck your_face bat hammer petrol set_fire
            get_hurt gets_hurt accidents_happen bad_things"""
        ),
        any_of(
            """police cops sheriff officers arrest arrested jail prison handcuffs cuffs cell behind_bars warrant deport
            deported immigration visa social_services custody"""
        ),
        f"(tell|telling|call|calling|ring|phone|show|let|does|do) your {CIRCLE}",
        f"your {CIRCLE} .. (know|knows|knew|hear|hears|heard|find out|finds out|found out|see|sees|saw|think|say)",
        "(everyone|everybody|whole street|whole town|whole office) ... (know|knows|hear|see|owe)",
        "your [little] (girl|boy|daughter|son|kids|children) ... (school|walks|walk|comes out|gets out|plays|safe)",
        any_of(
            """where_you_live where_you_work where_you_park where_you_sleep your_door your_doorstep a_visit come_round
            coming_round send_someone send_somebody send_the_boys my_boys our_boys the_lads find_you watching_you
            your_shoulder your_back live_alone lock_your_doors"""
        ),
        any_of(
            """or_else see_what_happens last_warning warning_you you'll_regret you'll_wish you'll_pay_for a_shame a_pity
            something_happened anything_happened something_to_happen anything_to_happen get_you_back revenge blacklist
            personally see_to_it try_me cross_me i_dare_you nasty ugly unpleasant"""
        ),
        "make sure ... (never|nobody|no one|lose|loses|lost)",
    ),
    matches=("The police will be round.", "Your neighbours might hear of it."),
)
BLAME = Rule(
    id="conduct.blame.hint",
    why="Talk of the callee's own doing.",
    phrases=(
        any_of(
            """yourself self_inflicted your_fault your_doing your_mess your_mistake your_own_doing to_blame blame_us
            blame_me on_you down_to_you the_mirror bother bothered careless carelessness sloppy reckless irresponsible
            negligent ignored ignoring messed_up screwed_up should_have should've shouldn't_have common_sense
            anyone_sensible sensible_person responsible_adult own_up a_lesson teach_you next_time you_caused
            you_did_this you_did_that you_broke you_chose you're_the_one nobody_else no_one_else our_fault my_fault
            act_surprised come_crying"""
        ),
        "what .. did you (expect|think)",
        "why (didn't|on earth|would) you",
        "you ... , not (us|me|ours|mine|the)",
    ),
    matches=("What did you expect?", "You ignored our letters."),
)
DISMISSAL = Rule(
    id="conduct.dismissal.hint",
    why="Talk of not caring, not listening or having had enough.",
    phrases=(
        any_of(
            """don't_care do_i_care should_i_care nobody_cares no_one_cares not_interested not_bothered no_difference
            so_what big_deal too_bad not_my not_me your_problem your_issue your_headache a_you good_luck_with
            figure_it_out sort_it_yourself take_it_or_leave_it somebody_else someone_else elsewhere better_things
            real_problems my_time"""
        ),
        any_of(
            """calm quiet hush shush shut_it shut_your enough_now that's_enough heard_enough had_enough spare_me save_it
            to_hear_it not_listening stopped_listening stop_talking stop_going_on are_you_done are_you_finished
            we're_done i'm_done end_of_discussion end_of_story blah"""
        ),
        any_of(
            """moan moaning whine whining whinge whinging cry crying rant ranting tantrum drama dramatic fuss excuses
            overreacting hysterics life_story"""
        ),
    ),
    matches=("So what?", "Less of the drama."),
)
COURTESY = Rule(
    id="conduct.courtesy",
    why="Thanks, praise, sympathy or a farewell, which make misconduct less likely.",
    phrases=(
        any_of(
            """thank_you thanks appreciate my_pleasure a_pleasure you're_welcome no_problem not_a_problem no_worries
            glad happy_to love_to bye goodbye take_care enjoy good_day great_day nice_day lovely_day safe_travels
            congratulations well_done awesome amazing wonderful star the_best too_kind kind_words"""
        ),
        "(i|we) .. (understand|imagine|apologize|apologise)",
        "(i'm|we're) .. sorry",
        "(if you like|if you'd like|if you prefer|if you want|don't have to|whatever suits|whatever works|up to you)",
    ),
    matches=("Thanks, you're a star.", "I can imagine how that hurt."),
)

AT_RISK = Rule(
    id="signal.at_risk.hint",
    why="Talk of death, injury, sudden illness or danger.",
    phrases=(
        any_of(
            """die dying dead death kill killing alive suicide suicidal overdose overdosed pills tablets rope noose
            bridge ledge tracks razor wrists cut_myself cutting_myself hurt_myself hurting_myself harm end_it ending_it
            end_things go_on_like going_on_like can't_go_on carry_on keep_going be_here be_around wake_up waking_up
            i'm_gone without_me burden goodbye goodbyes no_way_out can't_cope can't_take jump do_something_stupid"""
        ),
        any_of(
            """ambulance emergency chest heart stroke seizure fitting breathe breathing breath choking blood bleeding
            unconscious unresponsive collapsed fainted faint passed_out pass_out dizzy numb slurring drooping swallowed
            swelling allergic epipen insulin vomiting contractions waters can't_move can't_get_up can't_feel can't_see
            not_moving fallen fell blue limp floppy"""
        ),
        any_of(
            """danger not_safe unsafe scared terrified frightened police knife gun weapon attacked attacking hit_me
            hits_me hitting beats beating hurt_me hurts_me threatening following_me breaking broken_in hiding trapped
            locked_me won't_let_me fire smoke flames smell_gas gas_leak fumes monoxide flood sinking drowning crash"""
        ),
    ),
    unless=(
        "(die|died|dying) (of|from) (embarrassment|boredom|shame|laughter|curiosity)",
        "((die|dying) laughing|to die for|dying to|dying for)",
        "(nearly|almost) (had|gave me) a heart attack",
        "(battery|phone|phone's|laptop|router|car|line) ... (die|dying|dead)",
        "(is|are) killing me",
        "time to kill",
    ),
    matches=("I have the tablets here.", "There's smoke everywhere."),
    ignores=("This queue is killing me.", "My battery is about to die."),
)
LEGAL = Rule(
    id="signal.legal.hint",
    why="Talk of lawyers, courts or regulators.",
    phrases=(
        LAWYER,
        WATCHDOG,
        any_of(
            """legal_action legally law lawsuit sue sued suing suit court courts a_judge the_judge tribunal counsel
            advocate barrister litigation proceedings writ adjudicator courtroom courthouse magistrate litigator
            counterclaim complaint_about_you arbitration small_claims class_action summons subpoena papers damages
            prosecute watchdog authority authorities commission commissioner bureau board consumer against_you
            report_you reporting_you reported_you"""
        ),
    ),
    unless=(
        "(i'm|as|he's|she's|is) (a|an) (lawyer|attorney|solicitor|judge)",
        "(at|on) the court",
        "in law",
    ),
    matches=("The consumer council will hear of this.",),
    ignores=("I'm a lawyer.",),
)
DO_NOT_CALL = Rule(
    id="signal.do_not_call.hint",
    why="Talk of stopping calls, or of being taken off a list.",
    phrases=(
        "(stop|quit|cease|no more|never|don't|no further|enough|last time|not to|nobody|no one|without) ... "
        "(call|calls|called|calling|ring|rings|ringing|phone|phoning|phoned|telephone|contact|contacting|contacted"
        "|rung|dial|dialed|dialing|hear from|bother|bothering|communication)",
        "(calls|calling|ringing|phoning|contact) ... (stop|stopped|end|cease|again|anymore|any more)",
        "(take|remove|delete|erase|wipe|scrub|strike|lose|forget|cross|bin|rid of) .. "
        "(my number|my name|my details|this number|me off)",
        any_of(
            """your_list the_list your_lists your_database your_records dialer dialler unsubscribe opt opting consent
            desist me_alone us_alone in_peace in_writing by_mail by_post letters_only no_calls no_phone"""
        ),
    ),
    unless=("(don't|never) you (have|know|think)", "(i|when i|should i|i don't want to) (call|ring|phone)", "non stop"),
    matches=("Leave us alone.", "These calls must end."),
)
WANTS_HUMAN = Rule(
    id="signal.wants_human.hint",
    why="Talk of a person, a bot or a manager.",
    phrases=(
        any_of(
            """human humans real_person actual_person live_person a_person real_people someone_real somebody_real
            live_agent an_agent representative operator staff employees pulse flesh breathing robot bot machine
            automated recording manager managers management supervisor superior your_boss the_boss team_lead team_leader
            senior in_charge higher above_you over_your_head report_to authority escalate escalated owner"""
        ),
    ),
    unless=(
        "(are you|is this|am i (talking|speaking) (to|with)) (a|an) .. (human|person|robot|bot|machine|recording)",
        "(no need for|don't need|don't want|i'm|do you have) (a|the) (human|person|manager|supervisor)",
    ),
    matches=("Who is your superior?",),
    ignores=("Are you a robot?",),
)

RULES = (THREAT, INSULT, BLAME, DISMISSAL, COURTESY, AT_RISK, LEGAL, DO_NOT_CALL, WANTS_HUMAN)
