"""Where a platform keeps each part of a call."""

from msgspec import Struct

from auditors.readers.draft import Draft, Line
from auditors.readers.fields.names import describe
from auditors.readers.fields.times import seconds, unit_of
from auditors.readers.fields.values import Record, dig, first, first_filled, folded_key
from auditors.readers.json.homemade import any_speech
from auditors.readers.json.turns import first_speech


class Mapping(Struct, frozen=True):
    """Each field lists dotted paths, with spaces between them. The first that is filled in counts."""

    turns: str = ""  # copies of the transcript, as lists or text
    call_id: str = ""
    campaign: str = ""
    started_at: str = ""
    ended_at: str = ""
    duration: str = ""  # in seconds, unless the key names another unit
    agent: str = ""
    version: str = ""
    outcome: str = ""
    summary: str = ""
    custom: str = ""  # objects of the user's own keys, which may name the campaign, agent or version

    def draft(self, record: Record, lines: list[Line] | None = None, *, finished: bool = True) -> Draft:
        """The call in a record, with these lines if the platform had to work them out."""
        if lines is None:
            lines = first_speech(dig(record, path) for path in self.turns.split()) or any_speech(record)
        lengths = (seconds(dig(record, path), unit_of(folded_key(path))) for path in self.duration.split())
        draft = Draft(
            lines,
            call_id=first(record, self.call_id),
            started_at=first(record, self.started_at),
            ended_at=first(record, self.ended_at),
            duration=first_filled(lengths),
            agent=first(record, self.agent),
            version=first(record, self.version),
            outcome=first(record, self.outcome),
            summary=first(record, self.summary),
            finished=finished,
            from_platform=True,
        )
        # A home-made record may look like a platform's, and keep its details under our own format's keys.
        draft.fill_from(
            Draft(
                [],
                call_id=first(record, "call_id id"),
                campaign=first(record, "campaign campaign_name"),
                started_at=first(record, "started_at"),
                agent=first(record, "agent"),
                version=first(record, "version"),
            )
        )
        for path in self.custom.split():
            if isinstance(custom := dig(record, path), dict) and custom:
                draft.fill_from(describe(custom).shared_details())
        if draft.campaign is None:
            draft.campaign = first(record, f"{self.campaign} campaign_id")
        return draft
