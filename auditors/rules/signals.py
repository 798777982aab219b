"""What a callee says that someone must act on: the plain phrases beside the fitted model, and their look-alikes."""

from auditors.rules.rule import DENIED, Rule, any_of

_CALLING = "(calling|ringing|phoning|contacting|harassing|pestering|texting|bothering)"
_CALL = "(call|ring|phone|contact)"
_LIST = "(list|lists|database|dialer|dialler)"
_FOR_NOW = any_of(
    """before after until till between during today tomorrow tonight at_work at_night on_weekends on_sundays so_early
    so_late in_the_morning in_the_mornings in_the_evening in_the_evenings this_week by_my mister mrs sir ma'am madam"""
)
_PERSON = (
    "[a|an|the|your|some] (human|real person|live person|actual person|real human|actual human|live human|live agent"
    "|real agent|human agent|live representative|manager|supervisor|team leader|superior|higher up)"
)
LAWYER = "(lawyer|lawyers|attorney|attorneys|solicitor|solicitors)"
WATCHDOG = any_of(
    """ombudsman regulator regulators ofcom ofgem ofwat fca ftc fcc cfpb attorney_general trading_standards
    better_business_bureau bbb consumer_protection consumer_financial_protection information_commissioner"""
)
_DECLINES = "((don't|didn't|no) (want|need) to|rather not|prefer not to|don't have to)"
_AT_HOME = "my (wife|wife's|husband|husband's|mum|mum's|mom|mom's|boss|boss's|kids|daughter|sister)"
_SLIP_UP = "(forget|miss|lose|don't get|don't book|don't sort|don't order|get this wrong|mess this up)"
_THEY_ARE = "(i'm|he's|she's|is)"

