"""Where a platform keeps each part of a call."""

from msgspec import Struct

from auditors.readers.draft import Draft, Line
from auditors.readers.fields.extras import extras
from auditors.readers.fields.names import USUAL_EXTRAS, describe
from auditors.readers.fields.times import seconds, unit_of
from auditors.readers.fields.values import Record, dig, first, first_filled, folded_key
from auditors.readers.json.homemade import any_speech
from auditors.readers.json.turns import first_speech

_AS_WRITTEN = ("call_id", "started_at", "created_at", "ended_at", "agent", "version", "outcome", "summary")
# A home-made record may look like a platform's, and keep its details under our own format's keys.
_OWN_PATHS = {
    "call_id": "call_id id",
    "campaign": "campaign campaign_name",
    "created_at": "created_at createdAt",
    **{name: name for name in ("started_at", "agent", "version", "recording_url")},
}


class Mapping(Struct, frozen=True):
    """Each field lists dotted paths, with spaces between them. The first that is filled in counts."""

    turns: str = ""  # copies of the transcript, as lists or text
    call_id: str = ""
    campaign: str = ""
    started_at: str = ""
    created_at: str = ""
    ended_at: str = ""
    duration: str = ""  # in seconds, unless the key names another unit
    agent: str = ""
    version: str = ""
    outcome: str = ""
    summary: str = ""
    recording_url: str = ""
    fields: dict[str, str] = {}  # other details, under our names for them; "phone" is the callee's
    custom: str = ""  # objects of the user's own keys: more details, and perhaps the campaign, agent or version

    def draft(self, record: Record, lines: list[Line] | None = None, *, finished: bool = True) -> Draft:
        """The call in a record, with these lines if the platform had to work them out."""
        if lines is None:
            lines = first_speech(dig(record, path) for path in self.turns.split()) or any_speech(record)
        lengths = (seconds(dig(record, path), unit_of(folded_key(path))) for path in self.duration.split())
        details = {name: first(record, getattr(self, name)) for name in (*_AS_WRITTEN, "recording_url")}
        draft = Draft(lines, duration=first_filled(lengths), finished=finished, from_platform=True, **details)
        draft.fill_from(Draft([], **{name: first(record, paths) for name, paths in _OWN_PATHS.items()}))
        draft.fields = {
            name: value for name, paths in self.fields.items() if (value := first(record, paths)) is not None
        }
        draft.fields |= extras(record, USUAL_EXTRAS.among(tuple(record)))
        for path in self.custom.split():
            if isinstance(custom := dig(record, path), dict) and custom:
                draft.fill_from(describe(custom, whole=True).shared_details())
        if draft.campaign is None:
            draft.campaign = first(record, f"{self.campaign} campaign_id")
        return draft


def as_page(draft: Draft, *, has_more: bool) -> Draft:
    """A page of a call's transcript. One that has more to come waits for them."""
    if has_more:
        draft.loose, draft.finished = True, False
        draft.note = "read without its later pages, which belong in the same file"
    return draft
