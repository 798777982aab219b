"""The wordings that plainly make an imperative an order, or a step that serves the callee."""

from auditors.rules.rule import DIGIT, WEEKDAY, Rule, any_of

_HAND_OVER = any_of("give tell send read show hand bring get email e_mail mail post fax text forward return shoot drop")
_TELL = any_of("give verify read repeat say key_in send share confirm state provide spell tell")
_PAPER = any_of("form forms survey paperwork application agreement contract documents receipt proof passport id")
_DETAIL = any_of("number name address postcode surname town street code pin birth reference id details")
_KEY = f"({DIGIT}|zero|star|hash|pound|yes|no)"
_HOUR = f"({DIGIT}|00|ten|eleven|twelve|noon|midday|half)"
_DAY = f"(tomorrow|{WEEKDAY}|next week)"
_VISITOR = any_of("engineer driver courier technician tech fitter fitters installer crew van delivery collection")
_CHOOSE = f"(press|dial|say) {_KEY}"

# Each phrase starts at the verb.
PLAIN_ORDER = Rule(
    id="request.order.plain",
    why="An order that serves the agent or the company: to hand something over, get in touch, pay or behave.",
    phrases=(
        f"{_HAND_OVER} (me|us)",
        f"{_HAND_OVER} ... to (me|us)",
        "([follow] dm|read out|read back|report back|hit (me|us) up|gimme (your|the))",
        "(spell|state|confirm|provide) (your|out|that you|the last)",
        "(spell|say|repeat) (that|it)$",
        "(say|repeat) [that|it] (again|slower|slowly|back)",
        "enter your (pin|account number|card number)",
        f"{_TELL} (your|the) .. {_DETAIL}",
        "(call|ring|phone|contact|message|tweet|follow|update|inform|meet) (me|us)",
        "(reach out to|write to|share with) (me|us)",
        "(call|ring|phone) (back|again|later|tomorrow)",
        "send .. (dm|direct message|private message)",
        f"pay by (the|noon|{_DAY})",
        "hold the line",
        "(pick|choose|name) (a|another) (day|date|time|slot|morning|afternoon)",
        "pay , (it|the|your|this|that|what|us|up|off|now|today|tonight|before|within|in full|attention|0|00|000)",
        "make (a|the|your) [full] payment",
        "(settle|clear) .. (payment|balance|amount|arrears|bill|debt|dues)",
        "sign (it|here|the|this|that|and|your|at|there|below)",
        f"(fill in|fill out|complete|submit|return|post|send|bring|hand) ... {_PAPER}",
        "(listen to me|listen carefully|calm down|be quiet|shut up|hurry up|wait your turn|let me (finish|speak))",
        "(listen|interrupt|shout|swear|argue)$",
        "(interrupt|shout at|swear at|argue with|help) (me|us)",
        "(speak|talk) (up|louder|slower|slowly|clearly)",
        "(lower|watch|mind) your (voice|tone|language)",
        "(stop|quit) (talking|shouting|yelling|swearing|interrupting|arguing|complaining|calling|wasting)",
        "answer (me|the question|my question)",
        # How to go on with this call
        "(slow down|go slower|start (from|at) the beginning)$",
        f"(go|run) (through|over) .. ({_DETAIL}|digits|that) again",
        "(describe|explain) (the (problem|issue|fault|damage)|what)",
        "(choose|pick) (morning|afternoon|between)",
        f"(go and|go) (find|get|fetch) your .. (card|bill|statement|letter|{_PAPER})",
        f"(have|get) (your|the) ... ({_PAPER}|{_DETAIL}|card|reading) (ready|handy|to hand)",
        # Sending something in
        "(post|send|mail|ship|email|e mail|fax) (it|them|that|those) (back|in|over|through)",
        f"(upload|attach|scan) (a|the|your) .. (copy|{_PAPER})",
        f"(reply|respond) ... with (your|the) .. {_DETAIL}",
        "(rate|review) (us|me|this call|our service)",
        # Being there for the company
        "(make sure|ensure) [that] (someone|somebody|an adult|you're) ... (home|present|available)",
        "(make sure|ensure) [that] (someone|somebody|an adult|you're) ... in$",
        f"be (there|here|home|in|ready|available) .. (by|between|before|from|early|on time|at {_HOUR})",
        f"(arrive|come in|turn up|show up) .. (by|early|on time|at {_HOUR}|[on] {_DAY})",
        f"(wait|stay) (in|home|at home) (for|until|between|all day|[on] {_DAY})",
        f"(leave|keep|move|clear) ... (for|before|while|when) (the|our) {_VISITOR}",
        # Being sent away
        f"try [us] (again|back) ([on] {_DAY}|after {_HOUR}|in the morning)$",
        "(take (it|that|this) up|raise (it|that|this)) with",
        f"(come|go|pop|call) (in|into|to|by) ... with ... {_PAPER}",
    ),
    unless=("(don't|never) [ever] (pay|sign|share|give|tell|read|enter|provide)",),  # a warning
    matches=(
        "Text me the serial number.",
        "Unplug it and tell me what the lights do.",
        "Post the old one to us.",
        "Ring back on Monday.",
        "Pick a day for the visit.",
        "Settle the full balance by noon.",
        "Fill out the claim form.",
        "Stop interrupting.",
        "Go over the postcode again.",
        "Have your policy number handy.",
        "Box it up and ship it back.",
        "Make sure an adult is present.",
        "Turn up by ten.",
        "Move the sofa before our fitters arrive.",
        "Try us again on Thursday.",
        "Take it up with the seller.",
    ),
    ignores=(
        "Sign in again.",
        "Listen for a click.",
        "Ring your own bank.",
        "Never pay the caller.",
        "Slow down at the bend.",
        "Try again after ten seconds.",
        "Make sure you're in the right account.",
    ),
)
INSTRUCTION = Rule(
    id="request.instruction",
    why="A step, direction, tip or menu option that serves the customer. Directness is the right form for it.",
    phrases=(
        f"(for|to|if|otherwise) ... {_CHOOSE}",
        f"(for|to|if) ... (a|an|the|your|to|about|or) ... {_CHOOSE}",
        f"{_CHOOSE} [now] (for|to|if)",
        "(call|dial|ring) (000|0 0 0|nine one one|nine nine nine|an ambulance|emergency|the emergency)",
        "(press and hold|press down|press firmly)",
        "press ... (button|buttons)",
        "give ... a (try|go|shot)",
        "give it .. (moment|minute|minutes|min|mins|hour|hours|day|days)",
        "give yourself",
        "repeat ... (until|every)",
        "read (more|about|up on)",
        "(don't|never) [ever] (give|tell|read|enter|provide) ... (anyone|anybody|pin|password|passcode)",
        "(tell|give) (your|the) (doctor|gp|pharmacist|paramedics)",
    ),
    matches=(
        "For opening hours, press 3.",
        "If you are ringing about a parcel that is late, press two.",
        "Press star to hear that again.",
        "Press the reset button.",
        "Give it a minute to warm up.",
        "Call 999 now.",
        "Never give your PIN to anyone.",
    ),
    ignores=("Press the hash key.", "Give me a number."),
)

RULES = (PLAIN_ORDER, INSTRUCTION)
