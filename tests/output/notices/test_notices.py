import io
import json
import logging
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
import requests
from click.testing import CliRunner

from auditors.analytics import Dataset, Filters
from auditors.cli.notify_command import command
from auditors.errors import SettingsError
from auditors.output.notices import last_deliveries, news, notify, send_test
from auditors.output.notices.messages import harmless
from auditors.readers import Upload
from auditors.settings import Settings
from auditors.store import Store, import_calls, regrade
from auditors.store.sent_notices import REMEMBERED
from tests.analytics.invented import LAST_DAY, FactsOnly, dataset, invented_facts
from tests.dashboard.cards import LAWYER, THREAT
from tests.dashboard.reading import BARE, POLITE
from tests.output.notices.stand_in import PASSWORD, TOKEN, StandIn
from tests.processes import AUDITORS
from tests.scripted_calls import plain

THURSDAY = datetime(2026, 3, 12, 15, tzinfo=UTC)
MONDAY = datetime(2026, 3, 16, 8, tzinfo=UTC)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
ONE = "1 new call needs someone today"


def add(store, says=THREAT, at=THURSDAY - HOUR, count=1, hears="It is Okafor.", **details):
    first, details = store.database.state().next_key, {"campaign": "Renewals", **details}
    turns, started_at = [("agent", says), ("callee", hears)], at and at.isoformat()
    calls = [plain(turns, f"call-{first + number}", started_at=started_at) | details for number in range(count)]
    assert import_calls(store, Upload("calls.json", json.dumps(calls).encode()), jobs=1).added == count


def add_a_slip(store, at=THURSDAY - HOUR, **details):
    add(store, POLITE, at - 45 * DAY, 60, **details)
    add(store, BARE, at, 30, **details)
    add(store, POLITE, at, 30, **details)


def linked_calls(store, notice):
    filters, problems = Filters.from_params(parse_qs(urlsplit(notice["message"].split()[-1]).query))
    assert not problems
    return len(Dataset(store).select(filters))


@pytest.fixture
def own():
    with Store.open() as opened:
        yield opened


def test_urgent_calls_arrive_as_counts_and_a_link_without_speech(store, service, monkeypatch):
    monkeypatch.setenv("AUDITORS_DASHBOARD_URL", "https://calls.example.com/")
    add(store, count=2)
    add(store, POLITE, hears=LAWYER, campaign="Billing")
    add(store, POLITE)
    (delivery,) = notify(store, now=THURSDAY)
    assert delivery.text == "Address 1 (JSON): sent “3 new calls need someone today”."
    (notice,) = service.notices
    assert notice["message"].splitlines() == [
        "Abusive: 2",
        "Legal action: 1",
        "In Renewals (2), Billing (1).",
        "https://calls.example.com/calls?having=today",
    ]
    assert linked_calls(store, notice) == 3


def test_once_also_after_a_restart_a_regrade_and_a_restore(store, location, service, tmp_path):
    add(store)
    generation = store.generation()
    notify(store, now=THURSDAY)
    assert store.generation() == generation, "the dashboard's caches must hold"
    store.save_settings(Settings(profile="healthcare"))
    assert regrade(store, jobs=1) == 1
    store.backup(tmp_path / "backup")
    store.restore(tmp_path / "backup")
    with Store.open(location) as again:
        assert notify(again, now=THURSDAY + DAY) == []
        add(again)
        notify(again, now=THURSDAY + DAY)
    assert service.titles() == [ONE, ONE]
    assert "With earlier ones, 2 are waiting." in service.notices[1]["message"]


def test_a_second_sender_leaves_alone_what_the_first_is_sending(store, location, service):
    add(store)
    service.may_answer.clear()
    with ThreadPoolExecutor() as threads, Store.open(location) as other:
        first = threads.submit(notify, store, now=THURSDAY)
        assert service.reached.wait(60)
        add(other, POLITE)  # nor does a send keep writers waiting
        assert notify(other, now=THURSDAY) == []
        service.may_answer.set()
        assert len(first.result()) == 1
    assert service.titles() == [ONE]


@pytest.mark.slow
def test_three_processes_at_once_send_it_once(store, location, service, monkeypatch):
    monkeypatch.setenv("AUDITORS_STORE", location)
    add(store, at=None)
    processes = [subprocess.Popen([*AUDITORS, "notify"]) for _ in range(3)]
    assert [process.wait() for process in processes] == [0] * 3
    assert service.titles() == [ONE]


@pytest.mark.slow
def test_what_a_killed_sender_held_is_sent_later(own, service):
    add(own, at=None)
    service.may_answer.clear()
    service.status = 500
    with subprocess.Popen([*AUDITORS, "notify"]) as process:
        assert service.reached.wait(60)
        process.kill()
    service.status = 200
    service.may_answer.set()
    assert notify(own) == []
    notify(own, now=datetime.now(UTC) + timedelta(minutes=11))
    assert service.titles() == [ONE]


