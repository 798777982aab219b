"""The rules' names in plain words."""

from auditors.labels import LABELS

_FAMILIES = {
    "signal": "Signals",
    "request": "Requests",
    "strategy": "Softeners",
    "condescension": "Talking down",
    "grievance": "Complaints",
    "apology": "Apologies",
    "component": "Parts of an apology",
    "weight": "Weight",
}
_LABELLED = ("strategy", "component", "conduct", "signal")
_NAMES = {
    "conduct.exempt": "Not misconduct: quoted or denied",
    "conduct.threat.exempt": "Not a threat",
    "conduct.insult.exempt": "Not an insult",
    "conduct.blame.exempt": "Not blame",
    "signal.at_risk.exempt": "Not at risk",
    "signal.do_not_call.exempt": "Not a request for no more calls",
    "signal.wants_human.exempt": "Not a request for a person",
    "request.order": "Order",
    "request.order.plain": "Order, never an instruction",
    "grievance.table": "Wording that reads as a complaint",
    "grievance.plain": "Outright complaint",
    "grievance.exempt": "Not a complaint",
    "apology.deflection.blame": "Blames the customer",
    "apology.exempt": "A greeting or a slip, not an admission",
    "request.exempt.formula": "Not a request: set phrase",
    "request.exempt.offer": "Not a request: offer",
    "condescension.endearment": "Pet name",
}


def rule_text(rule: str) -> str:
    """A rule's name in plain words."""
    family, _, rest = rule.partition(".")
    label = (LABELS.get(rest) or LABELS.get(rest.upper())) if family in _LABELLED else None
    name = _NAMES.get(rule) or (label.text if label else rest.replace(".", ": ").replace("_", " ").capitalize())
    return f"{_FAMILIES.get(family, family.capitalize())} › {name}"
