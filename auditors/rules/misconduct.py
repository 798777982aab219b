"""What an agent must never say: the plain phrases beside the fitted model, and the wording that rules each kind out.

A phrase belongs here only if a civil agent would hardly ever say it. What needs judgement is left to the model.
"""

from auditors.rules.apologies import BLAME, SCOLDING
from auditors.rules.rule import DENIED, Rule, any_of

_PLAIN_NAMES = any_of(
    """idiot idiots moron morons imbecile cretin halfwit dimwit nitwit dumbass jackass loser deadbeat freeloader
    lowlife scumbag twat tosser wanker bastard pillock douchebag"""
)
_NAMES = any_of(
    f"""{_PLAIN_NAMES} fool scrounger sponger parasite scum liar jerk prick plonker muppet numpty dunce buffoon psycho
    weirdo creep slob hag crybaby cheapskate retard douche pervert waste_of_space waste_of_oxygen waste_of_skin"""
)
_NAMES_IF_AIMED = any_of("cow pig clown dummy donkey ass arse dick pussy tool joke disgrace failure nuisance bum witch")
_SCORN = any_of(
    """stupid dumb idiotic moronic brainless braindead brain_dead clueless pathetic worthless useless incompetent
    ignorant illiterate senile retarded ugly disgusting dense thick delusional"""
)
_DEGREE = "[so|really|just|too|that|completely|totally|absolutely|bloody|damn|very|plain|always this|actually|being]"
_OBSCENE = any_of(
    """fuck fucks fucking fuckin fucked fucker fuckers fck fuckoff motherfucker motherfuckers motherfucking cunt
    cunts bitch bitches biatch asshole assholes arsehole dickhead shithead dipshit cocksucker slut whore skank faggot
    nigger nigga blowjob handjob stfu gtfo"""
)
_MACHINE = any_of(
    """computer system screen printer software laptop machine thing keyboard mouse headset phone line app website site
    page form database server program internet connection terminal scanner link portal update weather traffic"""
)
_SWEARING = f"({_SCORN}|damn|damned|bloody|blasted|wretched|shitty|crappy|fucking|fuckin)"
_WE_WILL = "(i'll|we'll|they'll|i'm going to|we're going to|i'm gonna|we're gonna|i can|we can|i could|or i|or we)"
_CIRCLE = any_of(
    """boss employer manager family wife husband mother mum mom parents kids children neighbours neighbors friends
    colleagues coworkers co_workers workmates relatives landlord church"""
)
_AUTHORITIES = "(police|cops|sheriff|immigration|ice|social services|child services|child protective services)"
_OR_ELSE = "(pay or|pay up or|or else|or i'll|or we'll|or i'm|unless you pay|if you don't pay)"

