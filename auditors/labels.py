"""The plain words for the names on a card, and one colour and one symbol for each verdict."""

from collections.abc import Sequence
from typing import NamedTuple

# From the Okabe-Ito palette for colour-blind readers, with the blue lightened to stand out on a dark page too.
BLUE = "#2B7BC0"
SKY = "#56B4E9"
GREEN = "#009E73"
AMBER = "#E69F00"
VERMILION = "#C94F00"
PINK = "#D98CB8"
GREY = "#6F7682"
PALE_GREY = "#ADB3BC"


class Label(NamedTuple):
    """How one name is shown. The symbol goes wherever the colour does, so that colour is never alone."""

    text: str
    meaning: str
    colour: str = BLUE
    symbol: str = ""


# Each table is in the order in which its entries are shown: verdicts run from worst to best.
POLITENESS = {
    "BALD_REQUESTS_DETECTED": Label(
        "Many bare orders", "Three or more bare orders, or more than half of three or more requests.", VERMILION, "▼"
    ),
    "MIXED": Label("Some bare orders", "One or two orders with nothing to soften them.", AMBER, "◆"),
    "COURTEOUS": Label("No bare orders", "The agent asked for things, and never with a bare order.", BLUE, "●"),
    "NO_AGENT_REQUESTS": Label("No requests", "The agent asked for nothing.", PALE_GREY, "○"),
}
APOLOGY = {
    "GRIEVANCE_UNADDRESSED": Label("No apology", "A complaint was followed by no apology.", VERMILION, "▼"),
    "NON_APOLOGY": Label("Deflecting apology", "The apology deflects, as in “sorry you feel that way”.", PINK, "■"),
    "PARTIAL_APOLOGY": Label(
        "Partial apology", "The apology does not own the fault, or neither repairs nor explains it.", AMBER, "◆"
    ),
    "EFFECTIVE_APOLOGY": Label("Effective apology", "The apology owns the fault, and repairs or explains.", BLUE, "●"),
    "NO_GRIEVANCE": Label("No complaint", "No clear complaint was found.", PALE_GREY, "○"),
}
# Shown in place of an apology verdict.
NO_APOLOGY_VERDICT = {
    "no_chance_to_reply": Label(
        "No chance to reply", "The call ended on the complaint. This never counts against the agent.", GREY, "□"
    ),
    "unclear": Label("Too short to tell", "The call has too few turns to judge an apology.", GREY, "◇"),
}
CONDUCT = {
    "ABUSIVE": Label("Abusive", "The agent insulted or threatened the customer.", VERMILION, "▼"),
    "RUDE": Label("Rude", "The agent blamed the customer, or brushed them off.", AMBER, "◆"),
    "CIVIL": Label("No misconduct", "No insult, threat, blame or brush-off was found.", BLUE, "●"),
}
MISCONDUCT = {
    "threat": Label("Threat", "Threatens harm, arrest, exposure or revenge.", VERMILION, "▼"),
    "insult": Label("Insult", "Insults, swears at, mocks or demeans the customer.", VERMILION, "✕"),
    "blame": Label("Blame", "Scolds the customer for the problem.", AMBER, "◆"),
    "dismissal": Label("Brush-off", "Silences the customer, or brushes them off.", AMBER, "■"),
}
SIGNALS = {
    "at_risk": Label("May be at risk", "The customer speaks of self-harm, a medical emergency or danger.", PINK, "✚"),
    "legal": Label("Legal action", "The customer speaks of a lawyer, court or regulator against us.", PINK, "§"),
    "do_not_call": Label("Do not call", "The customer asks for no more calls.", PINK, "⊘"),
    "wants_human": Label("Wants a person", "The customer asks for a person or a manager.", SKY, "◇"),
}
CHECKS = {
    "failed_check": Label("Check failed", "The call fails one of the team's own checks.", VERMILION, "✗"),
    "passed_check": Label("Check passed", "The call passes one of the team's own checks.", BLUE, "✓"),
}
STRATEGIES = {
    "modal": Label("Could you", "Asks with could, would, can or may."),
    "please": Label("Please", "Says please or kindly."),
    "gratitude": Label("Thanks", "Thanks the customer while asking."),
    "apologize": Label("Sorry to ask", "Apologises for asking, as in “sorry to trouble you”."),
    "hedge": Label("Hedge", "Makes the request smaller: just, maybe, a quick."),
    "deference": Label("No pressure", "Leaves room, as in “when you get a moment”."),
    "counterfactual": Label("Would you mind", "Asks as if unlikely, as in “could you possibly”."),
    "indirect": Label("Indirect", "Asks in a roundabout way, as in “I was wondering if”."),
    "formal_address": Label("Title or sir", "Addresses the customer formally: Mr. Okafor, sir, ma'am."),
}
FORMS = {
    "imperative": Label("Imperative", "An order or an instruction, softened or not: “(Please) spell your name.”"),
    "question": Label("Question", "A question or an indirect request: “Could you spell your name?”"),
    "statement": Label("Statement of need", "States a need: “I need your postcode.”"),
}
GRADES = {
    "BALD": Label("Bare order", "An order with nothing in its sentence to soften it.", VERMILION, "▼"),
    "DIRECT": Label(
        "Direct", "A plain statement of need, or a request that fails a check. It is never a bare order.", GREY, "□"
    ),
    "INSTRUCTION": Label(
        "Instruction", "A step, direction or menu option that serves the customer. It is never a bare order.", GREY, "→"
    ),
    "SOFTENED": Label("Softened", "A question, or a request with a politeness strategy.", BLUE, "●"),
}
COMPONENTS = {
    "ACKNOWLEDGMENT": Label("Owns the fault", "Accepts responsibility for what went wrong."),
    "REPAIR": Label("Offers a repair", "Says what will be done to put it right."),
    "EXPLANATION": Label("Explains", "Says why it happened."),
    "REGRET": Label("Expresses regret", "Says how sorry the agent is."),
    "FORBEARANCE": Label("Promises no repeat", "Says that it will not happen again."),
    "FORGIVENESS_REQUEST": Label("Asks forgiveness", "Asks the customer to forgive the fault."),
}
TYPOLOGIES = {
    "rote": Label("Rote", "Neither explains, nor owns the fault and names the customer's feelings.", GREY, "□"),
    "explanatory": Label("Explanatory", "Gives an explanation.", SKY, "◇"),
    "empathic": Label("Empathic", "Owns the fault and names the customer's feelings.", GREEN, "▲"),
}
ACTIONS = {
    "escalate_to_human": Label(
        "Have a person follow up", "A complaint got no real apology, or the conduct needs a look.", VERMILION, "▼"
    ),
    "reissue_proper_apology": Label("Apologise properly", "The apology left out what matters most.", AMBER, "◆"),
    "continue": Label("Carry on", "Nothing needs following up.", BLUE, "●"),
}
NOT_GRADED = {
    "no_speech": Label("No speech", "The call holds no words.", GREY, "○"),
    "no_known_agent": Label("No known agent", "No speaker is known to be the agent.", GREY, "○"),
    "other_language": Label("Not in English", "Only English wording is graded.", GREY, "○"),
}
SPEAKERS = {"agent": "Agent", "callee": "Customer", "unknown": "Unknown"}
SILENT_CUSTOMER = Label("Customer never spoke", "Only the agent speaks, so no complaint could be found.", GREY, "○")
SIDES = {
    "stated": Label("Sides as stated", "The file says who the agent is."),
    "guessed": Label("Sides guessed", "The file does not say who the agent is, so it was guessed."),
    "doubted": Label("Sides may be swapped", "The file says who the agent is, but the speech suggests otherwise."),
    "chosen": Label("Sides chosen", "A user said who the agent is."),
}
REVIEWS = {
    "unreviewed": Label("Not reviewed", "No reviewer has looked at this call.", GREY, "○"),
    "agreed": Label("Reviewer agreed", "A reviewer agreed with the machine.", BLUE, "●"),
    "overridden": Label("Overridden", "A reviewer changed a verdict.", AMBER, "◆"),
}
TRENDS = {
    "worse": Label("Worse", "Got worse by more than chance explains.", VERMILION, "✕"),
    "better": Label("Better", "Got better by more than chance explains.", BLUE, "✓"),
    "higher": Label("Higher", "Rose by more than chance explains, which is neither good nor bad.", GREY, "↑"),
    "lower": Label("Lower", "Fell by more than chance explains, which is neither good nor bad.", GREY, "↓"),
}
WEIGHT_TERMS = {
    "hedges": Label("Hedges", "Could, might, perhaps and indirect framing. They raise the weight."),
    "formality": Label("Formality", "Titles, greetings, thanks and formal phrasing. They raise the weight."),
    "directives": Label("Directives", "Orders, “must” and blunt challenges. They lower the weight.", VERMILION),
    "context": Label("Context", "The profile's baseline, and how the agent speaks while a complaint is open.", GREY),
}

