"""The rules beside the fitted model: plain complaints, and wording that rules one out."""

from auditors.rules.rule import Rule, any_of

_ANGRY = any_of(
    """angry furious livid fuming annoyed frustrated disappointed disgusted appalled outraged irritated dissatisfied
    unhappy upset fed_up pissed mad aggravated infuriated displeased ticked_off"""
)
_VERY = (
    "[so|very|really|extremely|quite|pretty|absolutely|totally|completely|utterly|just|beyond|getting|a bit|honestly"
    "|a little|a little bit|kinda|kind of|super]"
)
_AGAIN = "(third|fourth|fifth|sixth|seventh|tenth|umpteenth|hundredth|0rd|0th)"
_LONG = "(hour|hours|ages|forever|all day|all morning|(fifteen|twenty|thirty|forty|fifty|forty five|00) (minutes|mins))"
_NOBODY = "(nobody|no one|nobody's|no one's)"
_OUR_PEOPLE = any_of("engineer technician tech installer fitter courier driver plumber repairman electrician agent rep")
_OUR_THINGS = any_of("app website site system service product products staff people company support")
_ANOTHER_FIRM = (
    "(old|previous|last|other|current|former|present) "
    "(provider|supplier|company|bank|insurer|dentist|garage|carrier|network|firm)['s|s]"
)

