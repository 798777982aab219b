from pathlib import Path

import pytest

from auditors.errors import AuditorsError
from auditors.settings import Settings
from auditors.store import regrade
from dashboard.components import regrading
from tests.dashboard.reading import add_calls, figures, words
from tests.store.making import bytes_under, later_release

FLAGGED = Settings(add={"condescension.endearment": ["poppet"]})


@pytest.fixture
def stale(store):
    add_calls(store, 4, "Could you spell that, poppet?")
    store.save_settings(FLAGGED)
    assert store.stale_count() == 4
    return store


def test_a_few_stale_calls_are_regraded_before_any_figure(visit, stale):
    assert figures(visit("politeness"))["Condescension"] == "100.0%"
    assert stale.stale_count() == 0


def test_many_are_regraded_in_the_background_and_enter_no_figure_meanwhile(visit, stale, monkeypatch):
    monkeypatch.setattr(regrading, "MOST_TO_WAIT_FOR", 1)
    app = visit("politeness")
    assert "Regrading 4 calls" in app.get("progress")[0].proto.text
    assert not app.metric
    assert "once these calls are regraded" in words(app)
    regrading._shared().task.result()
    assert figures(app.run())["Condescension"] == "100.0%"
    assert not app.get("progress")


def test_a_failed_regrade_says_why_and_waits_to_be_asked_again(visit, stale, monkeypatch):
    started = []

    class Failed:
        finished = True

        def __init__(self, open_store, work):
            started.append(work)

        def result(self):
            raise AuditorsError("The disk is full.")

    monkeypatch.setattr(regrading, "MOST_TO_WAIT_FOR", 1)
    monkeypatch.setattr(regrading, "Task", Failed)
    app = visit("politeness").run()
    assert app.text[0].value == "The disk is full."
    assert "4 calls still to regrade" in words(app)
    assert len(started) == 1
    next(button for button in app.button if button.label == "Regrade now").click().run()
    assert len(started) == 2


def test_the_wiping_that_a_killed_regrade_left_undone_is_finished(visit, store, monkeypatch):
    add_calls(store, 1, "The ferry is zqxkite.")
    with later_release("zqxkite"):
        with monkeypatch.context() as killed:
            killed.setattr("auditors.store.regrading.wipe_remains", lambda database: None)
            regrade(store)
        assert b"zqxkite" in bytes_under(Path(store.location))
        visit()
    assert b"zqxkite" not in bytes_under(Path(store.location))
