"""Google Customer Experience Insights (CCAI): its import format, and the conversation resource of its API."""

from auditors.readers.draft import Draft, Line
from auditors.readers.fields.stamps import stamp_under
from auditors.readers.fields.values import Record, as_text, dig, either_case, first, records
from auditors.readers.platforms.mapping import Mapping

_CONVERSATION = Mapping(
    call_id="conversation_info.conversation_id conversation_id name",
    started_at=either_case("startTime"),
    created_at=either_case("createTime"),
    duration="duration",
    agent=either_case("agentId"),
    recording_url=either_case("dataSource.gcsSource.audioUri"),
    fields={
        "team": either_case("qualityMetadata.agentInfo.team"),
        "csat": either_case("qualityMetadata.customerSatisfactionRating"),
    },
    custom="conversation_info.metadata labels",
)
_SEGMENTS = either_case("transcript.transcriptSegments").split()
_ROLE, _VOICE = either_case("role segmentParticipant.role"), either_case("userId channelTag")
_TIME = either_case("words.startOffset messageTime")
_CHANNELS = {"AGENT": either_case("callMetadata.agentChannel"), "CUSTOMER": either_case("callMetadata.customerChannel")}
# The client's `to_dict` gives roles by their numbers.
_ROLES = {"0": "", "ROLE_UNSPECIFIED": "", "1": "AGENT", "2": "AUTOMATED_AGENT", "3": "END_USER", "4": "AGENT"}


def read(record: Record) -> list[Draft] | None:
    entries = records(record.get("entries"))
    if not any("start_timestamp_usec" in entry or ("user_id" in entry and "text" in entry) for entry in entries[:5]):
        has_resource = isinstance(record.get("transcript"), dict)
        entries = [entry for path in _SEGMENTS for entry in records(dig(record, path))] if has_resource else []
    if not entries:
        return None
    sides = {as_text(channel): side for side, paths in _CHANNELS.items() if (channel := first(record, paths))}
    lines = []
    for entry in entries:
        role, voice = as_text(first(entry, _ROLE)), as_text(first(entry, _VOICE))
        stamp = first(entry, _TIME) or stamp_under("usec", entry.get("start_timestamp_usec"))
        lines.append(Line(_ROLES.get(role, role) or sides.get(voice, voice) or None, as_text(entry.get("text")), stamp))
    return [_CONVERSATION.draft(record, lines)]
