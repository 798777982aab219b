"""The user's changes to stored calls: their campaign and their sides."""

from collections.abc import Collection, Iterable

from sqlalchemy import ColumnElement, select, update

from auditors.errors import StoreError
from auditors.store.database import Write, in_batches, storable
from auditors.store.schema import facts
from auditors.text.masking import mask_name

_UNGRADED = ""  # matches no version of the rules


def swap_sides(write: Write, keys: Iterable[int]) -> int:
    """The calls are left stale. Swapping twice undoes it, so it must not be spread over transactions as grading is."""
    write.state.refuse_newer_rules()
    swap = update(facts).values(swaps=facts.c.swaps + 1, rules=_UNGRADED, generation=write.state.generation)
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
    settings = write.state.read_settings()
    moved = settings.with_campaigns_moved(campaigns, into, keeps_profile=into is not None and _exists(write, into))
    if moved != settings:
        write.set_state(settings=moved.to_toml())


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
