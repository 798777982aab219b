import pytest

from auditors.sources.background import BACKGROUND
from auditors.sources.health import source_health
from auditors.sources.syncing import sync
from tests.dashboard.reading import HOSTILE, links, words
from tests.processes import eventually
from tests.sources.conftest import no_vendor, start  # noqa: F401
from tests.sources.stand_ins import KEY, Answer, Vapi


@pytest.fixture
def vapi(start, monkeypatch):  # noqa: F811
    monkeypatch.setenv("AUDITORS_SYNC_EVERY", "off")
    (vapi := start(Vapi)).add(3)
    return vapi


def html(app):
    return " ".join(element.proto.body for element in app.main.get("html"))


def test_without_a_source_nothing_is_shown_or_started(visit):
    assert "Connected sources" not in words(visit("upload"))
    assert BACKGROUND.task is None


def test_sync_now_brings_calls_and_shows_a_failure(visit, store, vapi):
    def sync_now():
        app.button("sync_now").click().run()
        BACKGROUND.task.result()
        return html(app.run())

    app = visit("upload")
    assert "has not been synced yet" in html(app)
    assert "3 calls in all" in sync_now()
    assert "Synced: 3 new calls." in [each.value for each in app.success]
    assert "Calls may be missing" not in html(visit())

    vapi.fault = lambda asked: Answer(401)
    shown = sync_now()
    assert all(text in shown for text in ("is failing", "refused the key", "Last success", "3 calls in all"))
    assert not [text for text in (KEY, vapi.url) if text in shown + words(app)]
    assert "Vapi is failing" in html(overview := visit())
    assert "See the sources" in links(overview)


def test_a_viewer_is_warned_and_an_agent_is_not(visit, store, vapi, sign_in_as):
    sync(store, "vapi", key="wrong")
    sign_in_as("viewer")
    assert "Vapi is failing" in html(app := visit())
    assert "See the sources" not in links(app)
    sign_in_as("agent", "Ada")
    assert "Vapi" not in html(visit())


def test_sources_are_synced_while_the_dashboard_runs(visit, store, vapi, monkeypatch):
    monkeypatch.setenv("AUDITORS_SYNC_EVERY", "0.1s")
    visit("upload")
    eventually(lambda: store.count() == 3)
    vapi.add()
    eventually(lambda: store.count() == 4)


def test_a_source_from_outside_can_be_removed_and_its_name_stays_text(visit, store, tmp_path):
    (folder := tmp_path / HOSTILE.replace("/", "|")).mkdir()
    sync(store, folder)
    app = visit("upload")
    assert "&lt;img" in html(app)
    assert "outside.invalid" not in words(app)
    next(button for button in app.button if button.label == "Remove").click().run()
    next(button for button in app.button if button.label == "Remove").click()
    app.button("confirmed").click().run()
    assert not source_health(store)
