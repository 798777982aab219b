import json
import signal
import socket
import subprocess
from datetime import UTC, date, datetime, timedelta

import pytest

from auditors.errors import SettingsError
from auditors.running.operator import configured
from auditors.sources.background import sync_configured
from auditors.sources.health import source_health
from auditors.sources.syncing import keep_syncing, sync
from tests.output.notices.stand_in import StandIn as Chat
from tests.processes import AUDITORS, eventually
from tests.sources.looking import health
from tests.sources.stand_ins import KEY, Answer, CallE, Retell, Vapi


def test_a_sync_prints_what_it_added(run, platform, monkeypatch, cards):
    monkeypatch.setenv(f"AUDITORS_{platform.id.upper()}_URL", "none")
    platform.add(2), platform.add(days=40)
    line = ["sync", platform.id, "--base-url", f"{platform.url}/"]
    assert run(*line).stdout == f"{platform.name}: 2 calls added, 0 already there.\n"
    assert "0 calls added" in run(*line).stdout
    assert "1 call added" in run(*line, "--since", date.today() - timedelta(days=45)).stdout
    assert len(cards("export")) == 3


def test_the_exit_status_says_how_much_was_done(run, start):
    retell = start(Retell)
    bad, _ = retell.add(2)
    retell.fault = lambda asked: Answer(404) if asked.call_id == bad else None
    assert f"Skipped: Retell, call {bad}: " in run("sync", "retell", status=1).stderr
    retell.key_value = "another"
    output = run("sync", "retell", status=2).output
    assert output == "Error: Retell refused the key (HTTP 401). Set one that may read calls.\n"


def test_calle_takes_ids_and_a_folder_takes_reading_options(run, start, tmp_path, cards):
    run("sync", "calle", *start(CallE).add(2), "--campaign", "Bookings")
    (tmp_path / "inbox").mkdir()
    (tmp_path / "inbox/a.csv").write_text("call_id,date,speaker,text\n7,03/04/2026,agent,Hello.\n")
    run("sync", "inbox", "--day-first")
    assert [card["campaign"] for card in cards("export")] == ["Bookings", "Bookings", "inbox"]
    assert cards("export")[2]["started_at"].startswith("2026-04-03")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["sync", "bland"], "Set AUDITORS_BLAND_KEY"),
        (["sync", "vappi"], "the platforms are vapi, retell"),
        (["sync", ""], "no such folder"),
        (["sync", "vapi", "--every", "10"], "such as 10m"),
        (["sync", "vapi", "--every", "0s"], "such as 10m"),
        (["sync", "vapi", "--since", "2199-01-01"], "in the future"),
        (["sync", ".", "--since", "2026-01-01"], "A folder takes no"),
        (["listen"], "needs a secret"),
    ],
)
def test_a_wrong_call_is_named(run, start, store, arguments, words):
    vapi = start(Vapi)
    assert words in run(*arguments, status=2).stderr
    assert not (vapi.asked or source_health(store))


def test_a_port_in_use_is_named(run, monkeypatch):
    monkeypatch.setenv("AUDITORS_WEBHOOK_SECRET", "a-secret-of-the-tests")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen there" in run("listen", "--port", taken.getsockname()[1], status=2).stderr


@pytest.mark.slow
def test_every_outlasts_a_fault_and_ends_at_ctrl_c(start, store):
    vapi = start(Vapi)
    vapi.add()
    vapi.fault = lambda asked: Answer(401) if len(vapi.asked) == 1 else None
    line = [*AUDITORS, "sync", "vapi", "--base-url", vapi.url, "--every", "0.1s"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "1 call added" in process.stdout.readline()
            vapi.add()
            eventually(lambda: store.count() == 2)
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert (process.returncode, errors.splitlines()[1:]) == (130, ["Stopped."])


def test_the_secrets_file_gives_way_to_the_environment(tmp_path, monkeypatch):
    (file := tmp_path / ".streamlit/secrets.toml").parent.mkdir()
    file.write_text('AUDITORS_FOLDER = ["a", "b"]\nAUDITORS_SYNC_EVERY = "5m"\n')
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("AUDITORS_SECRETS")
    monkeypatch.setenv("AUDITORS_SYNC_EVERY", "off")
    assert (configured("AUDITORS_FOLDER"), configured("AUDITORS_SYNC_EVERY")) == ("a\nb", "off")
    file.write_text(f"{KEY}\n")
    with pytest.raises(SettingsError, match="not valid TOML") as refusal:
        configured("AUDITORS_FOLDER")
    assert KEY not in str(refusal.value)


def test_a_source_that_is_set_up_wrongly_stops_no_other(start, store, tmp_path, monkeypatch):
    start(Retell).add(), start(CallE)
    monkeypatch.setenv("AUDITORS_VAPI_KEY", KEY)
    monkeypatch.setenv("AUDITORS_FOLDER", str(tmp_path / "absent"))
    sync_configured(store)
    states = {each.status.name: each.state for each in source_health(store)}
    assert states == {"Folder absent": "failing", "Retell": "working", "Vapi": "failing"}


def test_a_source_goes_quiet_after_a_weekend_and_stops_sooner(start, store):
    def after(**time):
        return source_health(store, datetime.now(UTC) + timedelta(**time))[0][1:]

    start(Vapi).add()
    sync(store, "vapi")
    assert after(hours=65) == ("working", "is working")
    assert after(days=4) == ("quiet", "has brought no call for 4 days")
    next(keep_syncing(store, "vapi", 600))
    assert after(hours=2) == ("stopped", "has not been synced for 2 hours")
    assert not health(store).needs_attention


@pytest.mark.slow
def test_a_running_sync_sends_the_notices_that_are_due(start, store, monkeypatch):
    vapi = start(Vapi)
    with Chat() as chat:
        monkeypatch.setenv("AUDITORS_NOTIFY", chat.address())
        rounds = keep_syncing(store, "vapi", 0.01)
        next(rounds)
        vapi.add(turns=[("callee", "Why is my bill so high?"), ("agent", "Shut up and pay it, you idiot.")], minutes=1)
        assert "sent" in next(rounds).notices[0]
        assert not next(rounds).notices
    assert len(chat.notices) == 1
    assert "idiot" not in json.dumps(chat.notices)
