"""Every kind of call that can be counted or listed. A bar and the list behind it share one definition from here."""

import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import NamedTuple
from urllib.parse import quote, unquote

import msgspec
import numpy as np

from auditors import labels
from auditors.analytics.facts import Facts, Mask
from auditors.analytics.measures import MEASURES, VERDICT_OF_KIND
from auditors.call import UNSURE_SIDES
from auditors.grader.next_step import URGENT
from auditors.labels import Label

Test = Callable[[Facts], Mask]


class Condition(NamedTuple):
    label: Label
    test: Test


def holds(facts: Facts, name: str) -> Mask:
    """Which calls meet a condition. In `a|b`, either will do."""
    if "|" in name:
        return reduce(operator.or_, [holds(facts, choice) for choice in name.split("|")])
    return facts.remember(("condition", name), lambda: CONDITIONS[name].test(facts))


def _valued(column: str, value: str, facts: Facts, within: str | None = None) -> Mask:
    found = facts.among(column, value)
    return found & holds(facts, within) if within else found


def _counted(column: str, facts: Facts, within: str = "graded") -> Mask:
    return np.asarray((facts[column] > 0) & holds(facts, within))


def _any_of(*names: str) -> Test:
    return lambda facts: holds(facts, "|".join(names))


def _no_apology(facts: Facts, *, no_chance: bool) -> Mask:
    silent = _valued("apology", "GRIEVANCE_UNADDRESSED", facts, "graded")
    return np.asarray(silent & (facts["no_chance_to_reply"] == no_chance))


def _complaint(facts: Facts) -> Mask:
    """An agent who took a call over may answer a complaint, which still counts for the one who was on the line."""
    return np.asarray(holds(facts, "answerable|no_chance_to_reply") & ~facts["took_over"])


def _later_unanswered(facts: Facts) -> Mask:
    first = facts.among("machine_apology", "GRIEVANCE_UNADDRESSED") & ~facts["no_chance_to_reply"]
    return np.asarray((facts["unanswered_episodes"] > first) & holds(facts, "complaint"))


def _to_review(facts: Facts) -> Mask:
    faulty = holds(facts, "bald|weak_answer|later_unanswered|condescension|possible_grievance")
    conduct = holds(facts, "today|RUDE") & ~holds(facts, "conduct_reviewed")
    failed = holds(facts, "failed_check") & ~facts["failed_check_reviewed"]
    again = holds(facts, "changed_since_review|disputed")
    return np.asarray((faulty & holds(facts, "unreviewed")) | conduct | failed | again)


def urgent_for(facts: Facts, reason: str) -> Mask:
    """The calls in which the machine found one of URGENT, graded or not and by whichever rules, before any review."""
    return facts.among("machine_conduct", reason) if reason in labels.CONDUCT else facts[f"machine_{reason}"]


def _today(facts: Facts) -> Mask:
    return reduce(operator.or_, [urgent_for(facts, reason) for reason in URGENT]) & ~holds(facts, "conduct_reviewed")


def _dismissed(kind: str, facts: Facts) -> Mask:
    return np.asarray(facts[f"machine_{kind}"] & ~facts[kind])


def _weighs(term: str, facts: Facts) -> Mask:
    return np.asarray((facts[term] != 0) & holds(facts, "weighed"))


def _column(column: str, facts: Facts) -> Mask:
    return facts[column]


FORM_COLUMNS = {"imperative": "imperatives", "question": "questions", "statement": "statements"}

_TESTS: dict[str, Test] = {
    **{name: partial(_valued, "politeness", name, within="graded") for name in labels.POLITENESS},
    **{name: partial(_valued, "apology", name, within="graded") for name in labels.APOLOGY},
    "GRIEVANCE_UNADDRESSED": partial(_no_apology, no_chance=False),
    "no_chance_to_reply": lambda facts: _no_apology(facts, no_chance=True) & ~facts["handed_on"],
    "unclear": partial(_valued, "apology", "", within="graded"),
    **{name: partial(_valued, "conduct", name, within="graded") for name in labels.CONDUCT},
    # A kind stands unless a reviewer gave the call a milder verdict than the kind's own.
    **{kind: partial(_counted, kind, within=f"{verdict}|ABUSIVE") for kind, verdict in VERDICT_OF_KIND.items()},
    **{kind: partial(_column, kind) for kind in labels.SIGNALS},
    "failed_check": partial(_counted, "failed_checks"),
    **{name: partial(_counted, name) for name in labels.STRATEGIES},
    **{name: partial(_counted, column) for name, column in FORM_COLUMNS.items()},
    **{name: partial(_counted, name, within="apologised") for name in labels.COMPONENTS},
    **{name: partial(_valued, "typology", name, within="real_apology") for name in labels.TYPOLOGIES},
    **{name: partial(_weighs, name) for name in labels.WEIGHT_TERMS},
    **{name: partial(_valued, "not_graded", name) for name in labels.NOT_GRADED},
    **{name: partial(_valued, "sides", name) for name in labels.SIDES},
    **{name: partial(_valued, "review", name) for name in ("agreed", "overridden")},
    "unreviewed": partial(_valued, "review", ""),
}


