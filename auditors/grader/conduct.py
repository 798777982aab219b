"""The conduct auditor: what the agent must never say, and what the callee said that someone must act on."""

from collections.abc import Sequence

from msgspec.structs import replace

from auditors.card import Apology, CheckResult, Conduct, ConductVerdict, Misconduct, RecommendedAction, Signal
from auditors.labels import MISCONDUCT, SIGNALS

_ABUSE = frozenset(("insult", "threat"))
SEE_CONDUCT = "Have a person look at the call's conduct first."


def summarise(findings: Sequence[Misconduct], signals: Sequence[Signal], checks: Sequence[CheckResult]) -> Conduct:
    if not (findings or signals):
        return Conduct("CIVIL", checks=checks)
    kinds = sorted({finding.kind for finding in findings}, key=list(MISCONDUCT).index)
    signal_kinds = sorted({signal.kind for signal in signals}, key=list(SIGNALS).index)
    verdict: ConductVerdict = "ABUSIVE" if _ABUSE.intersection(kinds) else "RUDE" if kinds else "CIVIL"
    return Conduct(verdict, kinds, signal_kinds, findings, signals, checks)


def held_apology(apology: Apology) -> Apology:
    """The apology's grade in a call that must not be told to carry on."""
    action = apology.recommended_action
    if action.action != "continue":
        return apology
    return replace(
        apology, recommended_action=RecommendedAction("escalate_to_human", f"{action.guidance} {SEE_CONDUCT}")
    )
