"""The ordinary names of keys, columns and header lines, as folded keys, the most telling first."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from auditors.readers.draft import Draft
from auditors.readers.fields.caches import memo
from auditors.readers.fields.extras import extras, short_details
from auditors.readers.fields.times import seconds, unit_of, with_clock
from auditors.readers.fields.values import Record, as_text, dig, first_filled, folded_key

_QUALIFIER = re.compile(r"\(.*\)|\[.*\]|[ _]utc$", re.IGNORECASE)


class Names:
    """Names in order of preference, given with spaces between them. a|b+c|d stands for ac, ad, bc and bd."""

    def __init__(self, *spelled: "str | Names") -> None:
        self._ranks: dict[str, int] = {}
        for word in (word for part in spelled for word in (part.split() if isinstance(part, str) else part)):
            heads, _, tails = word.partition("+")
            for head, tail in product(heads.split("|"), tails.split("|")):
                self._ranks.setdefault(head + tail, len(self._ranks))

    def __iter__(self) -> Iterator[str]:
        return iter(self._ranks)

    def __contains__(self, key: str) -> bool:
        return folded_key(key) in self._ranks

    @memo
    def among(self, keys: tuple[str, ...]) -> tuple[str, ...]:
        """Those keys that spell one of the names, the best first. "Date (UTC)" spells "date"."""
        ranked: list[tuple[int, str]] = []
        for key in keys:
            if len(key) < 100:
                rank = self._ranks.get(folded_key(key), self._ranks.get(folded_key(_QUALIFIER.sub("", key))))
                if rank is not None:
                    ranked.append((rank, key))
        return tuple(key for _, key in sorted(ranked, key=lambda pair: pair[0]))


WHOLE_TRANSCRIPT = Names("""
    transcript|transcription|conversation|dialogue|dialog+|text|turns|json|log|history|object
    call|full|chat|raw|conversation|concatenated|diarized|formatted+transcript|transcription
    transcripts turns messages transcriptsegments
    utterances conversations chat|message+history|log fulltext fullconversation
""")
TURN_LISTS = Names(
    WHOLE_TRANSCRIPT,
    "speaker|speech|diarized|transcript+turns|segments|entries|lines|items|messages",
    "segments entries history chat lines phrases sentences monologues exchanges log items comments replies",
)
TURN_TEXT = Names("""
    text content message utterance transcript message|utterance|turn|speech|display|segment|spoken+text|content|body
    transcript|transcription+text transcription body msg speech sentence said says line dialogue dialog phrase
    plainbody bodytext htmlbody value words parts display whatwassaid quote sentences elements
""")
# With one of these beside its text, a record is a turn whatever the value.
SPEAKER = Names("""
    role speaker|participant|sender|author|message|user|actor+role speaker|participant|sender|author|actor+type
    speaker speaker+label|name|id|tag|number participantpurpose sender author participant who actor spokenby saidby
    talker spk mediachannel sendername authorname participantid whospoke segmentspeaker originator authorid senderid
""")
# These name a speaker only inside a list of turns, or when their value is a role.
MAYBE_SPEAKER = Names("""
    from party side source user type messagetype name label person direction channel channel+tag|label|id|index
    track username displayname character userid agent event eventtype kind
""")
TURN_KIND = Names("type messagetype event eventtype kind")  # "user_speech" names a speaker, "user_hangup" none
TURN_STAMP = Names("""
    timestamp absolutetime starttimestampusec created|sent+at datetime start+time|timems||ms|seconds|sec|offset time ts
    beginoffsetmillis offset+|seconds|ms|milliseconds secondsfromstart timeincallsecs messagedate messagetime atseconds
    starttimeseconds starttimestamp startedat begin
