"""A scorecard as CSV, and as text for a terminal."""

import pandas as pd

from auditors.analytics.dimensions import dimension_title
from auditors.analytics.estimation import FEWEST_CALLS
from auditors.analytics.scorecards import Score, Scorecard
from auditors.output.exports.to_csv import csv_header, csv_line
from auditors.text.printable import one_line


def scorecard_csv(card: Scorecard) -> bytes:
    """The rows of `Scorecard.table`, of which there must be one."""
    rows = list(card.table())
    return csv_header(rows[0]) + b"".join(csv_line(row.values()) for row in rows)


def scorecard_text(card: Scorecard) -> str:
    """The rates of the Team page, under the floor's and the targets."""
    rows = [
        (row.label, [f"{row.calls:,}", *(_cell(row.scores[name]) for name in card.measures)])
        for row in (card.floor, *card.rows)
    ]
    key = f"( ) fewer than {FEWEST_CALLS} calls: too few to go by"
    if card.targets:
        rows.insert(
            0, ("Target", ["", *(card.targets[name].text if name in card.targets else "" for name in card.measures)])
        )
        key += "   ! misses the target"
    table = pd.DataFrame(
        [cells for _, cells in rows], [one_line(label) for label, _ in rows], ["calls", *card.measures]
    )
    return f"{table.rename_axis(columns=dimension_title(card.by)).to_string()}\n\n{key}\n"


def _cell(score: Score) -> str:
    estimate = score.estimate
    if estimate.too_few and estimate.total:
        return f"({estimate.text})"
    return f"!{estimate.text}" if score.misses_target else estimate.text