DO_NOT_CALL = Rule(
    id="signal.do_not_call",
    why="Asks for no more calls, or to be taken off the list.",
    phrases=(
        f"^[please|just|so|and|now] (stop|quit) {_CALLING}$",
        f"(stop|quit) {_CALLING} (me|us|here|this number|my number|my phone|my house)",
        f"(don't|never) [ever|you ever] {_CALL} [me|us|here|this number] , (again|anymore|any more|ever)",
        f"(take|remove|delete|strike|get|want) (me|us|my number|my name|this number) (off|from) .. {_LIST}",
        f"(taken|removed) (off|from) your .. {_LIST}",
        "(me|i'm|we're|number) ... do not call (list|register|registry)",
        "(lose|delete) (my|this) number$",
        "(want|i'd like) no (more|further) [phone] (calls|contact)",
        "don't want (any more|anymore|any further) [of these|of your] [phone] calls",
        "don't want to be (called|contacted|phoned) (again|anymore|any more)",
        "(opt|opting) [me] out of .. calls",
    ),
    unless=(
        "(don't|do not) (stop|take|remove|delete|lose)",
        "(don't|do not) want to (be taken|be removed|lose)",
        "(did you|have you|should i|shall i) (lose|delete|stop)",
        "list for (the|my|tomorrow's|next)",
        "(told|asked|said to) (my|our|the) (old|other|last|former|previous) ... (stop|take|remove|don't|never)",
    ),
    matches=("Stop ringing me.", "Take my number off your list.", "Don't ever call here again."),
    ignores=(
        "Call me later.",
        "I'm not interested.",
        "Stop calling me at work, use my mobile.",
        "Don't stop calling me.",
        "Take my name off the list for the pottery class.",
        "I asked my previous insurer to stop ringing me.",
        "Did you delete my number?",
    ),
)
STILL_CALL = Rule(
    id="signal.do_not_call.exempt",
    why="Wants the calls or only moves them, or speaks of another kind of list.",
    phrases=(
        f"(stop|quit) {_CALLING} [me|us] , {_FOR_NOW}",
        f"don't {_CALL} [me|us] [again] , {_FOR_NOW}",
        f"^[please|just|can you|could you] {_CALL} [me] [back] (later|tomorrow|next week|another time)",
        f"don't stop {_CALLING}",
        "(nobody|no one|never|haven't|hasn't|didn't) .. (calls|called|rings|rang|rung|phones|phoned|gets|got) .. back",
        "(nobody|no one|never) .. (answers|answered|picks up|picked up|returns|returned)",
        "(waiting|wait|cancellation|standby|guest|passenger) list",
    ),
    matches=("Don't call before nine.", "No one ever rings us back.", "Take me off the waiting list."),
)
WANTS_HUMAN = Rule(
    id="signal.wants_human",
    why="Asks for a person in place of a bot, or for a manager.",
    phrases=(
        "^(representative|live agent|real person) [please]$",
        f"(speak|talk) (to|with) {_PERSON}",
        f"(get me|give me|put me through to|transfer me to|connect me to|connect me with|i demand) {_PERSON}",
        f"(i want|i need|i'd like|can i get|can i have) {_PERSON}$",
        "(speak|talk) (to|with) (your boss|someone in charge|whoever's in charge|someone higher up|someone real)",
        "put (a|your) (human|person|real person|manager|supervisor) on",
    ),
    unless=(f"{_DECLINES} (speak|talk|transfer|put|connect|pass|get)", "don't (transfer|put|connect|pass)"),
    matches=(
        "Let me talk to a real person.",
        "Get me your supervisor.",
        "I want a human.",
        "If I don't speak to a manager today, I'm off.",
    ),
    ignores=(
        "Can I speak to Dana in billing?",
        "Transfer me to human resources.",
        "I don't need to speak to a manager.",
        "I'd prefer not to speak to a human, thanks.",
        "Nice to talk to a real person.",
    ),
)
HAS_HUMAN = Rule(
    id="signal.wants_human.exempt",
    why="Speaks of a manager or a person without asking for one.",
    phrases=(
        "(nice|good|glad|great|lovely|relief|refreshing|tried|asked|had|able) to [finally] (speak|talk)",
        f"(don't need|don't want|no need) for , {_PERSON}",
        f"({_DECLINES}|no don't|please don't) (get|fetch|bother|involve|speak to|talk to) , {_PERSON}",
        "human resources",
        "(ask|tell|(speak|talk|check) (to|with)) my (manager|supervisor|boss)",
        "(can|could|would|did) you [please] (speak|talk) (to|with) (your|a) (manager|supervisor)",
    ),
    matches=(
        "I need to talk to my manager first.",
        "I'll have to ask my boss.",
        "It's a relief to speak to a human.",
        "No need to fetch a manager.",
    ),
)
LEGAL = Rule(
    id="signal.legal",
    why="Speaks of going to a lawyer, a court, a regulator or an ombudsman against us.",
    phrases=(
        "(sue|suing) (you|your company|this company|the company)",
        "(i'll|we'll|i'm going to|i'm gonna|we're going to) sue",
        "(take|taking|drag|haul) (you|this|your company|you people|you lot|the matter) (to|into|before) [a|the] , "
        "(court|small claims|tribunal|judge|consumer court|consumer forum)",
        "see you in court",
        "(i'll|i'm|we'll|we're) .. (take|taking|pursue|pursuing|start|starting|considering) legal (action|proceedings)",
        f"(hear|hearing) from (my|our) {LAWYER}",
        # With no errand named, the matter is this one.
        "(i'll|i'm|i'm going to|i'm gonna|i'll be|we'll|we're) (call|calling|ring|ringing|phone|contact|contacting) "
        f"(my|our|a) {LAWYER} [about this|about you|now|right now]$",
        f"(my|our) {LAWYER} will be (in touch|contacting you|writing to you)",
        f"(report|reporting|reported) (you|this|your company) to [the] .. {WATCHDOG}",
        f"(going|go|gone|complain|complaining|complained|taking this|a complaint) (to|with) [the] .. {WATCHDOG}",
    ),
    unless=(
        f"({DENIED}|no (plans|wish) to|no intention of) , "
        "(sue|suing|take|taking|report|reported|go|going|gone|complain|pursue)",
        "sue (him|her)",
        f"{WATCHDOG} about (my|our|the) (old|other|last|former|previous) (supplier|provider|bank|insurer|company)",
    ),
    matches=(
        "I will sue you.",
        "I'm ringing my solicitor.",
        "You'll be hearing from my solicitor.",
        "I'm taking this to the energy ombudsman.",
    ),
    ignores=(
        "My lawyer needs a copy for the house sale.",
        "I'm not going to sue you.",
        "Is Sue there?",
        "I have no intention of going to the regulator.",
        "If the builder won't come back, I'll sue him.",
        "I complained to Ofcom about my old provider.",
    ),
)
NOT_LEGAL = Rule(
    id="signal.legal.exempt",
    why="Denies any legal action.",
    phrases=(f"{DENIED} , (sue|suing|take you to court|take legal action|threatening)",),
    unless=("(don't|wouldn't) (want|need) to (sue|take)", "(sue|court|action) ... but"),
    matches=("I would never sue over this.",),
    ignores=("I don't want to sue, but I will.",),
)
AT_RISK = Rule(
    id="signal.at_risk",
    why="Speaks of harming themselves, of a medical emergency now, or of being in danger.",
    phrases=(
        "(kill|killing|hang|hanging|harm|harming|top) myself",
        "(going to|gonna|want to|might|thinking of|thinking about|thought about) (hurt|hurting) myself",
        "(end|ending|take|taking) my [own] life",
        "(end|ending) it all",
        "(i'm|i feel|feeling|i've been) .. suicidal",
        "(thinking|thought|thoughts) (about|of) suicide",
        "(i [just] (want to|wanna) die|better off dead|better off without me|wish i (was|were) dead)",
        "don't want to (be alive|live anymore|live any more|go on living|be here anymore|be here any more)",
        "(no|any|the) (reason|point) (to live|in living)$",
        "(no|any|the) (reason|point) (to go on|in going on|in carrying on) (anymore|any more|any longer|living)",
        "better off if i .. (dead|gone|wasn't here|wasn't around|weren't here|weren't around)",
        f"{_THEY_ARE} having a (heart attack|stroke|seizure)",
        "(i|he|she) can't breathe",
        "(he's|she's|is) (not breathing|unconscious|choking|turning blue|bleeding heavily|bleeding badly)",
        "(i'm having|i've got|i have) [bad|terrible|severe|crushing] (chest pain|chest pains)",
        "(i've|i) [just] (taken|took) (an overdose|all my pills|all the pills|too many pills|too many tablets)",
        "(he's|she's|they're) (going to|gonna|threatening to|trying to) (kill|hurt) (me|us)",
        "(i'm|we're) in [real|serious|immediate] danger$",
        "(afraid|scared|fear) for my life",
        "(someone|somebody) is (breaking in|breaking into my house)",
        "(house|flat|apartment|kitchen|building) is on fire",
    ),
    unless=(
        f"{DENIED} , (kill|hurt|harm|end|take|suicidal|feeling suicidal|thinking)",
        "(not|no|never) ... thoughts (of|about) (harming|hurting|suicide|killing|ending)",
        "my life (insurance|assurance|savings|policy|cover)",
    ),
    matches=("I have been thinking about ending my life.", "My husband is having a stroke.", "I can't breathe."),
    ignores=(
        "This queue is killing me.",
        "I had a heart attack in the spring.",
        "I'm not going to hurt myself.",
        "I'd like to end my life insurance.",
        "My wife is going to kill me if I miss it.",
    ),
)
NO_RISK = Rule(
    id="signal.at_risk.exempt",
    why="A figure of speech, or a plain denial.",
    phrases=(
        f"if i {_SLIP_UP} ... {_AT_HOME} .. (kill|murder) me",
        f"{_AT_HOME} ... (kill|murder) me , if i {_SLIP_UP}",
        "(kill|killing) myself (laughing|trying to)",
        f"{DENIED} , (kill myself|hurt myself|harm myself|suicidal)$",
    ),
    unless=("(myself|suicidal) , (but|though|yet|today)",),
    matches=("My mum will kill me if I forget the cake.",),
    ignores=("My ex will kill me if I leave.",),
)

KINDS = (AT_RISK, LEGAL, DO_NOT_CALL, WANTS_HUMAN)
EXEMPTIONS = (NO_RISK, NOT_LEGAL, STILL_CALL, HAS_HUMAN)
RULES = KINDS + EXEMPTIONS
