"""What counts as an apology, when it deflects, and when it names the callee's feelings."""

from auditors.rules.rule import Rule, any_of

_SORRY = "(sorry|apologize|apologise|apologies|apology|regret)"
_SORRY_THAT = f"{_SORRY} [to hear] [that]"
_UPSET = any_of(
    """upset angry annoyed frustrated disappointed unhappy offended dissatisfied displeased worried stressed furious
    hurt distressed concerned anxious scared frightened embarrassed irritated cross mad fed_up livid exhausted shaken
    humiliated let_down alarmed uncomfortable fuming gutted confused shattered worn_out raging worked_up bothered
    put_out"""
)
_UPSETTING = any_of(
    """upsetting annoying frustrating disappointing worrying stressful infuriating maddening distressing concerning
    scary frightening embarrassing irritating aggravating exhausting humiliating alarming exasperating unsettling
    hurtful painful awful horrible terrible dreadful miserable tiring draining galling heartbreaking terrifying
    devastating nerve_racking nerve_wracking disheartening unnerving inconvenient confusing mortifying gutting horrid
    nasty rotten"""
)
_UPSET_NOUN = any_of(
    """frustration frustrations disappointment anger annoyance worry distress stress anxiety upset fright scare shock
    embarrassment concern concerns feelings irritation unhappiness dissatisfaction letdown nightmare pain nuisance
    ordeal"""
)
_UNDERSTAND = "(understand|understands|appreciate|realise|realize|recognise|recognize|imagine|know|see|hear|get|tell)"