MASKED_KINDS = {
    "phone": "phone number",
    "card": "card number",
    "bank": "bank details",
    "government": "government number",
    "number": "long number",
    "security_code": "security code",
    "expiry": "expiry date",
    "pin": "PIN",
    "one_time_code": "one-time code",
    "password": "password",
    "security_answer": "security answer",
    "birth_date": "birth date",
    "email": "e-mail address",
    "address": "street address",
    "postcode": "postcode",
    "name": "name",
    "earlier": "a value that came hidden",
}
MASKING_NOTICE = (
    "Phone, card, bank and government numbers, codes, passwords, birth dates and addresses are masked. That is not "
    "anonymisation: names stay unless you choose to mask the customer's."
)

LABELS: dict[str, Label] = (
    POLITENESS
    | APOLOGY
    | NO_APOLOGY_VERDICT
    | CONDUCT
    | MISCONDUCT
    | SIGNALS
    | CHECKS
    | STRATEGIES
    | FORMS
    | GRADES
    | COMPONENTS
    | TYPOLOGIES
    | ACTIONS
    | NOT_GRADED
    | SIDES
    | REVIEWS
    | TRENDS
    | WEIGHT_TERMS
)

# What to do about a call, by the reason for it, the most pressing first. Each is shown as its reason is.
NEXT_STEPS = {
    reason: LABELS[reason]._replace(text=step)
    for reason, step in {
        "at_risk": "Have a person check on the customer now",
        "ABUSIVE": "Have a person read the call today",
        "legal": "Pass the call to whoever handles disputes, today",
        "do_not_call": "Take the customer off the calling list today",
        "failed_check": "Look into the failed check",
        "RUDE": "Coach the agent",
        "GRIEVANCE_UNADDRESSED": "Have a person follow up the complaint",
        "NON_APOLOGY": "Have a person follow up, and own the fault if there was one",
        "wants_human": "See that the customer reached a person",
        "PARTIAL_APOLOGY": "Apologise again",
        "BALD_REQUESTS_DETECTED": "Rework the goal before the next campaign",
        "MIXED": "Review the flagged turns",
    }.items()
} | {
    "not_graded": Label("Nothing to grade", "The call enters no rate.", GREY, "○"),
    "proceed": Label("Proceed", "Nothing was found that needs following up.", BLUE, "●"),
}


