"""A store outlives changes to the card's lists of names and to the figures that are counted."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import auditors
from auditors.store import import_calls
from auditors.store.packing import LAYOUT, Layout
from tests.store.making import BALD, DEFLECTING, START, call, rows_of, upload

ROTE = [DEFLECTING[0], ("agent", "I'm sorry."), DEFLECTING[2]]
CHANGES = {
    "a new strategy": ("card.py", r"(?<=Strategy = Literal\[\n)", '    "flattery",\n'),
    "reordered typologies": ("card.py", r'"empathic", "explanatory", "rote"', '"rote", "explanatory", "empathic"'),
    "a new figure": (
        "grader/figures.py",
        r"(?<=FIGURES = \[\n)",
        '    _count("turns", lambda card: len(card.turns)),\n',
    ),
}
LATER_RELEASE = """
import sys, auditors
with auditors.Store.open(sys.argv[1]) as store:
    store.save(auditors.Call(dict(store.calls())[1].turns, "later"))
    store.facts().to_pickle(sys.argv[2])
"""


@pytest.mark.slow
@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_package_and_this_one_read_each_others_calls(sqlite_store, folder, tmp_path, change):
    name, pattern, replacement = CHANGES[change]
    copy = shutil.copytree(Path(auditors.__file__).parent, tmp_path / "auditors")
    source, replaced = re.subn(pattern, replacement, (copy / name).read_text(encoding="utf-8"))
    assert replaced == 1
    (copy / name).write_text(source, encoding="utf-8")
    sqlite_store.save(call("rote", ROTE))
    import_calls(sqlite_store, upload(range(3)))

    subprocess.run([sys.executable, "-c", LATER_RELEASE, folder, "facts"], cwd=tmp_path, check=True)
    ours, theirs = sqlite_store.facts(), pd.read_pickle(tmp_path / "facts")
    assert len(rows_of(sqlite_store, "SELECT * FROM layouts")) == 2
    assert ours["typology"][[0, 4]].tolist() == ["rote", "rote"]
    pd.testing.assert_frame_equal(theirs[ours.columns].astype(object), ours.astype(object))
    gained = {"a new strategy": {"flattery": [0] * 5}, "a new figure": {"turns": [0, 0, 0, 0, 3]}}
    assert theirs.drop(columns=ours.columns).to_dict("list") == gained.get(change, {})


def test_bytes_mean_what_their_own_layout_says():
    codes = {"typology": {"rote": 7, "sincere": 0}, "kind": {"deflection": 0}}
    layout = Layout([("dropped", "h"), ("typology", "b"), ("bald", "i"), ("findings", "i")], codes)
    rows, found = layout.read(bytes.fromhex("ffff 07 03000000 01000000  ffff 00 00000000 00000000"), bytes(9))
    assert rows[["typology", "bald", "requests", "sides"]].tolist() == [
        (LAYOUT.codes["typology"]["rote"], 3, 0, -1),
        (-1, 0, 0, -1),
    ]
    assert found["kind"].tolist() == [LAYOUT.codes["kind"]["deflection"]]


def test_a_count_too_large_for_its_field_is_the_largest_that_fits(sqlite_store):
    sqlite_store.save(call(turns=[("agent", "Spell it. " * 33_000), BALD[1]], started_at=START))
    assert sqlite_store.facts().loc[0, ["bald", "started_at"]].tolist() == [32_767, START]


def test_a_body_names_its_fields(store):
    store.save(call(turns=[("agent", "Hi."), ("callee", "Yes."), ("unknown", "Beep.")], agent="Ana"))
    ((body,),) = rows_of(store, "SELECT body FROM calls")
    details = {"call_id": "a", "source": "calls.json", "sides": "stated", "agent": "Ana"}
    assert json.loads(body) == details | {"speakers": "acu", "texts": ["Hi.", "Yes.", "Beep."]}


def test_the_documented_query_gives_the_verdicts_that_count(store):
    import_calls(store, upload(range(18)))
    store.save(call("silent", []))
    store.review(2, politeness="BALD_REQUESTS_DETECTED")
    store.review(2, politeness="COURTEOUS")
    store.review(3, apology="PARTIAL_APOLOGY")
    store.review(3)
    page = (Path(auditors.__file__).parent.parent / "docs/store.md").read_text(encoding="utf-8")
    graded = store.facts().query("not_graded.isna()")
    assert [(row[0], *row[-2:]) for row in rows_of(store, re.search(r"```sql\n(.*?)```", page, re.DOTALL)[1])] == [
        (f"c{row.key - 1}", row.politeness, row.apology) for row in graded.itertuples()
    ]