SORRY = Rule(
    id="apology.sorry",
    why="Says sorry for a failure, a problem or a wait.",
    phrases=(
        "(sorry|sry|soz|apologize|apologise|apologies|apologizes|apologises|appologize|appologies|apologizing)",
        "(my|our|an|sincere|gesture of|by way of) apology",
        "(i|we) .. regret",
        "(my bad|forgive us|sorrier)",
    ),
    unless=(
        # Asking for a repeat, and slips of the tongue
        f"{_SORRY} .. (didn't|couldn't|can't|don't) [quite] (catch|hear|make out)",
        f"{_SORRY} , [sir|ma'am|madam] i (didn't|couldn't) [quite] (catch|hear|get that|understand)",
        f"{_SORRY} .. (say|repeat) (that|it|again|the last)",
        f"{_SORRY} , (could|can|would) you [please|just] (repeat|say that|say it|spell|speak up)",
        f"{_SORRY} , (what was that|what did you say|what was the|come again|pardon|did you say|i missed|i meant"
        "|i mean)",
        f"{_SORRY} .. (you're breaking up|you broke up|you cut out|the line (is|was|cut|broke|dropped|went))",
        f"{_SORRY} , what$",
        f"{_SORRY} , i (don't|didn't) [quite] (understand|follow) (what|that|you|your question)",
        f"{_SORRY} , (i lost you|i lost it|i misspoke|i misheard)",
        # Apologies for asking
        f"{_SORRY} (to|for) (trouble you|bother|ask|asking|interrupt|interrupting|disturb|troubling|bothering)",
        # Condolence
        f"{_SORRY} (for|about|to hear about|to hear of) your (loss|bereavement|accident|illness|diagnosis|injury)",
        f"{_SORRY} (about|to hear about|to hear of) your [late] (husband|wife|mother|father|mum|mom|dad|partner)$",
        f"{_SORRY} (to hear|to learn) ... (passed away|passing|has died|died|death|unwell|not feeling well|been ill)",
        # Refusals, and the callee's own apology
        f"(not|won't|never|not going to|no need to|no need to be|don't|don't be|nothing to|you're) {_SORRY}",
        "(better safe than|feel) sorry",
    ),
    matches=("Sorry about the mix-up.", "We do apologise.", "I'm sorry, I can't find the parcel."),
    ignores=(
        "Sorry, could you repeat that?",
        "I'm sorry, I didn't quite hear you.",
        "Sorry to interrupt.",
        "I'm sorry to hear that your father passed away.",
        "I won't apologize for the policy.",
    ),
)
DEFLECTION = Rule(
    id="apology.deflection",
    why="Regrets the callee's reaction, or doubts that anything happened, and does not own the fault.",
    phrases=(
        f"{_SORRY} [sir|ma'am|madam|to you] if",
        f"{_SORRY} .. if ... (upset|offended|came across|confusion|misunderstanding|felt|inconvenienced)",
        f"{_SORRY_THAT} (you|she|he|they|you've|you're) , "
        + any_of(
            """feel felt feeling found find think thought believe took taken see_it see_things saw_it perceived seem
            misunderstood misread got_that_impression got_the_impression got_that_idea got_the_wrong didn't_like
            don't_like don't_agree disagree expected were_expecting didn't_understand didn't_read view_it consider
            had_that_impression of_that_opinion choosing taking reacting weren't_a_fan interpreted"""
        ),
        f"{_SORRY_THAT} (you're|you were|you remain|you got|you weren't|you aren't|you're not|she's|he's) .. "
        f"({_UPSET}|happy|satisfied|pleased)",
        f"{_SORRY} (for|about) (your|any) (frustration|disappointment|dissatisfaction|offence|offense|feelings|upset)",
        f"{_SORRY} (for|about) (how|the way) you (feel|felt|took)",
        f"{_SORRY} [that] (it|that|this) (came across|seemed|seems|felt|feels|upset you|bothered you|wasn't to your)",
        f"{_SORRY} [that] that's (how|the way) (you|it) , (feel|see|came|seemed|felt|sounded)",
        f"{_SORRY} to (anyone|anybody|those) who ... (offended|upset|felt|feel|took)",
        f"{_SORRY_THAT} (some|anyone|people|customers) .. (found|felt|feel|took)",
        f"{_SORRY_THAT} (this is|that's) your (perception|view|opinion|impression)",
        f"^if (we|i|we've|i've) ... (wrong|short|caused|mistake|error) ... {_SORRY}",
        f"{_SORRY} for any (perceived|alleged|supposed)",
        f"(if|to the extent) ... (felt|feel|offended|upset|impression|misunderstanding|confusion|unclear) ... {_SORRY}",
    ),
    unless=(
        f"{_SORRY} if , (you can|you could|you'd|you would|you give|you send|you dm|you have a|you'll|you like|i can"
        "|i could|i may|you follow|you want|you still|you need|you let|you provide|you hold|you just)",
        f"{_SORRY_THAT} (you|you've) , (found|find) (a|an|some|mould|mold|glass|plastic|out|yourself)",
        f"{_SORRY_THAT} (you|you're) , (feel|felt|feeling) (unwell|ill|sick|poorly)",
    ),
    matches=(
        "I'm sorry you see it that way.",
        "Apologies if anyone was put out.",
        "We're sorry that you're unhappy with the fee.",
        "If you felt rushed, then I apologise.",
    ),
    ignores=(
        "I'm sorry you had to wait.",
        "Sorry, if you give me the number I will fix it.",
        "Sorry, do you feel ready?",
        "I'm sorry. It seems the depot lost it.",
        "Sorry. If it is not there by noon, we refund it.",
    ),
)
FEELING = Rule(
    id="apology.feeling",
    why="Names what the callee feels.",
    phrases=(
        f"{_UNDERSTAND} ... ({_UPSETTING}|{_UPSET}|{_UPSET_NOUN})",
        "(that's|it's|that was|that sounds|this is|how|must be|must have been|must've been|sounds|that'd be) "
        f".. {_UPSETTING}",
        "(you must|you sound|you have every right|you've every right|you're right to|no wonder|anyone would"
        "|i'd be|i'd feel"
        f"|of course you're|understandably|rightly|blame you for) ... {_UPSET}",
        f"(what a|sounds like a|must have been a|gave you a|given you a|quite a) .. {_UPSET_NOUN}",
        f"{_SORRY} (for|about) [all] (the|your|any) .. (frustration|worry|distress|stress|anxiety|upset|fright|scare)",
        f"{_UNDERSTAND} how (you|it|that) (feel|feels|felt|must feel)",
        "(feel your pain|don't blame you|last thing you (need|needed)|tried your patience|i'd feel the same)",
        f"(would make anyone|every reason to be) .. {_UPSET}",
        "(is|was) [so|really|very] (scary|frightening|frustrating|stressful|worrying|upsetting|nerve racking)",
        f"your {_UPSET_NOUN} (is|are) .. (understandable|justified|valid|fair)",
    ),
    unless=("(don't|can't) (understand|see|get) (why|how|what)", "concerned (team|department)"),
    matches=("I can see why you're annoyed.", "That must have been frightening.", "I'd be furious too."),
    ignores=("I understand the parcel is late.", "I don't see why you're upset."),
)

RULES = (SORRY, DEFLECTION, FEELING)
