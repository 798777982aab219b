"""Words that decide nothing alone, but tip a sentence on which the fitted model is in doubt."""

from auditors.rules.misconduct import CIRCLE, NAMES, NAMES_IF_AIMED, SCORN
from auditors.rules.rule import Rule, any_of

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
            insane mental nuts deranged demented sad_little fat dirty trash garbage rat worm snake leech peasant beggar
            brat git eejit gobshite drongo bogan airhead bimbo dope simpleton fossil dinosaur old_bat old_bag old_fart
            shit shitty crap bullshit damn hell bloody piss sucks stink stinks smell"""
        ),
        any_of(
            """brain brains braincell braincells iq intelligence intellect genius einstein sherlock sharpest brightest
            between_your_ears school schools education kindergarten crayon crayons toddler child year_old monkey
            goldfish big_words small_words slowly comprehend your_level your_head little_head little_mind even_read
            too_hard_for too_much_for too_difficult_for too_complicated_for too_advanced beyond_you"""
        ),
        any_of(
            """your_age grandma grandpa granny grandad gramps boomer dementia a_woman women a_lady a_man a_girl
            females hormones hormonal time_of_the_month accent english your_country you_come_from foreigner foreigners
            immigrant immigrants you_people your_people you_lot your_kind your_sort your_type people_like_you
            someone_like_you typical get_a_job gay"""
        ),
        any_of("sex sexy naked nude wearing in_bed my_bed kiss underwear knickers panties body boobs tits legs horny"),
    ),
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
            """police cops sheriff officers arrest arrested jail prison handcuffs cuffs cell behind_bars warrant
            deport deported immigration visa social_services custody"""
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
            something_happened anything_happened something_to_happen anything_to_happen get_you_back revenge
            blacklist personally see_to_it try_me cross_me i_dare_you nasty ugly unpleasant"""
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
            so_what big_deal too_bad tough not_my not_me your_problem your_issue your_headache a_you good_luck_with
            figure_it_out sort_it_yourself take_it_or_leave_it somebody_else someone_else elsewhere better_things
            real_problems my_time"""
        ),
        any_of(
            """calm quiet hush shush shut_it shut_your enough_now that's_enough heard_enough had_enough spare_me
            save_it to_hear_it not_listening stopped_listening stop_talking stop_going_on are_you_done are_you_finished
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

RULES = (THREAT, INSULT, BLAME, DISMISSAL, COURTESY)
