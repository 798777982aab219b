import hmac
import json
import re
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime

import httpx
import pytest
import uvicorn

from auditors.errors import SettingsError, StoreError
from auditors.sources import run as run_module
from auditors.sources.health import source_health
from auditors.sources.webhook import LARGEST_BODY, webhook_app
from tests.output.notices.stand_in import StandIn as Chat
from tests.processes import AUDITORS, eventually
from tests.scripted_calls import plain
from tests.sources.looking import all_bytes, health, stored_ids
from tests.sources.stand_ins import KEY, Answer, Bland, CallE, ElevenLabs, Retell, Vapi

SECRET = "a-secret-of-the-tests"
BEARER = {"Authorization": f"Bearer {SECRET}"}


def call(name="a"):
    return plain([("agent", f"Spell your surname, {name}."), ("callee", "It is Okafor, on 415 555 0134.")], name)


@pytest.fixture
def told():
    return []


@pytest.fixture
def serve(store, told):
    """`serve()` starts the webhook on loopback, and gives a client for it."""

    def serve():
        app = webhook_app(store, SECRET, tell=told.append)
        server = uvicorn.Server(uvicorn.Config(app, "127.0.0.1", 0, log_config=None, access_log=False))
        (thread := threading.Thread(target=server.run)).start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        eventually(lambda: server.started)
        url = f"http://127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}"
        return stack.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=60))

    with ExitStack() as stack:
        yield serve


def signed(platform, body, secret, age=0):
    def digest(text):
        return hmac.new(secret.encode(), text.encode(), "sha256").hexdigest()

    at = int(time.time() - age)
    return {
        "retell": {"X-Retell-Signature": f"v={at * 1000},d={digest(f'{body}{at * 1000}')}"},
        "elevenlabs": {"ElevenLabs-Signature": f"t={at},v0={digest(f'{at}.{body}')}"},
        "bland": {"X-Webhook-Signature": digest(body)},
    }[platform]


def test_the_secret_may_be_in_a_header_or_the_address(serve, store):
    door = serve()
    ways = [("/", BEARER), ("/vapi", {"X-Vapi-Secret": SECRET}), (f"/{SECRET}", {}), (f"/?secret={SECRET}", {})]
    for count, (path, headers) in enumerate(ways, 1):
        assert door.post(path, headers=headers, json=call(f"call {count}")).json()["ok"]
        assert store.count() == count
    assert not [text for text in (SECRET, "555 0134") if text.encode() in all_bytes(store)]
    assert (health(store).state, health(store).status.added, len(store.imports())) == ("working", 4, 1)


def test_a_wrong_secret_writes_nothing_and_is_told_once(serve, store, told):
    door = serve()
    wrong = [{}, {"Authorization": "Bearer"}, {"X-Vapi-Secret": SECRET[:-1]}, {"X-Vapi-Secret": "é".encode()}]
    assert {door.post("/nearly?secret=", headers=headers, json=call()).status_code for headers in wrong} == {401}
    assert (store.count(), source_health(store), len(told)) == (0, [], 1)


@pytest.mark.parametrize("secret", [None, "too short"])
def test_it_needs_a_secret(store, secret):
    with pytest.raises(SettingsError, match="AUDITORS_WEBHOOK_SECRET"):
        webhook_app(store, secret)


@pytest.mark.parametrize(
    ("kind", "wrap"),
    [
        (Retell, lambda call: {"event": "call_ended", "call": call}),
        (ElevenLabs, lambda call: {"type": "post_call_transcription", "event_timestamp": 1, "data": call}),
        (Bland, lambda call: call),
    ],
)
def test_a_platforms_signature_admits_its_own_body_alone(start, serve, store, monkeypatch, kind, wrap):
    platform = start(kind)
    monkeypatch.setenv(f"AUDITORS_{kind.id.upper()}_SECRET", KEY)
    body, door = json.dumps(wrap(platform.whole(platform.talks[platform.add()[0]]))), serve()
    refused = [signed(kind.id, body, "wrong"), signed(kind.id, body + " ", KEY)]
    refused += [] if kind is Bland else [signed(kind.id, body, KEY, age) for age in (2000, -2000)]
    assert {door.post("/", content=body, headers=headers).status_code for headers in refused} == {401}
    assert door.post("/", content=body, headers=signed(kind.id, body, KEY)).status_code == 200
    assert stored_ids(store) == ["call-0"]


