"""From drafts to calls: the one place where sides, times, names and limits are settled."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime

from msgspec import Struct, structs

from auditors.call import Call, Sides, Turn
from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.decoding import repair
from auditors.readers.draft import Draft, Found, Line, Problem
from auditors.readers.options import ReadOptions, Skipped
from auditors.readers.roles import role_of
from auditors.readers.settling import Renamed
from auditors.readers.sides import cast
from auditors.readers.speech import without_echo, without_notes, without_restarts
from auditors.readers.times import instant, is_offset
from auditors.readers.values import as_name


class Origin(Struct, frozen=True):
    """The file that something was read from."""

    path: str  # from the folder or archive that the user named, with "/" between the steps
    folder: str | None  # the one that holds the file

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def suffix(self) -> str:
        _, dot, suffix = self.name.lower().removesuffix(".gz").rpartition(".")
        return suffix if dot else ""

    def call_id(self, position: int | str) -> str:
        """The id of a call that has none of its own."""
        return f"{self.name.removesuffix('.gz')}#{position}"

    def skipped(self, cause: object, place: str = "", *, call_kept: bool = False) -> Skipped:
        """Tell of a problem in this file, whose name may be a phone number."""
        from auditors.text.masking import mask_name

        return Skipped("/".join(map(mask_name, self.path.split("/"))), place, str(cause), call_kept)


def assemble(
    found: Iterable[Found], origin: Origin, options: ReadOptions, position: int = 1
) -> Iterator[Call | Skipped]:
    """The calls of some drafts, the first of which stands at `position` in its file."""
    for number, draft in enumerate(found, position):
        yield from assemble_one(draft, origin, options, number)


def assemble_one(draft: Found, origin: Origin, options: ReadOptions, position: int | str) -> Iterator[Call | Skipped]:
    """A draft's call, and what went wrong with it."""
    if isinstance(draft, Problem):
        yield origin.skipped(draft.cause, draft.place)
        return
    try:
        turns, sides = _turns(draft, options)
    except InputError as error:
        yield origin.skipped(error, draft.place)
        return
    started_at = None
    try:
        started_at = _start(draft, options)
    except InputError as error:
        yield origin.skipped(f"read without a date, because {error}", draft.place, call_kept=True)
    call = Call(
        turns,
        call_id=as_name(draft.call_id) or origin.call_id(position),
        source=as_name(draft.source) or origin.name,
        campaign=options.campaign or as_name(draft.campaign) or origin.folder,
        started_at=started_at,
        agent=as_name(draft.agent),
        version=as_name(draft.version),
        duration_seconds=_duration(draft, started_at, options),
        outcome=as_name(draft.outcome),
        post_summary=as_name(draft.summary),
        sides=sides,
        finished=draft.finished and (bool(turns) or draft.verbatim),
    )
    if (stub_id := as_name(draft.stub_id)) and stub_id != call.call_id:
        call = Renamed(**structs.asdict(call) | {"stub_id": stub_id})
    yield call.swapped() if options.swap_sides else call


def _turns(draft: Draft, options: ReadOptions) -> tuple[tuple[Turn, ...], Sides]:
    limits.check_speech([len(line.text) for line in draft.lines])
    lines = [line for line in draft.lines if role_of(line.label) != "silent"]
    verbatim = draft.verbatim and all(role_of(line.label) for line in lines)
    for line in lines:
        line.text = repair(line.text) if verbatim else without_notes(repair(line.text))
    if not verbatim:
        lines = without_restarts(without_echo(_one_spelling([line for line in lines if line.text])))
    is_plain = verbatim and all(line.label in ("agent", "callee", "unknown") for line in lines)
    casting, sides = cast(lines, options.agent_label, check=not is_plain)
    return tuple(Turn(casting[line.label], line.text) for line in lines), draft.sides or sides


def _one_spelling(lines: list[Line]) -> list[Line]:
    """Let "Sam", "SAM" and "Sam (Agent)" be one speaker, under the label that says most."""
    names = {line.label: line.label.partition(" (")[0].casefold() for line in lines if line.label}
    fullest: dict[str, str] = {}
    for label, name in names.items():
        if name not in fullest or (role_of(label) and not role_of(fullest[name])):
            fullest[name] = label
    for line in lines:
        if line.label and role_of(line.label) in (None, role_of(fullest[names[line.label]])):
            line.label = fullest[names[line.label]]
    return lines


def _start(draft: Draft, options: ReadOptions) -> datetime | None:
    """The call's own start time, else that of its first turn."""
    if started_at := instant(draft.started_at, options):
        return started_at
    stamp = next((line.stamp for line in draft.lines if line.stamp is not None), None)
    return None if is_offset(stamp) else instant(stamp, options)


def _duration(draft: Draft, started_at: datetime | None, options: ReadOptions) -> float | None:
    if draft.duration is not None or started_at is None or draft.ended_at is None:
        return draft.duration
    with suppress(InputError):
        ended_at = instant(draft.ended_at, options)
        # Failed calls are stamped with one time for both, though they hold speech.
        if ended_at and ended_at > started_at:
            return (ended_at - started_at).total_seconds()
    return None