""")
TURN_OFFSET = Names("atseconds secondsfromstart timeincallsecs offset+seconds|ms|milliseconds beginoffsetmillis")
SPEAKER_NAME = Names(
    "speaker|sender|author|participant|agent|assistant|display|user+name name agent speaker sender author"
)
TURN_ORDER = Names(
    "turn|message|utterance|line|sequence|sentence+index|number|no|num|idx|order turn seq sequence order"
)

_CREATION = Names("createdat created createdon createddate datecreated createtime creationtime")
DETAILS = {
    "call_id": Names("""
        call|conversation|conv|convo|contact|interaction|dialogue|dialog|session|chat|transcript|recording|thread+id
        call|conversation+sid|uuid|ref|reference|no callnumber ticketid caseid call id uuid sid
    """),
    "campaign": Names("campaign campaign+name|id|title"),
    "started_at": Names(
        """
        startedat start+time|timestamp|datetime|timeunixsecs
        call|conversation|interaction|contact|session|chat+startedat|starttime|start|started
        started calldatetime datetime dateandtime calledat timestamp calltimestamp calltime time start
        """,
        _CREATION,
        "recordedat when",
    ),
    "day": Names("calldate date startdate conversationdate dateofcall day"),
    "ended_at": Names("""
        endedat end+time|timestamp|datetime call|conversation|interaction|contact|session|chat+ended|endedat|endtime|end
        ended completedat finishedat
    """),
    "duration": Names("""
        duration|callduration|calllength|length|talktime|totalduration|handletime+seconds|secs|sec|s|inseconds|ms|millis
        duration|callduration|calllength|length|talktime|handletime+milliseconds|minutes|mins|min|m|inminutes|hours
        duration|callduration+|mmss|hhmmss calllength talktime handletime
    """),
    "agent": Names("""
        agent agent|rep|assistant|bot|advisor|operator|representative+name agent|rep|assistant+id
        rep representative salesrep advisor operator handledby
    """),
    "version": Names("prompt|agent|assistant|script|bot+version version"),
    "outcome": Names("outcome calloutcome outcomename disposition calldisposition result callresult callstatus status"),
    "summary": Names("postsummary summary callsummary"),
    "recording_url": Names("recording|callrecording|audio|media+url|link|uri recording callrecording"),
}
DOUBTFUL_IDS = frozenset({"id", "uuid", "sid"})  # on a turn, they may be its own

_ID_SPACES = 5
_NESTS = Names("metadata meta call callmetadata callinfo calldetails info details conversationinfo session")
_OWN_DETAILS = Names("metadata meta custom+fields|attributes|data variables dynamicvariables")  # the user's own keys
_ANY_DETAIL = Names(*DETAILS.values(), TURN_LISTS, TURN_TEXT)
# Details of the call wherever they stand, also on a turn or on a wrapper.
USUAL_EXTRAS = Names("""
    team|queue|department|site|skill|brand+|name csat|nps|satisfaction+|score|rating customersatisfaction
    phone customer|callee+phone|number
""")


@memo
def detail_keys(keys: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """For each detail of a call, the keys that may hold it."""
    return {detail: found for detail, names in DETAILS.items() if (found := names.among(keys))}


def details(record: Record, keys: dict[str, tuple[str, ...]]) -> Draft:
    """A draft without speech, from the record's values under these keys."""
    if created := _CREATION.among(keys.get("started_at", ())):
        starts = tuple(key for key in keys["started_at"] if key not in created)
        keys = keys | {"started_at": starts, "created_at": created}
    found = {
        detail: first_filled(_single(record.get(key)) for key in candidates) for detail, candidates in keys.items()
    }
    if "call_id" in found and as_text(found["call_id"]).count(" ") > _ID_SPACES and keys["call_id"] != ("call_id",):
        found["call_id"] = None  # speech under a name such as "call", which as an id would never be masked
    if day := found.pop("day", None):
        found["started_at"] = with_clock(day, found.get("started_at"))
    lengths = (seconds(record.get(key), unit_of(folded_key(key))) for key in keys.get("duration", ()))
    found["duration"] = first_filled(lengths) if "duration" in keys else None
    return Draft([], **found)


def describe(record: Record, *, whole: bool = False) -> Draft:
    """A draft without speech, from a record's keys and its metadata. All of a `whole` record tells of the one call."""
    keys = tuple(record)
    draft = details(record, detail_keys(keys))
    draft.fields = extras(record, _other_keys(keys) if whole else USUAL_EXTRAS.among(keys))
    for key in _OWN_DETAILS.among(keys):
        if isinstance(nest := record[key], dict):
            draft.fields |= extras(nest, _other_keys(tuple(nest)))
    if isinstance(chosen := record.get("fields"), dict):
        draft.fields = short_details(chosen) | draft.fields
    for key in _NESTS.among(keys):
        if isinstance(nest := record[key], dict):
            draft.fill_from(details(nest, detail_keys(tuple(nest))))
    return draft


@memo
def _other_keys(keys: tuple[str, ...]) -> tuple[str, ...]:
    known = _ANY_DETAIL.among(keys)
    return tuple(key for key in keys if key not in known)


def _single(value: Any) -> Any:
    """An agent or campaign given as an object goes by its name; databases wrap their dates and ids likewise."""
    if isinstance(value, dict):
        return first_filled(dig(value, key) for key in ("name", "id", "$date", "$oid", "_seconds", "url"))
    return value