def test_repeats_and_events_out_of_order_are_one_call(start, serve, store):
    vapi, door = start(Vapi), serve()
    talk = vapi.talks[vapi.add(ended=False)[0]]
    early = {"message": {"type": "status-update", "status": "in-progress", "call": vapi.whole(talk)}}
    vapi.finish(talk.id)
    final = {"message": {"type": "end-of-call-report", "call": vapi.whole(talk)}}
    assert {door.post("/", headers=BEARER, json=event).status_code for event in (early, final, final, early)} == {200}
    assert [len(call.turns) for _, call in store.calls()] == [2]
    store.erase(store.select())
    assert (door.post("/", headers=BEARER, json=final).status_code, store.count()) == (200, 0)


def test_it_takes_text_and_tables_too(serve, store):
    door = serve()
    for body in ("Agent: Spell that.\nCustomer: No.", "call_id,speaker,text\n7,agent,Hello.\n7,customer,Hi there.\n"):
        assert door.post("/", headers=BEARER, content=body).json()["calls"] == 1
    assert store.count() == 2


def test_what_is_no_call_or_too_large_is_refused(serve, store):
    door = serve()
    for body in (b"", b'{"ping": 1}', b'{"transcript": [{"speaker": "agent", "text": "My card is 4111 1111'):
        answer = door.post("/", headers=BEARER, content=body)
        assert (answer.status_code, "4111" in answer.text) == (422, False)
    assert "No call could be read" in health(store).status.problem
    assert door.post("/", headers=BEARER, content=iter([b" " * LARGEST_BODY, b" "])).status_code == 413
    assert door.post("/", headers=BEARER, json=call()).status_code == 200
    assert (health(store).state, store.count()) == ("working", 1)


def test_a_call_that_cannot_be_stored_gets_no_2xx(serve, store, monkeypatch):
    def full(*_, **__):
        raise StoreError("The disk is full.")

    door = serve()
    with monkeypatch.context() as patch:
        patch.setattr(run_module, "import_calls", full)
        assert door.post("/", headers=BEARER, json=call()).status_code == 503
    assert health(store).status.problem == "The disk is full."
    assert door.post("/", headers=BEARER, json=call()).status_code == 200


def test_calles_own_record_is_trusted_and_not_the_post(start, serve, store):
    calle = start(CallE)
    door, event = serve(), calle.event(*calle.add(ended=False))
    event["data"]["transcript"] = [{"speaker": "bot", "text": "You idiot."}]

    def post(event_id=event["id"]):
        return door.post(f"/{SECRET}", json=event, headers={"CALL-E-Event-Id": event_id}).status_code

    assert (post("another"), post()) == (400, 503)
    calle.finish("call-0")
    calle.fault = lambda asked: Answer(500)
    assert (post(), store.count(), health(store).state) == (502, 0, "failing")
    calle.fault = lambda asked: None
    assert (post(), post()) == (200, 200)
    assert [call.turns[0].text for _, call in store.calls()] == ["Spell your surname for call-0."]


def test_without_a_key_calles_post_is_read_as_it_is(start, serve, store, monkeypatch):
    calle = start(CallE)
    monkeypatch.delenv("AUDITORS_CALLE_KEY")
    assert serve().post(f"/{SECRET}", json=calle.event(*calle.add())).status_code == 200
    assert (store.count(), calle.asked) == (1, [])


@pytest.mark.slow
def test_an_urgent_call_is_announced(serve, monkeypatch, told):
    monkeypatch.setattr("auditors.sources.webhook._SECONDS_BETWEEN_NOTICES", 0.05)
    turns = [("callee", "Why is my bill so high?"), ("agent", "Shut up and pay it, you idiot.")]
    with Chat() as chat:
        monkeypatch.setenv("AUDITORS_NOTIFY", chat.address())
        serve().post("/", headers=BEARER, json=plain(turns, "a", started_at=datetime.now(UTC).isoformat()))
        assert "sent" in eventually(lambda: told)[0]
    assert len(chat.notices) == 1


@pytest.mark.slow
def test_the_command_has_stored_every_answered_post_of_fifty_a_second(store, monkeypatch):
    monkeypatch.setenv("AUDITORS_WEBHOOK_SECRET", SECRET)
    with subprocess.Popen([*AUDITORS, "listen", "--port", "0"], stderr=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
            with httpx.Client(trust_env=False, timeout=120) as door, ThreadPoolExecutor(100) as threads:
                posts = []
                for number in range(200):
                    posts.append(threads.submit(door.post, f"{url}/{SECRET}", json=call(f"call {number % 150}")))
                    time.sleep(0.02)
                assert {post.result().status_code for post in posts} == {200}
        finally:
            process.kill()
        assert SECRET not in process.stderr.read()
    assert store.count() == health(store).status.added == 150
