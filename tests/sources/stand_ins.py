"""Stand-ins for the platforms, on loopback, with invented calls.

Requests and answers follow the types of vapi-server-sdk 3.0.0, retell-sdk 6.2.13, elevenlabs 2.86.0 and calle-ai 1.0.1.
Bland has no such SDK, so its stand-in follows its documentation.
"""

import json
import operator
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

KEY = "sk-stand-in-0a1b2c3d4e5f"


@dataclass
class Talk:
    id: str
    at: datetime
    turns: list[tuple[str, str]]  # "agent" or "callee", and the words
    ended: bool = True
    changed_at: datetime = field(default=None)

    @property
    def end(self):
        return self.at + timedelta(minutes=1)

    def said(self, agent, callee):
        turns = self.turns if self.ended else self.turns[:1]
        return [(agent if side == "agent" else callee, text, 5 * place) for place, (side, text) in enumerate(turns)]


class Asked(NamedTuple):
    path: str
    query: dict
    body: Any
    headers: Any
    call_id: str | None  # None for a list


class Answer(NamedTuple):
    status: int
    body: Any = None
    headers: dict = {}  # noqa: RUF012
    after: float = 0  # seconds of silence


def iso(moment):
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


class StandIn:
    """`fault(asked)` may return an `Answer` to give in place of the right one."""

    key_header, key_value = "Authorization", f"Bearer {KEY}"
    list_path = None
    largest_page = 1000

    def __init__(self):
        self.talks, self.asked, self.fault = {}, [], lambda asked: None
        self.latency = self.busiest = self._busy = 0
        self._lock, self._closing = threading.Lock(), threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def add(self, count=1, *, apart=timedelta(minutes=1), ended=True, turns=None, **ago):
        """Calls, the newest of which began so long ago. Returns their ids."""
        newest = datetime.now(UTC).replace(microsecond=0) - timedelta(**ago or {"minutes": 5})
        ids = [f"call-{number:x}" for number in range(len(self.talks), len(self.talks) + count)]
        for place, name in enumerate(ids):
            words = [("agent", f"Spell your surname for {name}."), ("callee", "It is Okafor, on 415 555 0134.")]
            self.talks[name] = Talk(
                name,
                newest - timedelta(seconds=(place * apart).total_seconds() // 1),
                words if turns is None else turns,
                ended,
            )
        return ids

    def finish(self, call_id):
        self.talks[call_id].ended, self.talks[call_id].changed_at = True, datetime.now(UTC)

    def fetched(self):
        return [asked.call_id for asked in self.asked if asked.call_id]

    def lists(self):
        return [asked for asked in self.asked if not asked.call_id]

    def newest_first(self):
        return sorted(self.talks.values(), key=lambda talk: talk.at, reverse=True)

    def answer(self, path, query, body, headers):
        folder, _, name = path.rpartition("/")
        asked = Asked(path, query, body, headers, unquote(name) if path != self.list_path else None)
        with self._lock:
            self.asked.append(asked)
            self._busy += 1
            self.busiest = max(self.busiest, self._busy)
        try:
            time.sleep(self.latency)
            if headers.get(self.key_header) != self.key_value:
                return Answer(401, {"message": f"Invalid key {headers.get(self.key_header)}"})
            if faulty := self.fault(asked):
                self._closing.wait(faulty.after)
                return faulty
            if not asked.call_id:
                return Answer(200, self.page(asked))
            is_there = folder == self.call_folder and asked.call_id in self.talks
            return Answer(200, self.whole(self.talks[asked.call_id])) if is_there else Answer(404, {})
        finally:
            with self._lock:
                self._busy -= 1

    def cursor_page(self, talks, cursor, size):
        first = [talk.id for talk in talks].index(cursor) + 1 if cursor else 0
        page = talks[first : first + min(size, self.largest_page)]
        has_more = first + len(page) < len(talks)
        return [self.listed(talk) for talk in page], has_more, page[-1].id if has_more else None


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        url, sent = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.stand_in.answer(
            url.path, dict(parse_qsl(url.query)), json.loads(sent or "0"), self.headers
        )
        data = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        self.send_response(answer.status)
        for name, value in ({"Content-Type": "application/json", "Content-Length": len(data)} | answer.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    do_POST = do_GET

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


class Vapi(StandIn):
    id, name, list_path, call_folder = "vapi", "Vapi", "/call", "/call"
    oldest_first = False
    lists_artifacts = True

    def page(self, asked):
        talks = self.newest_first()[:: -1 if self.oldest_first else 1]
        for name, value in asked.query.items():
            if name != "limit":
                holds, bound = getattr(operator, name[-2:].lower()), datetime.fromisoformat(value)
                time_of = {"createdAt": lambda talk: talk.at, "updatedAt": self.updated}[name[:-2]]
                talks = [talk for talk in talks if holds(time_of(talk), bound)]
        return [self.listed(talk) for talk in talks[: min(int(asked.query.get("limit", 100)), self.largest_page)]]

    def empty_page(self):
        return []

    def updated(self, talk):
        return talk.changed_at or talk.end

    def listed(self, talk):
        return {key: value for key, value in self.whole(talk).items() if self.lists_artifacts or key != "artifact"}

    def whole(self, talk):
        start = talk.at.timestamp() * 1000
        messages = [
            {"role": role, "message": text, "time": start + at * 1000, "endTime": start + at * 1000 + 4000}
            | {"secondsFromStart": at}
            for role, text, at in talk.said("bot", "user")
        ]
        return {
            **{"id": talk.id, "orgId": "org", "type": "outboundPhoneCall", "assistantId": "Ada"},
            **{"createdAt": iso(talk.at), "updatedAt": iso(self.updated(talk)), "startedAt": iso(talk.at)},
            "status": "ended" if talk.ended else "in-progress",
            "artifact": {"messages": messages, "recordingUrl": f"https://audio.invalid/{talk.id}.wav"},
            **({"endedAt": iso(talk.end), "endedReason": "customer-ended-call"} if talk.ended else {}),
        }


class Retell(StandIn):
    id, name, list_path, call_folder = "retell", "Retell", "/v3/list-calls", "/v2/get-call"

    def page(self, asked):
        started = asked.body["filter_criteria"]["start_timestamp"]
        assert (started["type"], started["op"], asked.body["sort_order"]) == ("number", "ge", "descending")
        talks = [talk for talk in self.newest_first() if talk.at.timestamp() * 1000 >= started["value"]]
        items, has_more, cursor = self.cursor_page(talks, asked.body.get("pagination_key"), asked.body["limit"])
        return {"items": items, "has_more": has_more, "pagination_key": cursor}

    def empty_page(self):
        return {"items": [], "has_more": False}

    def listed(self, talk):
        return {
            **{"call_id": talk.id, "agent_id": "Ada", "agent_version": 1, "call_type": "phone_call"},
            **{"direction": "outbound", "from_number": "+14155550100", "to_number": "+14155550134"},
            "call_status": "ended" if talk.ended else "ongoing",
            "start_timestamp": int(talk.at.timestamp() * 1000),
            **({"end_timestamp": int(talk.end.timestamp() * 1000), "duration_ms": 60_000} if talk.ended else {}),
        }

    def whole(self, talk):
        turns = [
            {"role": role, "content": text, "words": [{"word": text.split()[0], "start": at, "end": at + 1}]}
            for role, text, at in talk.said("agent", "user")
        ]
        return self.listed(talk) | {"transcript_object": turns, "recording_url": f"https://audio.invalid/{talk.id}.wav"}


class ElevenLabs(StandIn):
    id, name = "elevenlabs", "ElevenLabs"
    list_path = call_folder = "/v1/convai/conversations"
    key_header, key_value = "xi-api-key", KEY

    def page(self, asked):
        assert int(asked.query["page_size"]) <= 100
        talks = [
            talk for talk in self.newest_first() if talk.at.timestamp() > int(asked.query["call_start_after_unix"])
        ]
        items, has_more, cursor = self.cursor_page(talks, asked.query.get("cursor"), int(asked.query["page_size"]))
        return {"conversations": items, "has_more": has_more, "next_cursor": cursor}

    def empty_page(self):
        return {"conversations": [], "has_more": False}

    def _parts(self, talk):
        names = {"agent_id": "Ada", "conversation_id": talk.id, "status": "done" if talk.ended else "processing"}
        return names, {"start_time_unix_secs": int(talk.at.timestamp()), "call_duration_secs": 60}

    def listed(self, talk):
        names, times = self._parts(talk)
        return names | times | {"message_count": len(talk.turns), "call_successful": "unknown"}

    def whole(self, talk):
        names, times = self._parts(talk)
        turns = [
            {"role": role, "message": text, "time_in_call_secs": at} for role, text, at in talk.said("agent", "user")
        ]
        audio = dict.fromkeys(("has_audio", "has_user_audio", "has_response_audio", "has_auxiliary_audio"), False)
        return names | audio | {"metadata": times, "transcript": turns}


class Bland(StandIn):
    id, name, list_path, call_folder = "bland", "Bland", "/v1/calls", "/v1/calls"
    key_value = KEY

    def page(self, asked):
        assert (asked.query["ascending"], asked.query["sort_by"]) == ("false", "created_at")
        talks = self.newest_first()[int(asked.query["from"]) : int(asked.query["to"])]
        calls = [self.listed(talk) for talk in talks[: min(int(asked.query["limit"]), self.largest_page)]]
        return {"total_count": len(self.talks), "count": len(calls), "calls": calls}

    def empty_page(self):
        return {"total_count": len(self.talks), "count": 0, "calls": []}

    def listed(self, talk):
        return {
            **{"call_id": talk.id, "created_at": talk.at.isoformat(), "to": "+14155550134", "from": "+14155550100"},
            **{"call_length": 1.0 if talk.ended else None, "completed": talk.ended, "answered_by": "human"},
            "queue_status": "complete" if talk.ended else "started",
        }

    def whole(self, talk):
        turns = [
            {"id": at, "user": role, "text": text, "created_at": (talk.at + timedelta(seconds=at)).isoformat()}
            for role, text, at in talk.said("assistant", "user")
        ]
        more = {"started_at": talk.at.isoformat(), "recording_url": f"https://audio.invalid/{talk.id}.wav"}
        return self.listed(talk) | more | {"c_id": talk.id, "transcripts": turns}


class CallE(StandIn):
    id, name, call_folder = "calle", "CALL-E", "/v2/calls"

    def whole(self, talk):
        turns = [{"offset_seconds": at, "speaker": role, "text": text} for role, text, at in talk.said("bot", "user")]
        return {
            **{"id": talk.id, "call_id": None, "object": "call", "task": "Confirm the booking", "transcript": turns},
            **{"phone": "+14155550134", "region": "US", "locale": "en-US", "result": None, "error": None},
            **{"metadata": {}, "created_at": iso(talk.at), "completed_at": iso(talk.end) if talk.ended else None},
            "status": "completed" if talk.ended else "in_progress",
            "call_outcome": "completed" if talk.ended else None,
            "result_status": "available" if talk.ended else "pending",
        }

    def event(self, call_id):
        talk = self.talks[call_id]
        return {"id": f"evt-{call_id}", "type": "call.completed", "created_at": iso(talk.end), "data": self.whole(talk)}


LISTING = (Vapi, Retell, ElevenLabs, Bland)
