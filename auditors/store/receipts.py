"""What an import did, and how that is kept with it."""

from collections import Counter
from collections.abc import Iterable

import msgspec
from msgspec import Struct, structs

from auditors.labels import counted
from auditors.readers import Skipped
from auditors.text.masking import mask, mask_name

_MOST_SKIPPED_LISTED = 1000
_MOST_CAUSES = 20
_OTHER_CAUSES = "other causes"

_NOTES = {
    "replaced": "replaced by a fuller or corrected record of the same call, or by the options given.",
    "erased": "left out, because they were erased from this store.",
    "too_old": "left out, because they are older than the retention period.",
    "kept_both": "added in doubt: each has another call's id or words, and no time that tells the two apart.",
    "split_off": "split off from earlier rows with the same id, as the campaign changed or six hours passed.",
    "forwarded": "named a campaign that was renamed or merged, and went to its new name.",
    "not_gradable": "not gradable: no speech, no known agent, or not in English.",
    "guessed_sides": "with the agent guessed.",
    "doubted_sides": "whose speech suggests that the sides are swapped.",
}


class Receipt(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What an import did. Every record read is counted in one of the first six numbers."""

    added: int = 0
    already_there: int = 0  # also a second record of a call in the same import
    replaced: int = 0  # a stub that gave way, or a call that was corrected or gained details
    erased: int = 0  # this and the next were left out
    too_old: int = 0
    unread: int = 0  # lines, rows or whole files that gave no call

    kept_both: int = 0  # added, although it may be a stored call
    split_off: int = 0  # from a table's earlier rows with the same id
    forwarded: int = 0  # to a campaign's new name
    not_gradable: int = 0  # this and the next two count among the calls that the import brought
    guessed_sides: int = 0
    doubted_sides: int = 0

    unread_causes: dict[str, int] = {}
    gaps: dict[str, int] = {}  # what calls were kept without, and how many
    skipped: list[Skipped] = []  # the first thousand of both kinds, each with its place
    skipped_count: int = 0
    import_id: int | None = None  # None for an automatic import that changed nothing
    finished: bool = False

    @property
    def calls(self) -> int:
        """The records that were calls."""
        return self.added + self.already_there + self.replaced + self.erased + self.too_old

    @property
    def records(self) -> int:
        return self.calls + self.unread

    def __add__(self, later: "Receipt") -> "Receipt":
        return Receipt(
            **{name: getattr(self, name) + getattr(later, name) for name in _COUNTS},
            unread_causes=_by_cause([*self.unread_causes.items(), *later.unread_causes.items()]),
            gaps=_by_cause([*self.gaps.items(), *later.gaps.items()]),
            skipped=(self.skipped + later.skipped)[:_MOST_SKIPPED_LISTED],
            import_id=later.import_id or self.import_id,
            finished=later.finished,
        )

    def lines(self) -> list[str]:
        """The receipt in sentences."""
        lines = [f"{counted(self.added)} added, {self.already_there:,} already there."]
        lines += [f"{count:,} {note}" for name, note in _NOTES.items() if (count := getattr(self, name))]
        lines += [f"{count:,} skipped: {cause}." for cause, count in self.unread_causes.items()]
        lines += [f"{count:,} kept with a gap: {cause}." for cause, count in self.gaps.items()]
        if self.records > self.added + self.already_there:
            lines.append(f"{counted(self.records, 'record')} in all.")
        return lines


_COUNTS = [name for name, kind in Receipt.__annotations__.items() if kind is int]

encode_receipt = msgspec.json.encode
decode_receipt = msgspec.json.Decoder(Receipt).decode


def receipt_for(problems: list[Skipped]) -> Receipt:
    unread = [(each.kind, each.count) for each in problems if not each.call_kept]
    return Receipt(
        unread=sum(count for _, count in unread),
        unread_causes=_by_cause(unread),
        gaps=_by_cause((each.kind, each.count) for each in problems if each.call_kept),
        skipped=problems[:_MOST_SKIPPED_LISTED],
        skipped_count=sum(each.count for each in problems),
    )


def masked(receipt: Receipt) -> Receipt:
    """As it is stored. A cause quotes no speech, but may quote a header or a date."""
    return structs.replace(
        receipt,
        unread_causes=_by_cause((_masked(cause), count) for cause, count in receipt.unread_causes.items()),
        gaps=_by_cause((_masked(cause), count) for cause, count in receipt.gaps.items()),
        skipped=[
            structs.replace(
                each,
                source="/".join(map(mask_name, _encodable(each.source).split("/"))),
                place=mask_name(_encodable(each.place)),
                cause=_masked(each.cause),
            )
            for each in receipt.skipped
        ],
    )


def _masked(cause: str) -> str:
    return mask(_encodable(cause))


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _by_cause(counts: Iterable[tuple[str, int]]) -> dict[str, int]:
    causes: Counter[str] = Counter()
    for cause, count in counts:
        causes[cause if cause in causes or len(causes) < _MOST_CAUSES else _OTHER_CAUSES] += count
    return dict(causes)
