"""The user's changes to stored calls: their campaign and their sides."""

from collections.abc import Collection, Iterable

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from auditors.errors import StoreError
from auditors.store import coaching_notes
from auditors.store.database import Write, in_batches, storable
from auditors.store.schema import facts, forwards
from auditors.text.masking import mask_name

_UNGRADED = ""  # matches no version of the rules


def swap_sides(write: Write, keys: Iterable[int]) -> int:
    """The calls are left stale. Swapping twice undoes it, so it must not be spread over transactions as grading is.

    If some of the calls were swapped once more than the rest, only the rest are swapped, so that all end up alike.
    """
    write.state.refuse_newer_rules()
    keys, least = list(keys), select(func.min(facts.c.swaps))
    counts = (write.connection.scalar(least.where(facts.c.key.in_(some))) for some in in_batches(keys))
    parity = min((count for count in counts if count is not None), default=0) % 2
    swap = update(facts).values(swaps=facts.c.swaps + 1, rules=_UNGRADED, generation=write.state.generation)
    swap = swap.where(facts.c.swaps % 2 == parity)
    return sum(write.connection.execute(swap.where(facts.c.key.in_(some))).rowcount for some in in_batches(keys))


def rename_campaign(write: Write, old: str, new: str) -> int:
    new = _valid_name(write, new)
    if new != old and _exists(write, new):
        raise StoreError(f"There is already a campaign named {new!r}. Merge the two instead.")
    return merge_campaigns(write, [old], new)


def merge_campaigns(write: Write, sources: Collection[str], into: str) -> int:
    """A campaign that exists keeps its profile; a new one takes that of the first source."""
    into = _valid_name(write, into)
    if not sources:
        raise StoreError("Choose at least one campaign to merge.")
    for name in sources:
        if not _exists(write, name):
            raise StoreError(f"There is no campaign named {name!r}.")
    moved = [name for name in sources if name != into]
    move_settings(write, moved, into)
    move = update(facts).values(campaign=into, generation=write.state.generation)
    return sum(write.connection.execute(move.where(_in_campaign(name))).rowcount for name in moved)


def move_settings(write: Write, campaigns: list[str], into: str | None) -> None:
    """Let the settings that name these campaigns follow them `into` another, or go with them if that is None."""
    coaching_notes.move_notes(write, campaigns, into)
    _forward(write, campaigns, into)
    settings = write.state.read_settings()
    moved = settings.with_campaigns_moved(campaigns, into, keeps_profile=into is not None and _exists(write, into))
    if moved != settings:
        write.set_state(settings=moved.to_toml())


def _forward(write: Write, campaigns: list[str], into: str | None) -> None:
    """Send these campaigns' later calls `into` another, or nowhere. Calls without a campaign go on having none."""
    run, names = write.connection.execute, [storable(name) for name in campaigns if name]
    if into is None:
        run(delete(forwards).where(forwards.c.new.in_(names)))
        return
    run(delete(forwards).where(forwards.c.old.in_([into, *names])))
    run(update(forwards).where(forwards.c.new.in_(names)).values(new=into))
    for name in names:
        run(insert(forwards).values(old=name, new=into))


def new_names(connection: Connection) -> dict[str | None, str]:
    """By its former name, each campaign that was renamed or merged."""
    return {row.old: row.new for row in connection.execute(select(forwards))}


def _valid_name(write: Write, name: str) -> str:
    if not name.strip():
        raise StoreError("A campaign needs a name.")
    return storable(name if _exists(write, name) else mask_name(name.strip()))


def _exists(write: Write, campaign: str) -> bool:
    query = select(facts.c.key).where(_in_campaign(campaign)).limit(1)
    return write.connection.scalar(query) is not None


def _in_campaign(name: str) -> ColumnElement[bool]:
    """The empty name stands for the calls that have no campaign."""
    return facts.c.campaign == (storable(name) or None)
