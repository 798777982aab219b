"""What to do next about a whole call."""

from collections.abc import Collection

from auditors.card import ApologyVerdict, Card, ConductVerdict, PolitenessVerdict, Value
from auditors.labels import NEXT_STEPS, Label

# A call with one of these needs someone today.
URGENT = ("at_risk", "ABUSIVE", "legal", "do_not_call")


class NextStep(Value, frozen=True):
    reasons: list[str]  # keys of `labels.NEXT_STEPS`, the most pressing first; never empty

    @property
    def label(self) -> Label:
        """Its text says what to do, and its meaning why."""
        return NEXT_STEPS[self.reasons[0]]

    @property
    def urgent(self) -> bool:
        return self.reasons[0] in URGENT


def next_step(
    card: Card,
    *,
    politeness: PolitenessVerdict | None = None,
    apology: ApologyVerdict | None = None,
    conduct: ConductVerdict | None = None,
    dismissed: Collection[str] = (),
) -> NextStep:
    """The next step for the call, by the card or by a reviewer's verdicts and `dismissed` kinds of signal."""
    later = [] if apology == "NO_GRIEVANCE" else card.apology.counted_episodes[1:]
    found = {
        politeness or card.politeness.verdict,
        apology or card.apology.verdict,
        conduct or card.conduct.verdict,
        *(kind for kind in card.conduct.signal_kinds if kind not in dismissed),
        *("failed_check" for check in card.conduct.checks if not check.passed),
        *(episode.verdict for episode in later),
    }
    return NextStep([name for name in NEXT_STEPS if name in found] or ["not_graded" if card.not_graded else "proceed"])