def _flag(text: str, meaning: str, test: Test) -> Condition:
    return Condition(Label(text, meaning), test)


_FLAGS = {
    "today": _flag(
        "Needs someone today",
        "The agent was abusive, or the customer may be at risk, speaks of legal action or asks for no more calls, "
        "and no reviewer has seen it.",
        _today,
    ),
    **{
        measure.condition: _flag(measure.label, measure.meaning, partial(_counted, measure.figure, within=measure.base))
        for measure in MEASURES.values()
        if measure.condition and measure.figure
    },
    "bald": _flag(
        "Any bare order", "The call has at least one bare order.", _any_of("MIXED", "BALD_REQUESTS_DETECTED")
    ),
    "direct": _flag("Direct statement of need", "States a need and does not soften it.", partial(_counted, "direct")),
    "instruction": _flag("Instruction", labels.GRADES["INSTRUCTION"].meaning, partial(_counted, "instructions")),
    "condescension": _flag(
        "Condescending address", "Calls the customer dear, honey or the like.", partial(_counted, "condescension")
    ),
    "complaint": _flag("Complaint", "The customer clearly complained.", _complaint),
    "possible_grievance": _flag(
        "Possible complaint",
        "A turn may be a complaint. It enters no verdict or rate.",
        partial(_counted, "possible_grievances"),
    ),
    "weak_answer": _flag(
        "Complaint answered weakly",
        "A complaint got a partial apology, a deflecting one or none.",
        _any_of("PARTIAL_APOLOGY", "NON_APOLOGY", "GRIEVANCE_UNADDRESSED"),
    ),
    "later_unanswered": _flag(
        "Later complaint unanswered", "A complaint after the first apology got none.", _later_unanswered
    ),
    "repair_without_apology": _flag(
        "Repair without apology",
        "The agent offered to put it right and did not apologise.",
        partial(_counted, "repair_without_apology", within="answerable|no_chance_to_reply"),
    ),
    "low_agent_turn": _flag(
        "Blunt agent turn", "An agent turn weighs less than the threshold.", partial(_counted, "low_agent_turns")
    ),
    "low_callee_turn": _flag(
        "Blunt customer turn", "A customer turn weighs less than the threshold.", partial(_counted, "low_callee_turns")
    ),
    "to_review": _flag(
        "Worth a review",
        "Has a fault, an urgent signal, a possible complaint, a dispute or a changed verdict that nobody has seen.",
        _to_review,
    ),
    "changed_since_review": _flag(
        "Changed since its review",
        "The machine's verdict is no longer the one that the reviewer saw.",
        lambda facts: facts["changed_since_review"] & ~holds(facts, "stale"),
    ),
    "disputed": _flag(
        "Disputed", "The agent disputes a verdict, and no reviewer has answered yet.", partial(_column, "disputed")
    ),
    "signal_overridden": _flag(
        "Signal dismissed",
        "A reviewer found a signal mistaken.",
        _any_of(*(f"{kind}_overridden" for kind in labels.SIGNALS)),
    ),
    "sides_unsure": _flag("Sides guessed or doubted", "The agent may be the other side.", _any_of(*UNSURE_SIDES)),
    "not_graded": _flag("Not graded", "The call enters no rate.", lambda facts: ~facts.among("not_graded", "")),
    "undated": _flag("No date", "The call has no start time.", lambda facts: np.isnat(facts["started_at"])),
    "stale": _flag(
        "Graded by older rules",
        "The call enters no rate until it is regraded.",
        lambda facts: facts["stale"].astype(bool),
    ),
}

# Mostly what rates are taken of.
_POPULATIONS = {
    "graded": _flag(
        "Graded", "The call is graded under today's rules.", lambda facts: ~holds(facts, "not_graded|stale")
    ),
    "requests": _flag("Has a request", "The agent asked for something.", partial(_counted, "requests")),
    "weighed": _flag(
        "Has a weight", "The agent spoke.", lambda facts: ~np.isnan(facts["weight"]) & holds(facts, "graded")
    ),
    "answerable": _flag(
        "Complaint to answer",
        "The customer complained, and the agent spoke afterwards.",
        _any_of("apologised", "GRIEVANCE_UNADDRESSED", "handed_on"),
    ),
    "handed_on": _flag(
        "Answered by a colleague",
        "Another agent apologised for the complaint.",
        lambda facts: _no_apology(facts, no_chance=True) & facts["handed_on"],
    ),
    "apologised": _flag(
        "Said sorry", "A complaint got an apology of any kind.", _any_of("real_apology", "NON_APOLOGY")
    ),
    "real_apology": _flag(
        "Did not deflect", "The apology was partial or effective.", _any_of("PARTIAL_APOLOGY", "EFFECTIVE_APOLOGY")
    ),
    "typed": _flag("Apology has a type", "The apology is rote, explanatory or empathic.", _any_of(*labels.TYPOLOGIES)),
    "checked": _flag("Checked", "One of the team's own checks applies to the call.", partial(_counted, "checks")),
    "conduct_reviewed": _flag(
        "Conduct reviewed", "A reviewer saw the conduct verdict and signals.", partial(_column, "conduct_reviewed")
    ),
    "reviewed": _flag("Reviewed", "A reviewer agreed or overrode.", _any_of("agreed", "overridden")),
}


