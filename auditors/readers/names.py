"""The ordinary names of keys, columns and header lines, as plain keys, the most telling first."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from auditors.readers.draft import Draft
from auditors.readers.times import seconds, unit_of, with_clock
from auditors.readers.values import Record, dig, first_filled, plain_key


def _names(spelled: str) -> tuple[str, ...]:
    """Words with spaces between them, in which a|b+c|d stands for ac, ad, bc and bd."""
    names: list[str] = []
    for word in spelled.split():
        heads, _, tails = word.partition("+")
        names += [head + tail for head in heads.split("|") for tail in tails.split("|")]
    return tuple(names)


WHOLE_TRANSCRIPT = _names("""
    transcript|transcription|conversation|dialogue|dialog+|text|turns|json|log|history|object
    call|full|chat|raw|conversation|concatenated|diarized|formatted+transcript|transcription
    transcripts turns messages utterances conversations chat|message+history|log fulltext fullconversation
""")
TURN_LISTS = (*WHOLE_TRANSCRIPT, *_names("segments entries history chat lines phrases sentences exchanges log items"))
TURN_TEXT = _names("""
    text content message utterance transcript message|utterance|turn|speech|display|segment|spoken+text|content|body
    transcript|transcription+text transcription body msg speech sentence said says line dialogue dialog phrase
    value words parts display whatwassaid quote
""")
# With one of these beside its text, a record is a turn whatever the value.
SPEAKER = _names("""
    role speaker|participant|sender|author|message|user|actor+role speaker|participant|sender|author|actor+type
    speaker speaker+label|name|id|tag|number participantpurpose sender author participant who actor spokenby saidby
    talker spk sendername authorname participantid whospoke
""")
# These name a speaker only inside a list of turns, or when their value is a role.
MAYBE_SPEAKER = _names("""
    from party side source user type messagetype name label person direction channel channel+tag|label|id|index
    mediachannel track username displayname character agent
""")
TURN_STAMP = _names("""
    timestamp absolutetime starttimestampusec created|sent+at datetime start+time|timems||ms|seconds|sec|offset time ts
    beginoffsetmillis offset+|seconds|ms secondsfromstart timeincallsecs messagedate messagetime
""")
TURN_ORDER = _names(
    "turn|message|utterance|line|sequence|sentence+index|number|no|num|idx|order turn seq sequence order"
)

DETAILS = {
    "call_id": _names("""
        call|conversation|conv|convo|contact|interaction|dialogue|dialog|session|chat|transcript|recording|thread+id
        call|conversation+sid|uuid|ref|reference|no callnumber ticketid caseid call id uuid sid
    """),
    "campaign": _names("campaign campaign+name|id|title"),
    "started_at": _names("""
        startedat start+time|timestamp|datetime|timeunixsecs call|conversation+startedat|starttime|start|started
        started calldatetime datetime dateandtime calledat timestamp calltimestamp calltime time start
        createdat created createdon createddate datecreated recordedat when
    """),
    "day": _names("calldate date startdate conversationdate dateofcall day"),
    "ended_at": _names("endedat end+time|timestamp|datetime call+endedat|endtime|end ended completedat finishedat"),
    "duration": _names("""
        duration|callduration|calllength|length|talktime|totalduration|handletime+seconds|secs|sec|s|inseconds|ms|millis
        duration|callduration|calllength|length|talktime|handletime+milliseconds|minutes|mins|min|m|inminutes|hours
        duration|callduration+|mmss|hhmmss calllength talktime handletime
    """),
    "agent": _names("""
        agent agent|rep|assistant|bot|advisor|operator|representative+name agent|rep|assistant+id
        rep representative salesrep advisor operator handledby
    """),
    "version": _names("prompt|agent|assistant|script|bot+version version"),
    "outcome": _names(
        "outcome calloutcome outcomename disposition calldisposition result callresult callstatus status"
    ),
    "summary": _names("postsummary summary callsummary"),
}
DOUBTFUL_IDS = frozenset({"id", "uuid", "sid"})  # on a turn, they may be its own

_NESTS = _names("metadata meta call callmetadata callinfo calldetails info details conversationinfo session")
_QUALIFIER = re.compile(r"\(.*\)|\[.*\]|[ _]utc$", re.IGNORECASE)


def among(keys: Iterable[str], names: tuple[str, ...]) -> tuple[str, ...]:
    """Those keys that spell one of the names, in the order of the names. "Date (UTC)" spells "date"."""
    spelled: dict[str, str] = {}
    for key in keys:
        if len(key) < 100:
            spelled.setdefault(
                plain_key(_QUALIFIER.sub("", key)) if plain_key(key) not in names else plain_key(key), key
            )
    return tuple(spelled[name] for name in names if name in spelled)


keys_among = lru_cache(maxsize=1024)(among)


@lru_cache(maxsize=256)
def detail_keys(keys: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """For each detail of a call, the keys that may hold it."""
    return {detail: found for detail, names in DETAILS.items() if (found := among(keys, names))}


def details(record: Record, keys: dict[str, tuple[str, ...]]) -> Draft:
    """A draft without speech, from the record's values under these keys."""
    found = {
        detail: first_filled(_single(record.get(key)) for key in candidates) for detail, candidates in keys.items()
    }
    if day := found.pop("day", None):
        found["started_at"] = with_clock(day, found.get("started_at"))
    lengths = (seconds(record.get(key), unit_of(plain_key(key))) for key in keys.get("duration", ()))
    found["duration"] = first_filled(lengths)
    return Draft([], **found)


def describe(record: Record) -> Draft:
    """A draft without speech, from a record's ordinary keys and those of its metadata."""
    keys = tuple(record)
    draft = details(record, detail_keys(keys))
    for key in keys_among(keys, _NESTS):
        if isinstance(nest := record[key], dict):
            draft.fill_from(details(nest, detail_keys(tuple(nest))))
    return draft


def _single(value: Any) -> Any:
    """An agent or campaign given as an object goes by its name; databases wrap their dates and ids likewise."""
    if isinstance(value, dict):
        return first_filled(dig(value, key) for key in ("name", "id", "$date", "$oid", "_seconds"))
    return value