def text_of(name: str | None) -> str:
    """The plain words for a verdict, strategy or other name on a card. None is the unclear apology verdict."""
    return LABELS[name or "unclear"].text


def apology_name(verdict: str | None, no_chance_to_reply: bool) -> str:
    """The key of LABELS under which an apology verdict is shown."""
    if verdict == "GRIEVANCE_UNADDRESSED" and no_chance_to_reply:
        return "no_chance_to_reply"
    return verdict or "unclear"


def shortened(text: str, longest: int) -> str:
    """The text or, if it has more than `longest` characters, its first words and an ellipsis."""
    return text if len(text) <= longest else f"{text[: longest + 1].rsplit(' ', 1)[0][:longest]}…"


def counted(count: int, noun: str = "call") -> str:
    """As in 1 call, or 1,200 calls."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def offset_text(seconds: float) -> str:
    """A time into a call as a player shows it: 1:05, or 1:02:05."""
    minutes, second = divmod(max(int(seconds), 0), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def retention_text(days: int | None) -> str:
    if days is None:
        return "Calls are kept until someone erases them."
    return f"Calls are erased once they are {counted(days, 'day')} old."


def request_tally(grades: Sequence[str]) -> str:
    """As in 1 bare order and 2 instructions in 5 requests."""
    instructions = f" and {counted(count, 'instruction')}" if (count := grades.count("INSTRUCTION")) else ""
    return f"{counted(grades.count('BALD'), 'bare order')}{instructions} in {counted(len(grades), 'request')}"
