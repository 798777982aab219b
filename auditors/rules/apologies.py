"""What counts as an apology, what it is for, when it deflects, and when it names the callee's feelings."""

from auditors.rules.rule import Rule, any_of, word_set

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
_SLIP = "my (mistake|bad|error|fault)"
_CORRECTING = "(i meant|i misspoke|i misheard|make that|i should have said|i was (on mute|muted|looking at the wrong))"
# A slip of the tongue, which is neither an apology nor an admission.
CORRECTIONS = (
    *(f"{_SLIP} {gap} {_CORRECTING}" for gap in (",", "..")),
    f"(i meant|i misspoke|i misheard) ... {_SLIP}",
)
_DUTIES = any_of(
    """read checked double_checked looked listened called rung phoned contacted told said asked known realised realized
    noticed thought cancelled canceled booked ordered updated reported kept brought followed used entered typed chosen
    picked answered returned renewed mentioned informed notified let_us_know planned allowed insured backed_up turned_up
    shown_up filled bothered been_more_careful been_paying_attention been_on_time been_home"""
)
SHOULD_NOT_HAVE = "you [really] (shouldn't have|should never have) " + any_of(
    "used done left opened ignored parked clicked shared signed assumed dropped touched thrown missed"
)

SORRY = Rule(
    id="apology.sorry",
    why="Says sorry for a failure, a problem or a wait.",
    phrases=(
        "(sorry|sry|soz|apologize|apologise|apologies|apologizes|apologises|appologize|appologies|apologizing)",
        "(my|our|an|sincere|gesture of|by way of) apology",
        "(i|we) .. regret",
        "(and|but) regret (any|the|that)",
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
        "^sorry , (how many|how much)",
        "^sorry , (which|what|who|where|when) .. (was that|was it|did you say)",
        f"{_SORRY} , i (don't|didn't) [quite] (understand|follow) (what|that|you|your question)",
        f"{_SORRY} , (i lost you|i lost it|i misspoke|i misheard)",
        *CORRECTIONS,
        *(f"{_SORRY} , {correction}" for correction in CORRECTIONS),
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
    matches=(
        "Sorry about the mix-up.",
        "We do apologise.",
        "I'm sorry, I can't find the parcel.",
        "We try hard and regret the delay.",
    ),
    ignores=(
        "Sorry, could you repeat that?",
        "I'm sorry, I didn't quite hear you.",
        "Sorry, which branch was that?",
        "sorry how much did it come to",
        "Sorry to interrupt.",
        "Sorry, my bad, I meant the ninth.",
        "I'm sorry to hear that your father passed away.",
        "I won't apologize for the policy.",
    ),
)
DEFLECTION = Rule(
    id="apology.deflection",
    why="Regrets the customer's reaction, or doubts that anything happened, and does not own the fault.",
    phrases=(
        f"{_SORRY} [sir|ma'am|madam|to you] if",
        f"{_SORRY} .. if ... (upset|offended|came across|confusion|misunderstanding|felt|inconvenienced)",
        f"{_SORRY_THAT} (you|she|he|they|you've|you're) , "
        + any_of(
            """feel felt feeling found find think thought believe took taken see_it see_things saw_it perceived seem
            misunderstood misread got_that_impression got_the_impression got_that_idea got_the_wrong didn't_like
            don't_like don't_agree disagree expected were_expecting didn't_understand didn't_read view_it consider
            had_that_impression have_that_impression of_that_opinion choosing taking reacting weren't_a_fan
            interpreted"""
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
        f"{_SORRY_THAT} (you were|you got) (hurt|let down)",
        f"{_SORRY} it seems [that|like] (we|we've|our|the|there|there's|your|to have)",
        f"{_SORRY} (for|about) any .. [we|we've|this|that|it|it's|(this|that|it) (has|may have)] caused",
        # An "if" about the line, the speaker or the course of this call
        f"{_SORRY} if .. (line|line's|connection|signal|audio|sound quality|reception|headset|mic|microphone|voice"
        "|accent|english|screen|computer|system|system's) .. (is|are|keeps|sounds|cuts|drops|goes|crackles|bad|slow)",
        f"{_SORRY} if ... "
        + any_of(
            """crackly crackling crackle crackles static echo echoing echoey noisy background typing muffled faint
            hoarse croaky cough coughing sniffly sneeze breaking_up break_up cutting_out cut_out cutting_in on_mute
            hard_to_hear can't_hear can_hear you_hear bad_line poor_line bad_time busy_time woke interrupting
            mispronounce mispronounced mispronouncing pronounce pronouncing pronounced butcher butchering"""
        ),
        f"{_SORRY} if (i'm|i sound|i seem|i go|i keep) .. "
        "(repeating|speaking|talking|asking|calling|catching|slow|quiet|fast|loud|tired|funny|odd|distant|far away)",
        f"{_SORRY} if (i pause|i have to|i ask|i repeat|i've caught|i caught|i lose you|we get cut off|it goes quiet)",
        f"{_SORRY} if .. (noise|noises|racket|din)",
        f"{_SORRY} if (i|i've) .. (said|say|saying|get|got|spelt|spelled) your (name|surname)",
        f"{_SORRY} if (this|it|that) (is|sounds like|seems like) (a|an) .. question",
        f"{_SORRY} if (this|it|that) takes (a|some|me)",
        f"{_SORRY} if (you've|you) [already] (been asked|answered|given|told|explained|said|covered|tried)",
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
        "Sorry if the connection is patchy.",
        "Apologies if you can hear drilling behind me.",
        "Sorry if I mispronounce your surname.",
        "Sorry if this takes a minute to load.",
        "I apologise for any frustration we have caused.",
        "Apologies for any upset caused.",
    ),
)
_OWN_DOING = "(fault|mistake|error|oversight|doing|carelessness|negligence)"
# Misconduct wherever it is said. The rest of `BLAME` only spoils an apology.
SCOLDING = (
    f"(that's|it's|this is|is|was|were) .. your {_OWN_DOING}",
    f"your own [silly|stupid] {_OWN_DOING}",
    f"^your {_OWN_DOING}$",
    "(fault|mistake|error|blame) .. (is yours|was yours|lies with you|rests with you)",
    "(that's|this is) what (happens|you get) (when|if|for) (you|not)",
    "next time , (read|check|listen|pay attention|be more careful|try reading)",
    "(that's|it's|this is|this one's|that one's) [all|really|entirely|kind of|kinda] on you",
    "(yourself to blame|(you're|you were) (to blame|at fault)|brought (it|this|that) on yourself)",
    "(nobody|no one) (forced|made) you",
    "(not|isn't|hardly) (our|my) (fault|problem) [that|if] you",
    f"you [really] (should have|should've|ought to have) [really|just] {_DUTIES}",
    "you [really] (should have|should've|ought to have) (paid|come|left|arrived|set off) .. "
    "(earlier|sooner|on time|in time|by|before)",
    f"(if you'd|if you had|had you) (bothered|(actually|only|just) {_DUTIES})",
    f"(if you'd|if you had|had you) ({_DUTIES}|paid|signed|arrived|come) ... "
    "(would have|would've|wouldn't|you'd have|you'd know|you'd see|properly|carefully)",
    "you (clearly|obviously|evidently) (didn't|haven't|never|weren't)",
)
BLAME = Rule(
    id="apology.deflection.blame",
    why="Puts the fault on the customer.",
    negatable=True,
    phrases=(
        *SCOLDING,
        "(fault|mistake|error|oversight|carelessness|negligence) .. on your part",
        "(mistake|oversight|error was|fault was|fault is) .. (on|at|from) your (end|side)",
        "(can't|won't) be (held responsible|blamed) (if|when|because|that) you",
        "(it's|it was|that's|that was) [really|entirely] your (responsibility|job) to",
        "(you're the one|you were the one|it's you|it was you) (who|that) .. "
        f"({_DUTIES}|signed|left|gave|chose|missed|forgot|broke|put|didn't|never|made)",
        SHOULD_NOT_HAVE,
        "you (could have|could've) (read|checked|looked)",
        "you (didn't bother|never bothered|failed to|neglected to)",
        f"{_SORRY} .. (but|however) , you (didn't|never|forgot to) (read|check|pay|paid|tell|told|cancel|follow)",
        f"{_SORRY} .. (but|however) , you [yourself] "
        "(entered|typed|gave|chose|picked|ordered|booked|put|sent|submitted) .. wrong",
    ),
    unless=(
        f"(if|whether|none of|nobody|no one|no way|not for a|not saying|not suggesting) ... your [own] {_OWN_DOING}",
        "your (fault|error) (reference|ref|number|report|ticket|code|message|log|still|has|is|was)",
        "(if|whether) [you think] (you're|you were) (to blame|at fault)",
        "(any|ever) ... (that|which|where) [it] (was|were|you were) (your fault|at fault)",
        "(it's|this is) on you (account|bill|card|statement|order)",
        "you (clearly|obviously|evidently) (didn't|haven't|never|weren't) "
        "(get|got|receive|received|had|been|told|given|order|ordered|ask|asked|deserve|expect|want|agree|agreed)",
        "(you failed to (receive|get)|made you aware)",
    ),
    matches=(
        "I'm sorry, but it's your own fault.",
        "You really should have read the small print.",
        "Had you paid on the first, this wouldn't have happened.",
        "It was you who picked that date.",
        "Sorry, but you typed the wrong postcode.",
    ),
    ignores=(
        "It's not your fault.",
        "None of this is your fault.",
        "I'm not saying that it was your mistake.",
        "You should have been told.",
        "You should have received it on Monday.",
        "What is your fault reference?",
        "The card had expired.",
        "You clearly haven't had the service you pay for.",
    ),
)
ASIDE = Rule(
    id="apology.exempt",
    why="A greeting or a small slip in the call itself, which owns no fault that the customer complains of.",
    phrases=(
        _SLIP,
        "i (misread|mistyped|misheard|misspoke)",
        "i .. (got|had|said|read|spelt|spelled|typed|wrote|heard|pressed|clicked|opened|pulled) ... wrong",
        "i should have (said|asked|introduced|mentioned)",
        f"{_SLIP} ... (name|surname|spelling|digit|screen|button|mute)",
        "((keep|keeping|kept) you (waiting|holding|on hold)|(the|your|that|long) (wait|hold|queue))",
        "(how (can|may) (i|we) (help|assist)|you're through to|(thanks|thank you) for calling)",
    ),
    unless=(
        f"(that's|it's|is|was) [all|entirely|completely|totally] {_SLIP}",
        "(entirely|completely|totally) my (mistake|error|fault)",
    ),
    matches=("Oh, my mistake.", "I read that wrong.", "Sorry to keep you waiting."),
    ignores=("That was my mistake.", "That's our error."),
)
# What a complaint or an admission is about. Remedies and the callee's own losses are left out: they go with any.
SUBJECTS = {
    "money": word_set(
        """charge charged charges charging overcharge overcharged overcharging bill billed bills billing invoice
        invoiced fee fees debit debited payment payments premium overdrawn overdraft price"""
    ),
    "goods": word_set(
        """order ordered orders parcel package delivery delivered deliver shipment shipped item items courier driver
        warehouse depot box bag luggage suitcase"""
    ),
    "booking": word_set(
        """appointment booking booked reservation engineer technician tech fitter plumber visit slot flight room
        table"""
    ),
    "supply": word_set("internet broadband wifi outage signal connection disconnected power electricity heating"),
    "papers": word_set("letter letters form forms results prescription certificate spelling misspelled misspelt"),
    "manner": word_set("rude rudely rudeness shouted swore laughed attitude"),
    "queue": word_set("queue hold"),
}
FEELING = Rule(
    id="apology.feeling",
    why="Names what the customer feels.",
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

RULES = (SORRY, DEFLECTION, BLAME, ASIDE, FEELING)