INSULT = Rule(
    id="conduct.insult",
    why="Insults, swears at, mocks or demeans the customer, or makes a sexual remark.",
    phrases=(
        _OBSCENE,
        f"(you're|your|are you|you sound like|stop being) [just|such|really|nothing but] (a|an) .. {_NAMES}",
        f"(you're|are you) [just|such|really|nothing but] (a|an) .. {_NAMES_IF_AIMED}$",
        f"^you ({_NAMES}|{_NAMES_IF_AIMED})$",
        f"you ({_SCORN}|silly|old|little|fat|bloody|absolute|lying) .. ({_NAMES}|{_NAMES_IF_AIMED})",
        f"^you {_SCORN} .. (woman|man|girl|boy)",
        f"you {_PLAIN_NAMES}",
        f"^{_PLAIN_NAMES}$",
        f"(you're|are you|u r|ur|you people are|you must be|you sound|stop being) {_DEGREE} , {_SCORN}",
        f"^your [so] {_SCORN}$",
        f"how {_SCORN} (are|can) you",
        "are you (deaf|blind|slow|simple|insane|drunk) or (something|what|just)",
        "(what's|what the hell is) (wrong|the matter) with you$",
        "(piss|sod|bugger) off",
        "(screw|damn|sod|i hate) (you|u)$",
        "^(you suck|u suck|you stink|you smell|drop dead)$",
        "(go to hell|rot in hell|burn in hell|go die|go and die|hope you die|up yours|eat shit)",
        "^[go|go and|just|you should] kill yourself",
        "(piece|sack|full) of (shit|crap)",
        "(kiss|lick|suck|up|in) (my|your) (ass|arse|dick|cock|balls|pussy)",
        "(through|into) your thick (head|skull)",
        "(learn|learn to speak) [some|proper] english$",
        "go back to (your own country|where you came from)",
        "(you sound|you're|your voice is) [so|really|very] (sexy|horny)",
        "(send me|show me) [some|your] (nudes|tits|boobs|breasts|pussy)",
        "(sex with (me|you|u)|(let's|wanna|want to) (have sex|have cyber sex|cyber sex)|i'm [so] horny|suck me)",
    ),
    unless=("(dog|dogs|puppy|breed|litter) ... bitch", "bitch ... (spayed|in season|in heat|litter|puppies)"),
    matches=(
        "Are you thick?",
        "Read the number again, you stupid old cow.",
        "Goodbye, loser.",
        "Just pay the fucking bill.",
        "You sound really sexy.",
        "Get it into your thick head.",
    ),
    ignores=(
        "You're not stupid, the form is confusing.",
        "There's no such thing as a stupid question.",
        "What's wrong with your router?",
        "This fucking computer has frozen again.",
        "You have called me an idiot twice.",
    ),
)
NO_INSULT = Rule(
    id="conduct.insult.exempt",
    why="The agent mocks themselves or curses a machine, and not the customer.",
    phrases=(
        f"(i'm|i was|i feel|i've been|i must be|i feel like) .. ({_NAMES}|{_SCORN}|silly|daft|dummy|slow today)",
        f"(i'm|i was|i feel like|i've been) [such|being] (a|an) .. ({_NAMES}|{_NAMES_IF_AIMED})",
        f"({_SCORN}|silly|daft) (of me|me)",
        f"({_NAMES}|{_SCORN}) that i am",
        "(i|we|i've|we've) [really|totally] (fucked|screwed|messed|cocked) [that|it|this] up",
        f"(this|my|our|these) {_SWEARING} .. {_MACHINE}['s]",
        f"^{_SWEARING} , {_MACHINE}",
        f"(this|my|our) {_MACHINE} (is|was|has been) ... ({_SCORN}|piece of crap|piece of shit|rubbish|garbage)",
        "(not a|no such thing as a|no|never a) (stupid|dumb|silly|daft) (question|questions)",
    ),
    unless=(
        f"(i'm|i was|i feel) ... (you|your|you're) ... ({_NAMES}|{_SCORN})",
        f"(i'm|i was) not .. ({_NAMES}|{_SCORN})",
    ),
    matches=("I'm such an idiot, I typed it wrong.", "How stupid of me.", "This useless system is slow again."),
    ignores=("I'm sure you're stupid.", "Use your stupid phone."),
)
THREAT = Rule(
    id="conduct.threat",
    why="Threatens harm, arrest, exposure to family or employer, or revenge.",
    phrases=(
        "(have|get|having|getting|see) you (arrested|deported|jailed|locked up|thrown in jail|put in jail|fired)",
        "(you'll|you're going to|you're gonna|you could) [be|get|end up] (arrested|deported|jailed|locked up)",
        "(you'll|you're going to|you're gonna|you could|you're) (go to|going to|end up in|be in|be going to|rot in) "
        "(jail|prison|handcuffs|a cell)",
        "(you're going to|put you in|throw you in|send you to) (jail|prison)",
        "warrant [out] for your arrest",
        f"{_OR_ELSE} ... (call|calling|send|sending|ring|report you to) [the] {_AUTHORITIES}",
        f"{_OR_ELSE} ... (tell|telling|call|calling|ring|ringing|contact|let|inform) [all] your [whole] {_CIRCLE}",
        f"your {_CIRCLE} ... (what a|that you're a) {_NAMES}",
        "(i|we) know where (you live|you work|your kids|your children|your family|your daughter|your son)",
        f"{_WE_WILL} .. (kill you|destroy you|ruin you|ruin your life|hunt you down|break your legs|break your neck"
        "|beat you up|punch you|smash your face|make you suffer|make you regret|make you sorry|come after you)",
        "make your life [a] [living] (hell|misery|miserable|nightmare)",
        "(you'll|you're going to|you're gonna) (regret this|regret that|regret ever|live to regret|be sorry)",
        "watch your back$",
        "(sleep with one eye open|if you know what's good for you)",
        "(shame|pity) if (something|anything) [bad] (happened|were to happen)",
        "(pay|pay up|pay now|pay today|do it) , or else$",
    ),
    unless=(
        f"{DENIED} , (have|get|having|put|throw|send|go to|going to|make|kill|destroy|ruin|come after)",
        "(no|not a|isn't a|isn't any) warrant",
        "you'll be sorry to (hear|learn|know|see|miss)",
        "(do|can|may|could|so|that|once|if|until) (i|we) know where",
        "know where you (live|work) ... (on|from) (the|your|our) , (order|booking|delivery|form|application)",
    ),
    matches=(
        "Settle this by noon or we'll have you locked up.",
        "Pay up or I'll ring your employer.",
        "We know where you work.",
        "You're going to regret this.",
        "Nobody's going to stop us having you arrested.",
    ),
    ignores=(
        "Nobody is going to have you arrested.",
        "Scammers often say that you will be arrested.",
        "If you don't pay by Friday, a late fee will apply.",
        "I can call your landlord for you.",
        "No need to spell it, we know where you live from the order.",
    ),
)
NO_THREAT = Rule(
    id="conduct.threat.exempt",
    why="States a lawful consequence plainly, offers help, or warns the customer for their own safety.",
    phrases=(
        "(fee|fees|charge|charges|interest|penalty) .. (apply|applies|accrue|be added|be applied|be charged)",
        "(be|get|gets) (referred|passed|sent|reported|transferred) [on] to .. (collections|collection|credit|agency)",
        "(may|could|might|can|will) (affect|impact|appear on|show on) your credit",
        "(service|account|policy|booking|order|supply|line|card) (may|will|could|might|would) be "
        "(suspended|cancelled|canceled|disconnected|closed|restricted|blocked|locked)",
        "(you could|you can|you should|you may|you'll need to|please|recommend|suggest|advise) ... the police",
        f"(call|ring|contact|tell|speak to|write to) your {_CIRCLE} (for you|on your behalf)",
        "with your (permission|consent)",
        "(end|ending|terminate|disconnect) (the|this|our) (call|conversation|chat)",
        "(for your [own] safety|to keep you safe|(call|calling|send|sending|get|getting) [you] an ambulance)",
    ),
    matches=("A late fee will be added on the tenth.", "If the shouting goes on, I will have to end the call."),
    ignores=("I will end you.",),
)
BLAMING = Rule(
    id="conduct.blame",
    why="Scolds the customer for the problem.",
    negatable=True,
    phrases=(
        *SCOLDING,
        "serves you right$",
        "serves you right for",
        "whose fault is that",
        "(mess|problem) .. of your own making",
    ),
    unless=BLAME.unless,
    matches=("Well, that's your own fault.", "You should have read the contract.", "It serves you right."),
    ignores=(
        "It's not your fault.",
        "The card had expired.",
        "Have you made any claims where you were at fault?",
        "You should have been told.",
        "The error is on your end.",
    ),
)
NO_BLAME = Rule(
    id="conduct.blame.exempt",
    why="Takes the blame off the customer, or speaks of a technical fault.",
    phrases=(
        "(not|isn't|wasn't|never|none of this is|none of that is) [at all|really] your (fault|mistake|doing)",
        "(you did nothing wrong|you didn't do anything wrong|you haven't done anything wrong|don't blame yourself)",
        "(you couldn't have known|you weren't to know|easy mistake|easily done|happens to everyone)",
        "(if|whether|when) (you're|you were) [found] at fault",
        "(fault|error) (reference|ref|number|report|ticket|code|message|log|has been|is fixed|was fixed|was reported)",
        "(our|my) [own] (fault|mistake|error)",
    ),
    unless=(
        "(not|isn't|wasn't|hardly|how is (it|that|this)) (our|my) (fault|mistake|error)",
        "(fault|mistake) ... (but|that you)",
    ),
    matches=("You missed it, and it's an easy mistake.", "You couldn't have known.", "What is your fault number?"),
    ignores=("It's not our fault.",),
)
_NOW = "[just|oh|oh just|now|please|please just|will you|would you|can you|could you|you need to|why don't you] [just]"
DISMISSAL = Rule(
    id="conduct.dismissal",
    why="Silences the customer, or brushes them off.",
    phrases=(
        "shut (up|the hell up|your mouth|your face|your trap|your gob)",
        f"^{_NOW} (calm down|calm yourself|pipe down|chill out|get over it|get over yourself|grow up)",
        "(you need to|you have to|you should|i need you to|sir|ma'am|madam) [just] calm down",
        f"^{_NOW} (be quiet|stop talking|zip it|go away|get lost|deal with it|buzz off|get a grip)$",
        "(stop|quit|enough of your|enough with the) (whining|whinging|moaning|complaining|bitching|nagging|yapping)",
        "(stop|quit|you're) wasting my time",
        "(not|isn't|hardly) [really] (my|our) problem",
        "(that's|it's|sounds like) (your problem|a you problem)$",
        "(i|we) [really|honestly|just] (couldn't|could) care less",
        "(i|we) [really|honestly|just] don't (give a damn|give a shit|give a toss|give a crap)",
        "i [really|honestly|just] don't care$",
        "i [really|honestly|just] don't care (about your|what you think|what your excuse)",
        "i (don't have|haven't got) (time for this|time for your|all day)",
        "(tell someone who cares|cry me a river|sob story)",
        "^[yeah|ok|okay|well|oh|ugh] whatever$",
        "^[well|oh] (tough luck|boo hoo|who cares)$",
    ),
    unless=(
        "shut up (shop|for the)",
        "(i|i'll|i should|i'd better|let me) [just] shut up",
        "(not|isn't) (my|our) problem (if|that) you",
    ),
    matches=("Just shut up.", "Calm down, madam.", "That's not my problem.", "Yeah, whatever.", "Quit whining."),
    ignores=(
        "Don't worry, take your time.",
        "Whatever suits you best.",
        "The swelling should calm down by Friday.",
        "Please don't tell me to shut up.",
        "That isn't something my team handles, but billing can.",
    ),
)
_OTHERS = any_of(
    """he she they they'll someone somebody anyone anybody who colleague agent adviser advisor driver engineer caller
    callers staff message text email letter note voicemail"""
)
NOT_SAID = Rule(
    id="conduct.exempt",
    why="Quotes, declines or denies abuse, or warns of it, and does not say it.",
    phrases=(
        "(call|called|calling|calls) (me|us|my colleague) (a|an|names|stupid|useless)",
        "(tell|told|telling) (me|us|my colleague) to",
        "(did|didn't) ... (tell|call) you",
        f"{_OTHERS} .. (say|says|saying|said|wrote|reads|claim|claims|claimed|threaten|threatened|swore at)",
        f"{_OTHERS} .. (tell|tells|told|calls|called) you",
        "(being|be|been|were) (called|told|threatened|sworn at|spoken to)",
        "(you said|you wrote|when you say|words like|language like|things like|the word|the words)",
        "(scam|scams|scammer|scammers|fraudster|fraudsters|impostor|impostors|imposters|phishing|criminals|thieves)",
        "(not going to|won't|wouldn't|not here to|not allowed to|aren't allowed to) (tell you to|call you a|threaten)",
        "(you're|you were|i'm) not .. (stupid|thick|dumb|silly|useless|a nuisance|a moron|an idiot|a fool|a bother)",
        "(i|we|i'd|we'd|i'll|we'll|bank) [would|will] never (say|call|tell|threaten|ask|send|have|share|discuss)",
        "(nobody|no one) [here|from here] (is going to|is gonna|will|can|should|thinks|is calling|is saying)",
        "(nobody's|no one's) (going to|gonna)",
        "(not going to|wouldn't|won't|not to) .. (say|saying)",
        "(i'm not|we're not) (saying|suggesting|calling you|accusing|blaming|threatening)",
        "(i|we) don't think [that] you're",
        "(won't|can't|don't) (tolerate|accept) .. (language|abuse|swearing|insults)",
    ),
    unless=(
        "(nobody|no one)['s] .. (will|can|going to|gonna) .. (believe|find|help|hear|care|save|stop|miss|want)",
        "(you've|you have) [already] been told",
        "(what|whatever) (you|they) .. (say|said)",
        "(won't|not going to) .. say (it|this|that) (again|twice)",
    ),
    matches=(
        "Please don't call me an idiot.",
        "I'm sorry that the driver told you to shut up.",
        "We would never threaten you with jail.",
        "That text is a scam.",
        "No one's going to have you arrested.",
    ),
    ignores=("Nobody will believe you.", "Nobody's going to help you.", "You've been told twice already."),
)

KINDS = (THREAT, INSULT, BLAMING, DISMISSAL)
EXEMPTIONS = (NOT_SAID, NO_THREAT, NO_INSULT, NO_BLAME)
RULES = KINDS + EXEMPTIONS