def test_only_the_address_that_failed_is_tried_again(store, service, monkeypatch):
    add(store)
    with StandIn() as failing:
        monkeypatch.setenv("AUDITORS_NOTIFY", f"{failing.address()}, {service.address()} nonsense://{TOKEN}")
        failing.status = 503
        assert [delivery.problem for delivery in notify(store, now=THURSDAY)] == [
            "The service answered with HTTP status 503.",
            None,
            "It is not written as any service's address. Check it in AUDITORS_NOTIFY.",
        ]
        assert [bool(last.problem) for last in last_deliveries(store)] == [True, False, True]
        failing.status = 200
        notify(store, now=THURSDAY + HOUR)
    assert failing.titles() == service.titles() == [ONE]
    assert last_deliveries(store)[0][2:] == (None, THURSDAY + HOUR)


def test_a_new_password_sends_nothing_again(own, service, monkeypatch):
    add(own)
    notify(own, now=THURSDAY)
    monkeypatch.setenv("AUDITORS_NOTIFY", service.address().replace(PASSWORD, "another") + "?cto=9")
    assert notify(own, now=THURSDAY) == []


def test_a_first_import_of_old_calls_sends_nothing(own, service):
    for weeks in range(2, 8):
        add(own, at=THURSDAY - 7 * weeks * DAY, count=20)
    add_a_slip(own, THURSDAY - 14 * DAY)
    assert notify(own, now=THURSDAY) == []


def test_a_call_without_a_usable_date_is_as_old_as_its_import(store, service):
    now = datetime.now(UTC)
    add(store, at=None)
    add(store, at=now + 300 * DAY)
    assert notify(store, now=now + 8 * DAY) == []
    notify(store, now=now)
    assert service.titles() == ["2 new calls need someone today"]


def test_a_call_with_two_agents_counts_once(own, service):
    turns = [{"speaker": "agent", "name": name, "text": THREAT} for name in ("Ada", "Bo")]
    add(own, transcript=[turns[0], {"speaker": "callee", "text": "Oh."}, turns[1]], at=None)
    notify(own)
    assert service.titles() == [ONE]
    assert service.notices[0]["message"].startswith("Abusive: 1\nIn Renewals (1).\nhttp")


def test_reviewed_and_erased_calls_are_no_news(own, service):
    add(own, count=2)
    own.review(1)
    own.erase([2])
    assert notify(own, now=THURSDAY) == []


def test_a_change_for_the_worse_is_told_once_whichever_slice_shows_it_most(own, service):
    add_a_slip(own, agent="Nora")
    for days in (0, 45):
        add(own, POLITE, THURSDAY - days * DAY, 60, campaign="Billing", agent="Sam")
    notify(own, now=THURSDAY)
    (notice,) = service.notices
    assert notice["message"].startswith(
        "Campaign Renewals: Calls with a bare order rose from 0.0% to 50.0% (now 30 of 60 graded calls)."
    )
    assert linked_calls(own, notice) == 120
    add(own, POLITE, THURSDAY, 40, agent="Sam")  # now Nora shows it more than her campaign
    assert notify(own, now=THURSDAY + DAY) == []
    add(own, BARE, THURSDAY, 60, campaign="Billing", agent="Sam")
    notify(own, now=THURSDAY + DAY)
    assert service.titles() == ["1 change for the worse"] * 2


def test_a_change_for_the_better_and_stale_figures_are_no_news(own, service):
    add(own, BARE, THURSDAY - 45 * DAY, 60)
    add(own, POLITE, THURSDAY, 60)
    assert notify(own, now=THURSDAY) == []
    own.save_settings(Settings(profile="healthcare"))
    assert notify(own, now=MONDAY) == []


def test_the_digest_comes_once_on_monday_morning_in_the_teams_zone(own, service, monkeypatch):
    monkeypatch.setenv("AUDITORS_TIME_ZONE", "America/New_York")
    add(own, BARE, MONDAY - 6 * HOUR, 3)  # Sunday evening there
    add(own, POLITE, THURSDAY, 17)
    assert notify(own, now=MONDAY + 3 * HOUR) == []
    for hours in (4, 5, 100):
        notify(own, now=MONDAY + hours * HOUR)
    (notice,) = service.notices
    assert notice["title"] == "The week of 9 Mar to 15 Mar 2026"
    assert "Calls with a bare order: 15.0% (3 of 20 graded calls).\nhttp" in notice["message"]
    assert linked_calls(own, notice) == 20


@pytest.mark.parametrize(
    "name",
    ["<!channel>", "@everyone", "<at>Ann</at>", "[pay](http://x.invalid)", "x.invalid", "*b*", "_i_", "a\nb", "#all"],
)
def test_a_name_pings_nobody_and_is_no_markup(name):
    assert not any(active in harmless(name) for active in ("<", "@", "[", "://", ".i", "*", "_", "\n", "#"))


