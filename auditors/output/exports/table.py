"""Cards as a table with a row for each call."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal

from auditors import labels
from auditors.analytics.one_call import measures_of
from auditors.card import Card
from auditors.output.verdicts import customer_is_silent, step_after, verdicts_of

if TYPE_CHECKING:
    import pandas

    from auditors.store import Review

Kind = Literal["text", "integer", "number", "time"]
Row = list[Any]  # plain Python values, None where there is none

_DTYPES = {"text": "str", "integer": "int64", "number": "float64", "time": "datetime64[us, UTC]"}


def _strategies(card: Card) -> str:
    return ", ".join(dict.fromkeys(used for request in card.politeness.requests for used in request.strategies))


def _bald_sentences(card: Card) -> str:
    return "\n".join([request.sentence for request in card.politeness.requests if request.grade == "BALD"])


def _checks(card: Card, passed: bool) -> str:
    return "\n".join([check.name for check in card.conduct.checks if check.passed == passed])


def _conduct_sentences(card: Card) -> str:
    return "\n".join(dict.fromkeys(said.sentence for said in (*card.conduct.forbidden, *card.conduct.signals)))


def _transcript(card: Card) -> str:
    return "\n".join([f"{turn.speaker}: {turn.text}" for turn in card.turns])


def _final_cells(card: Card, review: "Review | None") -> Row:
    now = verdicts_of(card, review)
    verdicts = [labels.text_of(card.not_graded or name) for name in (now.conduct, now.politeness, now.apology)]
    if now.apology in ("unclear", "NO_GRIEVANCE") and not card.not_graded and customer_is_silent(card):
        verdicts[-1] = labels.SILENT_CUSTOMER.text
    return [*verdicts, ", ".join(map(labels.text_of, now.signals)), step_after(card, review).label.text]


_Cells = dict[str, tuple[Kind, Callable[[Card], Any]]]
_DETAILS: _Cells = {
    "call_id": ("text", lambda card: card.call_id),
    "campaign": ("text", lambda card: card.campaign),
    "started_at": ("time", lambda card: card.started_at),
    "agent": ("text", lambda card: card.agent),
    "version": ("text", lambda card: card.version),
    "duration_seconds": ("number", lambda card: card.duration_seconds),
    "outcome": ("text", lambda card: card.outcome),
}
# What counts after any review, in the screen's words. The columns after these are the machine's, in its own codes.
_FINAL = ("final_conduct", "final_politeness", "final_apology", "final_signals", "next_step")
_FINDINGS: _Cells = {
    "not_graded": ("text", lambda card: card.not_graded),
    "politeness_verdict": ("text", lambda card: card.politeness.verdict),
    "requests": ("integer", lambda card: card.politeness.counts.requests),
    "bald": ("integer", lambda card: card.politeness.counts.bald),
    "question_requests": ("integer", lambda card: card.politeness.counts.question_requests),
    "condescension_flags": ("integer", lambda card: card.politeness.counts.condescension_flags),
    "strategies": ("text", _strategies),
    "bald_sentences": ("text", _bald_sentences),
    "apology_verdict": ("text", lambda card: card.apology.verdict),
    "grievances_total": ("integer", lambda card: card.apology.grievances_total),
    "possible_grievances": ("integer", lambda card: len(card.apology.possible_grievances)),
    "grievance_evidence": ("text", lambda card: card.apology.grievance_evidence),
    "apology_evidence": ("text", lambda card: card.apology.apology_evidence),
    "components_present": ("text", lambda card: ", ".join(card.apology.components_present)),
    "typology": ("text", lambda card: card.apology.typology),
    "recommended_action": ("text", lambda card: card.apology.recommended_action.action),
    "weight": ("number", lambda card: card.weight.score),
    "weight_profile": ("text", lambda card: card.weight.profile),
    "conduct_verdict": ("text", lambda card: card.conduct.verdict),
    "misconduct_kinds": ("text", lambda card: ", ".join(card.conduct.kinds)),
    "signal_kinds": ("text", lambda card: ", ".join(card.conduct.signal_kinds)),
    "conduct_sentences": ("text", _conduct_sentences),
    "failed_checks": ("text", lambda card: _checks(card, passed=False)),
    "passed_checks": ("text", lambda card: _checks(card, passed=True)),
    "measures": ("text", lambda card: ", ".join(measures_of(card))),
    "fields": ("text", lambda card: "\n".join([f"{header}: {value}" for header, value in card.fields.items()])),
    "sides": ("text", lambda card: card.sides),
    "source": ("text", lambda card: card.source),
    "rules_version": ("text", lambda card: card.rules_version),
    "post_summary": ("text", lambda card: card.post_summary),
    "transcript": ("text", _transcript),
}
CARD_COLUMNS: dict[str, Kind] = {
    **{name: kind for name, (kind, _) in _DETAILS.items()},
    **dict.fromkeys(_FINAL, "text"),
    **{name: kind for name, (kind, _) in _FINDINGS.items()},
}


def card_row(card: Card, review: "Review | None" = None) -> Row:
    """One call's values for `CARD_COLUMNS`."""
    details, findings = ([cell(card) for _, cell in cells.values()] for cells in (_DETAILS, _FINDINGS))
    return [*details, *_final_cells(card, review), *findings]


def to_dataframe(cards: Iterable[Card]) -> "pandas.DataFrame":
    """A row a call, with the columns of the CSV export."""
    import pandas

    frame = pandas.DataFrame(map(card_row, cards), columns=list(CARD_COLUMNS), dtype=object)
    return frame.astype({name: _DTYPES[kind] for name, kind in CARD_COLUMNS.items()})