FITTED = Rule(
    id="grievance.table",
    why="Reads as a complaint.",
    matches=(
        "The engineer left a hole in my wall and walked off.",
        "Three weeks without a working line and not one call back.",
    ),
    ignores=("I'd like to book a table for two.", "Your engineer was wonderful."),
)
OUTRIGHT = Rule(
    id="grievance.plain",
    why="Says outright that the company has failed or behaved badly.",
    negatable=True,
    phrases=(
        "(unacceptable|disgraceful|a disgrace|a shambles|incompetent|a rip off|a ripoff|overcharged me)",
        f"(that's|it's|is|are) {_VERY} (ridiculous|outrageous|appalling|a joke|pathetic|shameful)",
        "(terrible|awful|appalling|shocking|horrible|poor|bad|worst|lousy|dreadful|atrocious|rubbish) "
        "[customer] (service|support|company)",
        "(want|like|wish|going|calling|ringing|need) to (complain|make a complaint|file a complaint|lodge a complaint)",
        f"{_ANGRY} (with|at|in|by|about) (you|your)",
        f"{_ANGRY} (that|because) (you|your)",
        "(very|so|totally|completely|extremely|was|were|how) unprofessional",
        "(not|isn't) good enough",
        "still waiting (for|on) ... you (promised|owe|owed|said)",
        "not happy (with|about) (you|your)",
        "(promised|swore) ... (never|didn't|nobody|no one) (came|did|got|arrived|happened|called|showed|turned|rang)",
        "you (promised|swore) ... (never|still|didn't|nobody|nothing|none)",
        "(for|and|but) your ... never (came|showed|turned up|arrived|called|rang|appeared)",
        "^your .. never (came|showed|turned up|arrived|called|rang|appeared)",
        "never (got|received) ... you (promised|owe|owed|charged|billed|said)",
        "(third|fourth|fifth|sixth|tenth) time ... (chase|chased|chasing|complained|about the same|ask you|told you)",
        "(nobody|no one) [has|ever] (called|rang|rung|phoned|got|came|gets|calls) (me back|back|with my)",
        "(charged|billed) [me|us] twice",
        "(ordered|paid|returned|requested) ... ago ... still (hasn't|isn't|haven't|not|no|nothing|waiting)",
        "waited (all|an hour|0 hours|two hours|three hours|two weeks|three weeks|0 weeks) ... for your",
        f"(the|your) {_OUR_PEOPLE} (never|didn't|didn't even) (came|come|showed|show|turned up|turn up|arrived)",
        f"your .. {_OUR_THINGS} (is|are|was|has been) .. "
        + any_of("terrible awful useless horrible garbage rubbish trash hopeless confusing buggy a_nightmare a_mess"),
        f"your .. {_OUR_THINGS} (sucks|suck|stinks)",
        "(this is|that's) [just|absolutely] (absurd|bullshit|nonsense|a scam|robbery|daylight robbery)",
        # Waiting, and asking again
        f"(been|was|sat|sitting|stuck|waiting|waited|me) on hold ... {_LONG}",
        f"{_LONG} on hold",
        f"(is|it's|you're|you are|for) .. (the|my) .. {_AGAIN} (time|person|agent|call) ... "
        "(called|calling|rung|ringing|phoned|spoken|spoke|talked|talking|asked|asking|explain|explained|transferred)",
        "(called|rung|phoned|emailed|chased) .. (three|four|five|six|many|multiple|several|0) times ... "
        "(nobody|no one|nothing|still)",
        "how many [more] times (do|am|must|will|have) i",
        "(the|a) (runaround|run around)$",
        "(giving|given|getting|get|got|gave) [me|us] the (runaround|run around)",
        "(been|being|getting|keep getting) (transferred|redirected|passed|bounced) .. (around|times|back and forth)",
        f"{_NOBODY} .. (answers|answered|picks up|picked up) [the|your] (phone|phones|calls|emails)",
        f"{_NOBODY} .. (getting back to|helping|able to help|will help|bothered to|seems to know|seems to care)",
        "(someone|somebody|anyone|anybody) who .. knows what (they're|he's|she's) (doing|talking about)",
        "(hung up|put the phone down|slammed the phone down) on me",
        "(i|we) (was|were) (told|promised|assured) ... (and|but) .. (never|still|hasn't|wasn't|nobody|nothing)",
        "(charged|billed|took|taken|cancelled|signed me up) ... without (my|our|telling|asking|warning|permission)",
        "(you|you've|you guys|you people) [have|just] "
        + any_of("lost ruined damaged wrecked botched messed_up screwed_up lied ignored overcharged misled"),
        "your (men|man|driver|engineer|fitter|crew|staff|technician|courier|guy|guys|people) [have|has|just] "
        + any_of("lost ruined damaged broke broken smashed scratched wrecked botched lied ignored swore shouted"),
        "you can't just (take|charge|cancel|cut|change|keep)",
        # Having had enough
        "(waste of|wasting|wasted) (my|our) (time|money|day|morning|afternoon)",
        "(sick|tired|had enough|had it) (of|with) (you|your|y'all|this company|this bank|being lied|being ignored)",
        "hate (calling|dealing with|ringing) (you|y'all)",
        "(take|taking) [all] (my|our) (business|custom|money) (elsewhere|somewhere else)",
        "(make|file|lodge|raise|put in) a [formal] complaint (about|against) (you|your)",
    ),
    unless=(
        "(if|whether|won't|not|don't want) ... (charged|billed) [me|us] twice",
        "(i know|sorry) .. (ridiculous|pathetic)",
        "(don't want|rather not|hate|avoid|instead of|without) .. (waste of|wasting) (my|our) (time|money)",
        f"(if|case|what if|when) (the|your) {_OUR_PEOPLE} (never|didn't)",
        "(you|you've) lost me",
        "(if|whether|have|did|case|hope) (you|you've) [have] (lost|damaged)",
        "(card|account|order|payment|loan|membership|it|subscription|project) .. (been|was) on hold",
        "(think|whether|if|sure|worried|wonder) .. (this is|that's) a scam",
        "(weather|traffic|pain|rain|heat|memory|pollen) .. (ridiculous|appalling|a joke|outrageous|pathetic)",
    ),
    matches=(
        "This is unacceptable.",
        "Your fitter never turned up.",
        "You billed us twice.",
        "I want to make a complaint.",
        "I'm so disappointed with your firm.",
        "The courier didn't even show.",
        "Your billing system is hopeless.",
        "They left me on hold for nearly forty minutes.",
        "You're the fourth person I've talked to today.",
        "How many times must I spell it?",
        "I keep getting bounced back and forth.",
        "This whole visit was a waste of my time.",
    ),
    ignores=(
        "I'm not angry with you.",
        "The traffic is ridiculous today.",
        "I don't want to complain.",
        "My membership has been on hold for ages, and I'd like to restart it.",
        "What if the driver didn't come?",
        "I wonder if this is a scam.",
    ),
)
ANGER = Rule(
    id="grievance.anger",
    why="The customer says that they are upset. That makes a complaint likelier, but the cause may lie elsewhere.",
    negatable=True,
    phrases=(
        f"(i'm|we're|i've been) [actually|just|really|already|getting] {_VERY} ({_ANGRY}|not happy|not impressed)",
        f"(it's|this is|that's) [actually|just|really] {_VERY} (frustrating|infuriating|annoying|disappointing)",
    ),
    unless=(f"{_ANGRY} (with|at) (myself|ourselves|my|him|her|them)", "mad (about|keen|for|on)"),
    matches=("Your van clipped my wall and I am furious.",),
    ignores=("I'm so annoyed with myself.",),
)
CALM = Rule(
    id="grievance.exempt",
    why="The customer says that this is no complaint.",
    phrases=(
        f"(i'm not|we're not|i wasn't) [at all|really] ({_ANGRY}|complaining|mad|cross|blaming)",
        "(hasn't|haven't|never|not once) [once|ever] let (me|us) down",
        "never had (a|any) [single] (problem|problems|trouble|issue|issues|complaint)",
        "(no complaints|not a complaint|can't complain|nothing to complain about)",
        "(not|isn't|wasn't) your fault",
        "(my own|entirely my|all my|totally my|that's my|it's my|was my) (fault|mistake)",
    ),
    unless=("(not|isn't|wasn't|how|like|saying|said|told me) ... my (fault|mistake)", "your fault ... but"),
    matches=("I'm not upset, just curious.", "It was my own fault.", "It has never let me down."),
    ignores=("It's not my fault.",),
)
ELSEWHERE = Rule(
    id="grievance.elsewhere.exempt",
    why="The trouble may be someone else's doing, so only a sentence that says “you” is a sure complaint.",
    phrases=(
        f"(my|our|the) {_ANOTHER_FIRM}",
        "(another|some other|a different) (provider|supplier|company|bank|insurer|firm) (has|had|was|charged|did)",
        "(switch|switching|move|moving|come|coming) [over|across] to you",
        "(my|our) (useless|stupid|idiot|lazy|hopeless|wretched) "
        + any_of("flatmate roommate housemate neighbour neighbor landlord husband wife son brother boss ex dog cat"),
        "(my|our) (landlord|neighbour|neighbor|neighbours|neighbors|ex|boss|employer|tenant|flatmate|roommate) "
        "(never|won't|keeps|refuses|refused|hasn't|didn't|broke|smashed|hit|is ignoring|is refusing|is being|has been)",
        "(somebody|someone|thieves|a thief) [has|just] (stole|stolen|broke into|broken into|hacked|nicked|mugged)",
        "(nothing to do with|not down to|not about) (you|yourselves)",
        "locked (myself|ourselves) out",
        "you [lot|guys] (were|are|have been) [so|really|absolutely] (brilliant|wonderful|fantastic|recommended)",
    ),
    matches=("My last supplier was useless.", "Someone broke into the van.", "Our landlord won't mend it."),
    ignores=("My last bill was wrong.",),
)

RULES = (FITTED, OUTRIGHT, ANGER, CALM, ELSEWHERE)