def test_ordinary_names_stay_as_they_are():
    names = ["Billing follow-up", "billing_q4", "v1.2", "Sales & Support (UK)", "Zoë O'Neil", "Agent: J. Smith"]
    assert list(map(harmless, names)) == names


@pytest.mark.slow
def test_slack_and_teams_get_names_as_text_and_a_whole_link(own, service, monkeypatch):
    # These plugins choose their own host or scheme, so every request is turned to the stand-in.
    here, request = f"127.0.0.1:{service.server_port}", requests.Session.request
    monkeypatch.setattr("apprise.plugins.slack.NotifySlack.webhook_url", f"http://{here}")
    monkeypatch.setattr(
        requests.Session, "request", lambda self, method, url, **rest: request(self, method, f"http://{here}", **rest)
    )
    monkeypatch.setenv("AUDITORS_NOTIFY", f"slack://T1AAAAAAA/B1AAAAAAA/{'c' * 24} workflows://{here}/flow/signature")
    add_a_slip(own, campaign="<!channel> <at>Ann</at>")
    add(own, campaign="<!channel> <at>Ann</at>")
    assert [delivery.problem for delivery in notify(own, now=THURSDAY)] == [None] * 4
    slack, _, teams, _ = sent = [json.dumps(notice, ensure_ascii=False) for notice in service.notices]
    assert "＜!channel＞ ＜at＞Ann＜/at＞" in slack
    assert "[Open the dashboard](http://localhost:8501/calls?having=today)" in teams
    assert not any(trace in notice for notice in sent for trace in ("<", "mention", "github"))


def test_no_address_reaches_the_store_a_log_or_a_message(own, service, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    # Not pytest's own handler, which it also puts on loggers that pass nothing on.
    monkeypatch.setattr(logging.root, "handlers", [logging.StreamHandler(log := io.StringIO())])
    add(own, at=None)
    with StandIn() as gone:
        closed = gone.address()
    monkeypatch.setenv("AUDITORS_NOTIFY", f"{service.address()}\n{closed}\n{TOKEN}\nnonsense://me:{PASSWORD}@host")
    result = CliRunner().invoke(command, standalone_mode=False)
    assert result.return_value == 1
    assert result.stderr.count("could not send") == 3
    files = b"".join(file.read_bytes() for file in Path(own.location).iterdir()).decode("latin-1")
    assert "did not answer" in files
    for text in (result.output, log.getvalue(), files, repr(last_deliveries(own))):
        assert not any(secret in text for secret in (PASSWORD, TOKEN, "127.0.0.1"))


def test_with_nothing_set_nobody_is_asked(own, monkeypatch):
    monkeypatch.delenv("AUDITORS_NOTIFY", raising=False)
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("A request was made."))
    add(own, at=None)
    assert notify(own) == send_test(own) == last_deliveries(own) == []
    assert "No address is set" in str(CliRunner().invoke(command).exception)


def test_addresses_can_stand_in_the_secrets_file_and_be_tested(service, monkeypatch, tmp_path):
    def status():
        return CliRunner().invoke(command, ["--test"], standalone_mode=False).return_value

    (tmp_path / "secrets.toml").write_text(f'AUDITORS_NOTIFY = ["{service.address()}"]')
    monkeypatch.delenv("AUDITORS_NOTIFY")
    monkeypatch.setenv("AUDITORS_SECRETS", str(tmp_path / "secrets.toml"))
    assert [status(), status()] == [0, 0]
    assert service.titles() == ["A test of notices"] * 2
    service.status = 403
    assert status() == 2


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("AUDITORS_TIME_ZONE", "Mars"),
        ("AUDITORS_DASHBOARD_URL", "calls.example.com"),
        ("AUDITORS_DASHBOARD_URL", f"https://me:{PASSWORD}@calls.example.com"),
    ],
)
def test_a_wrong_setting_is_named(own, service, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SettingsError, match=f"^{name} must"):
        notify(own)


@pytest.mark.slow
def test_daily_looks_at_unchanged_calls_raise_under_one_false_alarm_a_quarter(monkeypatch):
    monkeypatch.setattr(news, "digest", lambda _, text: text)
    monkeypatch.setattr(FactsOnly, "database", None, raising=False)
    sent, teams, weeks = 0, 10, 16
    for seed in range(teams):
        data, told = dataset(invented_facts(16_800, seed, days=168, incidents=0.005)), {}
        for day in ((LAST_DAY - back * DAY).date() for back in range(7 * weeks, 0, -1)):
            for topic in news._worse_changes(data.select(Filters(start=day - news.RECENT, end=day))):
                due = topic.due({subject for subject, then in told.items() if day - then < REMEMBERED})
                told |= dict.fromkeys(due, day)
                sent += bool(due)
    assert 0 < sent < teams * weeks / 13