def _machine_said(column: str, verdict: str) -> Condition:
    test = partial(_valued, f"machine_{column}", verdict, within="graded")
    return _flag(f"Machine said “{labels.text_of(verdict)}”", "The verdict before any review.", test)


def _reviewer_saw(column: str, verdict: str) -> Condition:
    test = partial(_valued, f"seen_{column}", verdict)
    return _flag(f"A reviewer was shown “{labels.text_of(verdict)}”", "The machine's verdict at the review.", test)


def _overridden(column: str) -> Condition:
    test = partial(_column, f"{column}_overridden")
    return _flag(f"{column.capitalize()} verdict overridden", "A reviewer changed this verdict.", test)


VERDICTS = {"politeness": tuple(labels.POLITENESS), "apology": tuple(labels.APOLOGY), "conduct": tuple(labels.CONDUCT)}

_CHECK_STATES = {
    "failed": (labels.CHECKS["failed_check"], [False]),
    "passed": (labels.CHECKS["passed_check"], [True]),
    "checked": (_POPULATIONS["checked"].label, [False, True]),
}


def check_condition(state: str, check: str) -> str:
    """The condition of the calls that have `failed`, `passed` or been `checked` by one of the team's own checks."""
    return f"{state}:{quote(check, safe=' ')}"


class _Conditions(dict[str, Condition]):
    """It also gives those of `check_condition`, which are not listed because each team has its own."""

    def __missing__(self, name: str) -> Condition:
        state, _, quoted = name.partition(":")
        if not quoted:
            raise KeyError(name)
        (label, wanted), check = _CHECK_STATES[state], unquote(quoted)

        def test(facts: Facts) -> Mask:
            found = facts.where("check_results", lambda results: msgspec.json.decode(results).get(check) in wanted)
            return found & holds(facts, "graded")

        return Condition(label._replace(text=f"{state.capitalize()} “{check}”"), test)


CONDITIONS = _Conditions()
CONDITIONS |= {
    **{name: Condition(labels.LABELS[name], test) for name, test in _TESTS.items()},
    **_FLAGS,
    **_POPULATIONS,
    **{f"machine_{name}": _machine_said(column, name) for column, names in VERDICTS.items() for name in names},
    **{f"seen_{name}": _reviewer_saw(column, name) for column, names in VERDICTS.items() for name in names},
    **{f"{column}_overridden": _overridden(column) for column in VERDICTS},
    **{
        f"{kind}_overridden": _flag(f"“{label.text}” dismissed", label.meaning, partial(_dismissed, kind))
        for kind, label in labels.SIGNALS.items()
    },
}


class Facet(NamedTuple):
    """The conditions of one picker. If it is `exclusive`, choosing several means any of them, and else all."""

    title: str
    names: tuple[str, ...]
    exclusive: bool

    def offers(self, name: str) -> bool:
        """Whether the picker lists a condition. One that lists "failed_check" lists each single check's too."""
        return name in self.names or ("failed_check" in self.names and name.startswith("failed:"))


FACETS = {
    "conduct": Facet("Conduct verdict", VERDICTS["conduct"], True),
    "misconduct": Facet("Misconduct", tuple(labels.MISCONDUCT), True),
    "signal": Facet("Signal", tuple(labels.SIGNALS), True),
    "check": Facet("Own checks", ("failed_check",), True),
    "politeness": Facet("Politeness verdict", VERDICTS["politeness"], True),
    "apology": Facet("Apology verdict", (*labels.APOLOGY, *labels.NO_APOLOGY_VERDICT), True),
    "strategy": Facet("Strategy", tuple(labels.STRATEGIES), False),
    "form": Facet("Request form", tuple(labels.FORMS), False),
    "typology": Facet("Apology type", tuple(labels.TYPOLOGIES), True),
    "component": Facet("Apology component", tuple(labels.COMPONENTS), False),
    "flag": Facet("Flag", tuple(_FLAGS), False),
    "review": Facet("Review state", tuple(labels.REVIEWS), True),
}


def condition_text(name: str) -> str:
    """The plain words for a condition, or for a choice of them such as `a|b`."""
    return " or ".join(CONDITIONS[choice].label.text for choice in name.split("|"))
