"""One entry of MEASURES is all that a new measure takes."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import auditors
from tests.scripted_calls import plain

ENTRY = """_MEASURES = (
    Measure(
        name="needy", label="Calls that state a need", meaning="", trust="", colour=labels.GREY, base="graded",
        condition="needy", figure="statements", offences=lambda card: [(0, card.turns[0].text)],
    ),
"""
USE = """
import auditors
from auditors.analytics import FACETS, Filters

with auditors.Store.open("store") as store:
    auditors.import_calls(store, "calls.json", jobs=1)
    data = auditors.Dataset(store)
    calls, sides = data.select(), [data.select(Filters(versions=name)) for name in ("old", "new")]
    assert auditors.estimates(calls)["needy"].basis == "20 of 40 graded calls"
    assert auditors.compare(*sides).differences["needy"].verdict == "real"
    assert "needy" in [change.measure.name for change in auditors.overview(calls).changes]
    assert "needy" in FACETS["flag"].names and len(data.select(Filters().choose("flag", ["needy"]))) == 20
    assert "Calls that state a need" in auditors.report_html(calls)
    assert auditors.to_dataframe(store.cards())["measures"].tolist() == [""] * 20 + ["needy"] * 20
assert not auditors.check_calls("calls.json", jobs=1, max_needy_rate=0.4)
assert auditors.check_calls("calls.json", jobs=1, max_needy_rate=0.5)
"""


@pytest.mark.slow
def test_everything_takes_a_new_measure(tmp_path):
    source = shutil.copytree(Path(auditors.__file__).parent, tmp_path / "auditors") / "analytics/measures.py"
    source.write_text(source.read_text(encoding="utf-8").replace("_MEASURES = (\n", ENTRY), encoding="utf-8")
    days = [("old", "2026-03-02", "Good morning."), ("new", "2026-03-03", "I need your surname.")]
    calls = [
        plain([("agent", says), ("callee", "Okafor.")], f"{version}{number}", version=version, started_at=day)
        for version, day, says in days
        for number in range(20)
    ]
    (tmp_path / "calls.json").write_text(json.dumps(calls))
    subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, check=True)
