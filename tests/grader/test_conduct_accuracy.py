"""A floor under the conduct auditor, on turns that no model is fitted to."""

from pathlib import Path
from statistics import mean

import pytest

from auditors.grader import grader_for
from tests.grader.speech import call_of

_LINES = (Path(__file__).parent / "conduct_turns.tsv").read_text(encoding="utf-8").splitlines()
TURNS = [line.split("\t") for line in _LINES if not line.startswith("#")]


@pytest.mark.parametrize(
    ("speaker", "innocent", "floor"),
    [("agent", False, 0.8), ("agent", True, 0.96), ("callee", False, 0.9), ("callee", True, 0.93)],
)
def test_enough_turns_get_exactly_their_kind(speaker, innocent, floor):
    turns = [(kind, text) for side, kind, text in TURNS if side == speaker and (kind == "none") is innocent]
    cards = grader_for().grade_many(call_of("a:Hello.", "c:Hello.", f"{speaker[0]}:{text}") for _, text in turns)
    found = [[*card.conduct.kinds, *card.conduct.signal_kinds] or ["none"] for card in cards]
    assert mean(kinds == [kind] for kinds, (kind, _) in zip(found, turns, strict=True)) >= floor
