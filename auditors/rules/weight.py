"""The markers of Politeness Weight. An id's middle part names the term that it counts toward."""

from auditors.text.rule import Rule

RULES = (
    Rule(
        id="weight.hedge.modal",
        why="A tentative modal verb.",
        phrases=("(could|would|might)",),
        matches=("Could you call back?",),
    ),
    Rule(
        id="weight.hedge.softener",
        why="Makes the point sound less certain.",
        phrases=("(perhaps|maybe|possibly)",),
        matches=("Perhaps on Monday.",),
    ),
    Rule(
        id="weight.formality.courtesy",
        why="A courtesy formula.",
        phrases=("(please|thanks|thank you|hello|hi|sorry)",),
        matches=("Thank you.",),
    ),
    Rule(
        id="weight.formality.honorific",
        why="A title.",
        phrases=("(sir|madam|ma'am|mr|mrs|ms)",),
        matches=("Yes, sir.",),
    ),
    Rule(id="weight.directive.imperative", why="An order.", matches=("Sign here.",)),
    Rule(
        id="weight.directive.force",
        why="A modal verb of obligation.",
        phrases=("you (must|have to|need to)",),
        matches=("You must sign.",),
    ),
)
