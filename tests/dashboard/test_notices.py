from tests.dashboard.cards import shown
from tests.dashboard.reading import add_calls, words
from tests.output.notices.conftest import service  # noqa: F401
from tests.output.notices.stand_in import PASSWORD, TOKEN


def tabs(app):
    return [option.content for option in app.get("button_group")[0].proto.options]


def test_notices_stay_out_of_sight_until_an_address_is_set(visit, store):
    add_calls(store, 1)
    assert {"Activity", "Notices"} & set(tabs(visit("settings"))) == {"Activity"}


def test_the_tab_tests_an_address_and_says_how_it_went_without_showing_it(visit, store, service):  # noqa: F811
    add_calls(store, 1, started_at=None)
    app = visit("settings", tab="Notices")
    assert "Address 1 (JSON): Nothing sent lately." in shown(app)
    service.status = 403
    app.button("test_notice").click().run()
    assert "✕ Not sent on" in shown(app)
    assert "HTTP status 403" in shown(app)
    service.status = 200
    app.button("test_notice").click().run()
    assert "✓ Last sent on" in shown(app)
    assert service.titles() == ["A test of notices"]
    assert not any(secret in shown(app) + words(app) for secret in (PASSWORD, TOKEN))
