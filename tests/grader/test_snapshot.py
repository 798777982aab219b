"""Grades, masking and grouping may change only with RULES_VERSION, or stores would mix two kinds of result."""

from auditors.coaching import findings
from auditors.grader.version import RULES_VERSION
from auditors.text.masking import hiding
from tests.grader import snapshot

HEADING, CALLS = snapshot.recorded()
REMEDY = "Raise RULES_VERSION, then run `python -m tests.grader.snapshot`."


def what_changed():
    results = ((call["results"], snapshot.graded(call["turns"])) for call in CALLS)
    return {name for then, now in results for name in then if then[name] != now[name]}


def test_the_snapshot_is_of_this_version():
    assert HEADING["version"] == RULES_VERSION, REMEDY


def test_no_card_has_changed():
    assert not what_changed(), REMEDY


def test_no_phrase_word_list_or_weight_has_changed():
    assert snapshot.data_digests() == HEADING["data"], REMEDY


def test_another_mask_is_noticed(monkeypatch):
    monkeypatch.setattr(hiding, "_merged", lambda found: [])
    assert "masked" in what_changed()


def test_another_grouping_is_noticed(monkeypatch):
    monkeypatch.setattr(findings, "group_of", lambda kind, sentence: len(sentence))
    assert what_changed() == {"groups"}
