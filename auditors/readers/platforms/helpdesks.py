"""Intercom and Freshdesk, which keep a conversation's opening message apart from the replies to it."""

from auditors.readers.draft import Draft
from auditors.readers.fields.values import Record, dig, first, records
from auditors.readers.json.turns import lines_of
from auditors.readers.platforms.mapping import Mapping

_CONVERSATION = Mapping(
    agent="admin_assignee_id responder_id",
    outcome="state",
    fields={"csat": "conversation_rating.rating", "team": "team_assignee_id group_id"},
    custom="custom_attributes custom_fields",
)


def read(record: Record) -> list[Draft] | None:
    if "conversation_parts" in record and (opening := record.get("source") or record.get("conversation_message")):
        replies = records(dig(record, "conversation_parts.conversation_parts")) or records(record["conversation_parts"])
    elif "requester_id" in record and (replies := records(record.get("conversations"))):
        opening = {"incoming": True, "body": first(record, "description_text description")}
    else:
        return None
    opening = {**opening, "created_at": record.get("created_at")} if isinstance(opening, dict) else {}
    return [_CONVERSATION.draft(record, lines_of([opening, *replies]))]
