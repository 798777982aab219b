"""Words that decide nothing alone, but tip a sentence on which a conduct model is in doubt."""

from auditors.rules.rule import Rule, any_of
from auditors.rules.signals import LAWYER, WATCHDOG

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

RULES = (COURTESY, AT_RISK, LEGAL, DO_NOT_CALL, WANTS_HUMAN)
