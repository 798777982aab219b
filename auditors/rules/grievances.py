"""The rules beside the fitted table: plain complaints, and wording that rules one out."""

from auditors.rules.rule import Rule, any_of

_ANGRY = any_of(
    """angry furious livid fuming annoyed frustrated disappointed disgusted appalled outraged irritated dissatisfied
    unhappy upset fed_up pissed"""
)
_VERY = (
    "[so|very|really|extremely|quite|pretty|absolutely|totally|completely|utterly|just|beyond|getting|a bit|honestly]"
)
_ANOTHER_FIRM = (
    "(old|previous|last|other|current|former|present) "
    "(provider|supplier|company|bank|insurer|dentist|garage|carrier|network|firm|lot)['s|s]"
)

TABLE = Rule(
    id="grievance.table",
    why="These words weighed most toward reading the sentence as a complaint.",
    matches=(
        "The engineer left a hole in my wall and walked off.",
        "Three weeks without a working line and not one call back.",
    ),
    ignores=("I'd like to book a table for two.", "Your engineer was wonderful."),
)
PLAIN = Rule(
    id="grievance.plain",
    why="Says outright that the company has failed or behaved badly.",
    negatable=True,
    phrases=(
        "(unacceptable|disgraceful|a disgrace|a shambles|incompetent|unprofessional|a rip off|a ripoff|overcharged me)",
        f"(that's|it's|is|are) {_VERY} (ridiculous|outrageous|appalling|a joke|pathetic|shameful)",
        "(terrible|awful|appalling|shocking|horrible|poor|bad|worst|lousy|dreadful|atrocious|rubbish) "
        "[customer] (service|support|company)",
        "(want|like|wish|going|calling|ringing|need) to (complain|make a complaint|file a complaint|lodge a complaint)",
        f"{_ANGRY} (with|at|in|by|about) (you|your)",
        f"{_ANGRY} (that|because) (you|your)",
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
    ),
    unless=(
        f"{_ANOTHER_FIRM} ... "
        "(service|support|unacceptable|ridiculous|a joke|incompetent|unprofessional|appalling|overcharged me)",
        "(if|whether|won't|not|don't want) ... (charged|billed) [me|us] twice",
        "(i know|sorry) .. (ridiculous|pathetic)",
        "(weather|traffic|pain|rain|heat|memory|pollen) .. (ridiculous|appalling|a joke|outrageous|pathetic)",
    ),
    matches=(
        "This is unacceptable.",
        "Your fitter never turned up.",
        "You billed us twice.",
        "I want to make a complaint.",
        "I'm so disappointed with your firm.",
    ),
    ignores=("I'm not angry with you.", "The traffic is ridiculous today.", "I don't want to complain."),
)
ANGER = Rule(
    id="grievance.anger",
    why="The callee says that they are upset. That makes a complaint likelier, but the cause may lie elsewhere.",
    negatable=True,
    phrases=(f"(i'm|we're) {_VERY} ({_ANGRY}|not happy|not impressed)",),
    unless=(f"{_ANGRY} (with|at) (myself|ourselves|my|him|her|them)",),
    matches=("Your van clipped my wall and I am furious.",),
    ignores=("I'm so annoyed with myself.",),
)
CALM = Rule(
    id="grievance.exempt",
    why="The callee says that this is no complaint, or not the company's doing.",
    phrases=(
        f"(i'm not|we're not|i wasn't) [at all|really] ({_ANGRY}|complaining|mad|cross|blaming)",
        f"(my|our|the) {_ANOTHER_FIRM}",
        "(no complaints|not a complaint|can't complain|nothing to complain about)",
        "(not|isn't|wasn't) your fault",
        "(my own|entirely my|all my|totally my|that's my|it's my|was my) (fault|mistake)",
    ),
    unless=("(not|isn't|wasn't|how|like|saying|said|told me) ... my (fault|mistake)", "your fault ... but"),
    matches=("I'm not upset, just curious.", "It was my own fault.", "My last supplier was useless."),
    ignores=("It's not my fault.",),
)

RULES = (TABLE, PLAIN, ANGER, CALM)
