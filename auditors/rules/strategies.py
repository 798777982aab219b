"""The nine politeness strategies, sought inside a request's own sentence, and terms that talk down."""

from auditors.rules.rule import Rule

_DOCTOR = "(dr|doctor|professor|prof)"
_TITLE = "(mr|mrs|ms|mx|mister)"

STRATEGIES = (
    Rule(
        id="strategy.modal",
        why='Asks with "could", "would", "can" or "may", which leaves room to refuse.',
        phrases=("(could|would|can|may) (you|u)", "(could|can|may) (i|we)"),
        unless=("(how|what|what else|how else) (can|may|could) (i|we)",),
        matches=("Could you spell it?", "May I have your name?"),
        ignores=("You can spell it.", "How can I help?"),
    ),
    Rule(
        id="strategy.please",
        why='Says "please".',
        phrases=("(please|kindly|pls|plz)",),
        matches=("Kindly sign here.",),
        ignores=("Tell me if you are pleased.",),
    ),
    Rule(
        id="strategy.gratitude",
        why="Thanks the customer.",
        phrases=("(thanks|thank you|thankyou|thx|ty|cheers|grateful|appreciated)", "(i|we|i'd|we'd) .. appreciate"),
        matches=("Sign here, thanks.", "I'd really appreciate it if you rang back."),
        ignores=("Book it before Thanksgiving.",),
    ),
    Rule(
        id="strategy.apologize",
        why="Apologises for asking.",
        phrases=(
            "(sorry|apologies|apologize|apologise) (to|for) (trouble|troubling|bother|bothering|ask|asking|interrupt"
            "|interrupting|disturb|disturbing|be a pain|have to ask|press|impose|the intrusion|the trouble|the bother)",
            "(sorry|apologies|i apologize|i apologise)$",
            "(sorry|apologies|i apologize|i apologise) (but|can|could|what|would)",
            "(i'm afraid|my apologies|i hate to ask)",
            "(forgive|excuse|pardon) (me|the|my)",
        ),
        matches=("Sorry to bother you, but sign here.", "I'm afraid I need the code.", "Sorry, spell that again."),
        ignores=("Tell the driver you are afraid of dogs.",),
    ),
    Rule(
        id="strategy.hedge",
        why="Makes the request sound smaller or less certain.",
        phrases=("(just|maybe|perhaps|possibly|a quick|real quick|by any chance|happen to)",),
        matches=("Just read me the top line.", "Take a quick photo."),
        ignores=("Adjust the dial.", "Repeat what you just said."),
        unless=("(you|i|we|you've|i've|we've) just (said|sent|gave|got|received|heard|told|mentioned|made|entered)",),
    ),
    Rule(
        id="strategy.deference",
        why="Leaves the choice or the timing to the customer.",
        phrases=(
            "if you (would|could|please|wish|like|prefer|don't mind|wouldn't mind)",
            "if you (can|will|want)$",
            "if you'd (like|prefer|be so kind)",
            "(when|whenever|if|once) you (get|have) (a|the) (moment|chance|minute|second|sec|time)",
            "(when|whenever) (you're ready|you can|you're able|you like|convenient|it suits)",
            "(no rush|no hurry|in your own time|if possible|if i may|if it's not too much trouble)",
            "at your [earliest] (convenience|leisure)",
            "if (that's|it's) (ok|okay|alright|all right|convenient|possible)",
        ),
        matches=("Ring back when you get a chance.", "Sign here, if you don't mind."),
        ignores=("If you lose it, ring us.",),
    ),
    Rule(
        id="strategy.counterfactual",
        why="Puts the request as a mere possibility.",
        phrases=(
            "(could|would|might) you [please] possibly",
            "would you (mind|be able to|be willing to|be so kind|be kind enough)",
            "would it be (possible|ok|okay|alright|all right)",
            "(do you think you could|is there any chance)",
        ),
        matches=("Could you possibly ring back?", "Would it be possible to come at ten?"),
        ignores=("Would you like a receipt?",),
    ),
    Rule(
        id="strategy.indirect",
        why="Asks by way of wondering.",
        phrases=(
            "(i|we) (was|were) [just] (wondering|hoping)",
            "(i wonder|i'm wondering|just wondering)",
            "(might|may) i ask",
        ),
        matches=("I was wondering if noon suits you.", "Might I ask your age?"),
        ignores=("Tell me what you were wondering about.",),
    ),
    Rule(
        id="strategy.formal_address",
        why="Addresses the customer with a title.",
        phrases=("(sir|madam|ma'am|mam)", _TITLE, f"^{_DOCTOR}", "^miss"),
        unless=(f"(to|for|from|by|about|ask|tell|see|call|ring|contact|give|email) {_TITLE}", "^doctor (will|is|has)"),
        matches=("Mr. Achebe, read me the code.", "Sign here, madam."),
        ignores=("Take the form to Mrs. Lund.", "Confirm your visit with Dr. Sato."),
    ),
)

ENDEARMENT = Rule(
    id="condescension.endearment",
    why="A pet name can sound as if the agent is talking down to the customer.",
    phrases=("[my] (dear|dearie|honey|sweetie|sweetheart|sugar|sonny|darling|hun)", "good (girl|boy)"),
    unless=("(oh dear|dear me|dear oh dear|blood sugar)",),
    matches=("It is booked, dear.", "Thank you honey.", "okay sweetie give me your name", "Good boy."),
    ignores=("Oh dear, what bad luck.", "It has flour, sugar, and eggs.", "Dear Ms. Ito, it has shipped."),
)

RULES = (*STRATEGIES, ENDEARMENT)
