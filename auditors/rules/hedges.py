"""Hedges and mitigators: the H of Politeness Weight."""

from auditors.rules.rule import Rule, any_of

_BEFORE_A_MONTH = any_of("in of on since until till from for by last next early late mid 0th 00th 0st 00st 0nd 00nd")
_ALL_RIGHT = "(ok|okay|alright|all right|fine|convenient)"

RULES = (
    Rule(
        id="weight.hedge.tentative_request",
        why="Asks with a tentative modal verb, which leaves room to say no.",
        phrases=("(could|would|might) (you|u|someone|somebody|anyone)",),
        matches=("Could you call back?", "would you spell that for me"),
        ignores=("Why would you do that?", "Call back."),
    ),
    Rule(
        id="weight.hedge.ability_request",
        why="Asks whether the listener can, instead of telling them to.",
        phrases=("can (you|u|someone|somebody|anyone)", "are you able to"),
        matches=("Can you read me the code?", "Are you able to come on Friday?"),
        ignores=("How can you say that?", "You can pay online."),
    ),
    Rule(
        id="weight.hedge.permission",
        why="Asks for leave before acting.",
        phrases=(
            "(may|can|could|might|shall|should) (i|we)",
            f"(is it|would it be) {_ALL_RIGHT} (if|to|for)",
            "(mind if|allow me to|with your permission)",
        ),
        matches=("May I take your name?", "Is it okay if I put you on hold?"),
        ignores=("I can take your name.", "Why should I pay?"),
    ),
    Rule(
        id="weight.hedge.imposition",
        why="Allows that the request may be a bother, or not possible.",
        phrases=(
            "(would|do) you (mind|happen to)",
            "would you (be (able|willing|interested|open|happy|so kind)|care to|consider|object)",
            "((is it|would it be) possible|are you willing)",
            "(any chance|by chance|is there (a|any) way)",
            "(do|have) you (have|got) (a (moment|minute|second|sec)|[the ]time)",
        ),
        matches=("Would you mind holding?", "Is there any chance of Tuesday?", "Do you have a moment?"),
        ignores=("Do you have a pen?",),
    ),
    Rule(
        id="weight.hedge.favour",
        why="Puts the request as a favour, which the listener is free to grant.",
        phrases=(
            "(help (me|us) [out]|help out|(do|ask) [me |us |you ]a favo[u]r|(give me|lend) a hand)",
            "(need|use|like) (your|some) (help|advice)",
        ),
        matches=("Can you help me with the spelling?", "May I ask a favour?"),
        ignores=("The help desk is shut.",),
    ),
    Rule(
        id="weight.hedge.consulting",
        why="Leaves the choice, or the last word, to the listener.",
        phrases=(
            "[how |what |who |where |which ]would you (like|prefer|rather)",
            "(what|which) would (suit|work|be (best|easiest|convenient))",
            "(do you (prefer|feel)|[do you ]want (me|us) to|like me to)",
            "any [other |more |further ](comments|questions|objection|objections|preference|feedback)",
            f"({_ALL_RIGHT} (with|by) you|(seem|sound) (reasonable|fair)|are you interested|your (opinion|input))",
            f"(is that|is this|would that be) {_ALL_RIGHT}",
            "(does|would|will) (that|this|it) (help|suit|work for you|sound (good|right|ok|okay))",
            "(what do you think|how does that sound|(any|your) thoughts|it's up to you)",
        ),
        unless=("don't want (me|us) to",),
        matches=("Would you like a reminder?", "Ten o'clock, does that work for you?", "What do you think?"),
        ignores=("That does not work.",),
    ),
    Rule(
        id="weight.hedge.indirect_question",
        why="Wraps the question in a softer one.",
        phrases=(
            "(wondering|i wonder|i wondered|curious|out of (curiosity|interest))",
            "((i was|i'm|we were) hoping|i hope)",
            "do you (think|know|recall|remember)",
            "any (idea|ideas|suggestion|suggestions|advice|tips)",
        ),
        matches=("I was wondering if Monday is free.", "Do you know when it arrived?"),
        ignores=("When did it arrive?", "Who do you think you are?"),
    ),
    Rule(
        id="weight.hedge.conditional",
        why="Makes the request depend on the listener's wish or convenience.",
        phrases=(
            "if (you (could|would|don't mind|wouldn't mind)|you'd (like|prefer|rather))",
            "if you (can|like|wish|want|prefer)$",
            "(if|when|whenever|once) you (have|get) (a (moment|minute|second|sec|chance)|[the |some ]time)",
            f"if (it's|that's) ({_ALL_RIGHT}|possible|not too much)",
            "(if|where|when) (needed|necessary|appropriate|convenient)",
            "((if|where|when) [at all ]possible|if i may|(when|whenever|if) you're (ready|able|free|interested))",
            "(no (rush|hurry|pressure)|take your time|at your [earliest ]convenience|feel free)",
        ),
        matches=("If you could sign here.", "Send it when you get a chance.", "No rush."),
        ignores=("If you move, the rate changes.",),
    ),
    Rule(
        id="weight.hedge.wish",
        why="Puts a want as a wish.",
        phrases=("(i'd|we'd) (like|love|prefer|rather)", "it'd be (great|good|nice|helpful|useful|lovely)"),
        matches=("I'd like to confirm the date.", "It would be helpful to have the receipt."),
        ignores=("I want the date.",),
    ),
    Rule(
        id="weight.hedge.suggestion",
        why="Offers a course of action as a suggestion.",
        phrases=(
            "(might|may) (want|wish|like) to",
            "you could",
            "(i|i'd|we|we'd) (suggest|recommend)",
            "(why don't (i|we)|(might|may) be (worth|best|better))",
        ),
        unless=("you could not",),
        matches=("You might want to restart it.", "I'd suggest the morning.", "Why don't we try again?"),
        ignores=("You have to restart it.",),
    ),
    Rule(
        id="weight.hedge.modal",
        why="A tentative modal verb.",
        phrases=("(could|would|might|may)", "(i|we|you|it|that)'d"),
        unless=(
            f"{_BEFORE_A_MONTH} may",
            "may (0|00|0000|0st|0nd|0rd|0th|00st|00nd|00rd|00th|the|first|second|third)",
            "(how|what|who|where|which) (would|could|might) [you]",
            "((could|would) not|(said|promised|told me) (you|it|they) would)",
        ),
        matches=("It might take a day.", "That may be the cause."),
        ignores=("It is due on May 5th.", "We open in May.", "I could not log in.", "How would that work?"),
    ),
    Rule(
        id="weight.hedge.softener",
        why="Makes the point sound less certain.",
        phrases=(any_of("perhaps maybe possibly probably hopefully ideally likely generally usually typically"),),
        matches=("Perhaps on Monday.", "It usually takes a week."),
        ignores=("Definitely on Monday.",),
    ),
    Rule(
        id="weight.hedge.opinion",
        why="Gives the point as the speaker's own view.",
        phrases=(
            "i (think|believe|guess|reckon|thought|was thinking|feel like)",
            "(in my (opinion|view|experience)|my (guess|understanding) is)",
        ),
        matches=("I think it was Tuesday.",),
        ignores=("Think it over.",),
    ),
    Rule(
        id="weight.hedge.appearance",
        why="Says how things look, without insisting that they are so.",
        phrases=("(seems|(it|that|this) appears|appears to|(looks|sounds) (like|as if|as though))",),
        matches=("It looks like the card has expired.", "There seems to be a gap."),
        ignores=("The card has expired.",),
    ),
    Rule(
        id="weight.hedge.uncertainty",
        why="Admits that the speaker may be wrong.",
        phrases=(
            "(not [quite |entirely |too |really |completely ](sure|certain)|unsure)",
            "(as far as i (know|can (tell|see))|from what i (can (tell|see)|understand)|to my knowledge)",
            "(if i (understand|understood|remember|recall)|if i'm not mistaken|correct me if|am i missing)",
            "i (may|might|could) be (wrong|mistaken|missing)",
            "(i'm (no|not an) expert|i'm [still |quite |fairly ]new (to|here|at)|not [very |too ]familiar)",
        ),
        matches=("I'm not sure that it went through.", "Correct me if I'm wrong."),
        ignores=("I'm sure that it went through.",),
    ),
    Rule(
        id="weight.hedge.minimiser",
        why="Makes the matter, or the favour, sound small.",
        phrases=(
            "(a [little ]bit|a little) (more|longer|later|earlier|of|while|further|about|late|early|busy|slow|closer"
            "|louder|slower|time|help|patience)",
            "(a quick|quick question|real quick|briefly|slightly|somewhat|kinda|sorta)",
            "just (wanted|want to (check|confirm|make sure)|checking|to (check|confirm|be sure|clarify|make sure))",
            "(just (a|one) (moment|minute|second|sec|few|couple)|one moment)",
            "(is|it's|was|i'm|that's) (kind|sort) of",
        ),
        matches=("I have a quick question.", "I just wanted to check the date.", "It's kind of late."),
        ignores=("What kind of card is it?", "It just arrived."),
    ),
    Rule(
        id="weight.hedge.reluctance",
        why="Cushions unwelcome news.",
        phrases=("(i'm afraid|unfortunately|regrettably|sadly|i hate to)",),
        unless=("i'm afraid of",),
        matches=("I'm afraid that we are full.",),
        ignores=("I'm afraid of needles.",),
    ),
)
