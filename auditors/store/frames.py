"""Every call's facts as DataFrames in memory, kept current by reading only the rows that changed."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, product
from typing import Any, NamedTuple, get_args

import msgspec
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, case, exists, select

from auditors.card import SignalKind
from auditors.grader.version import rules_version
from auditors.store.database import Database, State, read_state
from auditors.store.erasing import clear_caches
from auditors.store.field_columns import (
    MOST_VALUES,
    FieldReader,
    agents_details,
    categorical,
    coder,
    filled,
    in_order,
    renamed,
)
from auditors.store.packing import CHOICES, KINDS, LAYOUT, LAYOUT_ID, Layout, Share, unpack_shares
from auditors.store.reviews import OPEN_DISPUTES
from auditors.store.roster import CALL_COLUMNS, stored_roster
from auditors.store.rows import read_layouts
from auditors.store.schema import facts, identities, reviews, roster_calls
from auditors.store.share_rows import shown_shares
from auditors.text.field_names import FIELD

_NAMES = ("campaign", "agent", "version", "outcome", "rules", "check_results")
_AUDITORS = ("politeness", "apology", "conduct")
_SIGNALS = get_args(SignalKind)
_KEYS_IN_A_READ = 50_000


class Tables(NamedTuple):
    """All in the order of their keys."""

    facts: pd.DataFrame
    findings: pd.DataFrame
    shares: pd.DataFrame
    share_findings: pd.DataFrame


class Frames:
    """Shared by all threads. A frame, once handed out, is never changed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._state: State | None = None
        self._stored = self._shown = Tables(*[pd.DataFrame()] * 4)  # without the agents' roster, and with it
        self._too_many: set[str] = set()

    def current(self) -> Tables:
        with self._lock, self._database.reading() as connection:
            state = read_state(connection)
            if state != self._state:
                self._refresh(connection, state)
            return Tables(*(frame.copy(deep=False) for frame in self._shown))

    def _refresh(self, connection: Connection, state: State) -> None:
        seen, self._state = self._state, None  # an interrupted refresh is followed by a whole one
        if seen and (seen.removed_at, seen.salt) == (state.removed_at, state.salt):
            changed = facts.c.generation > seen.generation
            new = self._read(connection, [changed])
            _apply_reviews(connection, new.facts, reviews.c.key.in_(select(facts.c.key).where(changed)))
            keys = new.facts["key"].to_numpy()
            others = (_replaced(old, rows, keys) for old, rows in zip(self._stored[1:], new[1:], strict=True))
            self._stored = Tables(_with_rows(self._stored.facts, new.facts, self._too_many), *others)
        else:
            if seen:
                clear_caches(self._database)  # another process has erased calls
            self._too_many.clear()
            starts = range(0, state.next_key, _KEYS_IN_A_READ)
            self._stored = self._read(connection, [facts.c.key.between(at, at + _KEYS_IN_A_READ - 1) for at in starts])
            _apply_reviews(connection, self._stored.facts, reviews.c.key.is_not(None))
        roster, rows = stored_roster(connection), self._stored.facts
        agents = rows["agent"].array
        details = {name: filled(_array(rows, name), given) for name, given in agents_details(agents, roster).items()}
        rows = rows.drop(columns="rules").assign(stale=_stale(rows, state), agent=renamed(agents, roster), **details)
        self._shown = self._stored._replace(facts=rows, shares=shown_shares(self._stored.shares, rows, roster))
        self._state = state

    def _read(self, connection: Connection, conditions: list[Any]) -> Tables:
        """The calls that meet each condition in turn."""
        database = self._database
        arrays: list[Any] = [facts.c[name] for name in ("key", "fields", *_NAMES)]
        given = select(roster_calls.c.details).join(identities, identities.c.id_digest == roster_calls.c.id_digest)
        if has_roster := connection.scalar(select(exists(roster_calls))):
            arrays.append(given.where(identities.c.key == facts.c.key).scalar_subquery())
        query = select(
            *(database.joined_bytes(facts.c[name]) for name in ("numbers", "findings", "shares")),
            database.json_array(case((facts.c.shares.is_not(None), facts.c.key))),
            *map(database.json_array, arrays),
        )
        calls, shares = _Gathered(database, _NAMES), _Gathered(database, ("agent", "check_results"))
        fields, details = FieldReader(self._too_many), FieldReader(self._too_many)
        layouts = read_layouts(connection) or {LAYOUT_ID: LAYOUT}
        for condition, (number, layout) in product(conditions, layouts.items()):
            numbers, findings, packed, *texts = connection.execute(
                query.where(condition, facts.c.layout == number)
            ).one()
            shared, keys, own, *names = (msgspec.json.decode(text or "[]") for text in texts)
            shared = list(filter(None, shared))
            fields.add(own)
            if has_roster:
                details.add(names.pop())
            calls.add(layout, numbers or b"", findings or b"", names, key=np.array(keys, np.int64))
            _add_shares(shares, layout, shared, unpack_shares(packed or b"", len(shared)))
        columns, found = calls.columns("key")
        columns |= {FIELD + name: column for name, column in fields.columns().items()}
        for name, column in details.columns().items():
            name = name if name in CALL_COLUMNS else FIELD + name
            columns[name] = filled(columns.get(name), column)
        tables = (columns, found, *shares.columns("key", "members"))
        return Tables(*(_by_key(pd.DataFrame(each, copy=False)) for each in tables))


class _Gathered:
    """The columns of calls or of shares, read a stretch at a time."""

    def __init__(self, database: Database, names: Sequence[str]) -> None:
        self._database = database
        self._coders = {name: coder() for name in names}
        self._parts: dict[str, list[NDArray[Any]]] = defaultdict(list)

    def add(self, layout: Layout, numbers: bytes, findings: bytes, names: list[Any], **others: NDArray[Any]) -> None:
        rows, found = layout.read(numbers, findings)
        if len(rows) != len(others["key"]):
            raise self._database.damaged()
        for name, values in (*others.items(), ("found", found)):
            self._parts[name].append(values)
        for (name, coded), texts in zip(self._coders.items(), names, strict=True):
            self._parts[name].append(np.fromiter(map(coded.__getitem__, texts), np.int32, len(texts)))
        for name, _ in LAYOUT.fields:
            self._parts[name].append(rows[name].copy())

    def columns(self, *owners: str) -> tuple[dict[str, Any], dict[str, Any]]:
        """Those of the rows, and those of their findings, which repeat the `owners`."""
        columns: dict[str, Any] = {name: np.concatenate(self._parts.pop(name)) for name in list(self._parts)}
        found, counts = columns.pop("found"), columns.pop("findings")
        findings = {name: np.repeat(columns[name], counts) for name in owners}
        findings |= {"kind": categorical(found["kind"].copy(), KINDS), "group": found["group"].copy()}
        columns |= {name: in_order(columns[name], coded) for name, coded in self._coders.items()}
        columns |= {name: categorical(columns[name], choices) for name, choices in CHOICES.items()}
        columns["started_at"] = pd.DatetimeIndex(columns["started_at"].view("datetime64[us]"), tz="UTC").array
        return columns, findings


def _add_shares(gathered: _Gathered, layout: Layout, keys: list[int], of_calls: list[list[Share]]) -> None:
    shares = list(chain.from_iterable(of_calls))
    gathered.add(
        layout,
        b"".join([share.numbers for share in shares]),
        b"".join([share.findings for share in shares]),
        [[share.agent for share in shares], [share.check_results for share in shares]],
        key=np.repeat(np.array(keys, np.int64), np.array(list(map(len, of_calls)), np.intp)),
        members=np.array([share.members for share in shares], np.int32),
        is_main=np.array([share.is_main for share in shares], bool),
        took_over=np.array([share.took_over for share in shares], bool),
        handed_on=np.array([share.handed_on for share in shares], bool),
    )


def _array(rows: pd.DataFrame, name: str) -> Any:
    return rows[name].array if name in rows else None


def _by_key(frame: pd.DataFrame) -> pd.DataFrame:
    is_sorted = frame["key"].is_monotonic_increasing
    return frame if is_sorted else frame.sort_values("key", kind="stable", ignore_index=True)


def _apply_reviews(connection: Connection, rows: pd.DataFrame, condition: ColumnElement[bool]) -> None:
    """Add the columns that a call's newest review decides."""
    names = ("key", *_AUDITORS, *(f"machine_{name}" for name in _AUDITORS), "dismissed", "flags_seen")
    query = select(*(reviews.c[name] for name in names)).where(condition).order_by("generation")
    newest = pd.DataFrame(list({row.key: row for row in connection.execute(query).all()}.values()), columns=names)
    places = np.searchsorted(rows["key"].to_numpy(), newest["key"].to_numpy(np.int64))
    gradable = rows["not_graded"].isna().to_numpy()[places]
    # A review of format 1 has no conduct verdict, and does not say whether its call was graded.
    has_conduct = newest["flags_seen"].notna().to_numpy()
    was_graded = np.where(has_conduct, newest["machine_conduct"].notna(), gradable)
    overridden, changed = np.zeros(len(places), bool), np.zeros(len(places), bool)

    def spread(values: NDArray[Any], elsewhere: int = 0) -> NDArray[Any]:
        column = np.full(len(rows), elsewhere, values.dtype)
        column[places] = values
        return column

    for name in _AUDITORS:
        choices = CHOICES[f"machine_{name}"]
        theirs, seen = (pd.Categorical(newest[column], choices).codes for column in (name, f"machine_{name}"))
        codes = rows[f"machine_{name}"].cat.codes.to_numpy(copy=True)
        changed |= (seen != codes[places]) & (has_conduct | (name != "conduct"))
        counts = (theirs >= 0) & gradable
        codes[places[counts]] = theirs[counts]
        rows[name] = categorical(codes, choices)
        rows[f"seen_{name}"] = categorical(spread(np.where(was_graded, seen, -1), -1), choices)
        rows[f"{name}_overridden"] = spread(theirs >= 0)
        overridden |= theirs >= 0
    for kind in _SIGNALS:
        stands, dismissed = rows[f"machine_{kind}"].to_numpy(copy=True), _lists(newest["dismissed"], kind)
        stands[places[dismissed]] = False
        rows[kind] = stands
        overridden |= dismissed
    rows["review"] = categorical(spread(overridden.astype(np.int8), -1), ("agreed", "overridden"))
    rows["disputed"] = np.isin(rows["key"].to_numpy(), connection.scalars(OPEN_DISPUTES).all())
    rows["changed_since_review"] = spread(changed)
    rows["conduct_reviewed"] = spread(_saw_conduct(newest, rows.iloc[places]))
    rows["failed_check_reviewed"] = spread(_lists(newest["flags_seen"], "failed_check"))


def _saw_conduct(newest: pd.DataFrame, rows: pd.DataFrame) -> NDArray[np.bool_]:
    """Whether each review saw the verdict and signals that its call has now. Later rules or words may bring more."""
    verdicts = CHOICES["machine_conduct"]  # the worst comes last, and none is as good as civil
    then = pd.Categorical(newest["machine_conduct"], verdicts).codes.clip(0)
    saw: NDArray[np.bool_] = newest["flags_seen"].notna().to_numpy() & (
        rows["machine_conduct"].cat.codes.to_numpy() <= then
    )
    for kind in _SIGNALS:
        saw &= _lists(newest["flags_seen"], kind) | ~rows[f"machine_{kind}"].to_numpy()
    return saw


def _lists(column: pd.Series, name: str) -> NDArray[np.bool_]:
    """Whether each value, a list of names with spaces between them, holds this name."""
    return np.asarray(column.isin([listed for listed in column.dropna().unique() if name in listed.split()]))


def _with_rows(old: pd.DataFrame, rows: pd.DataFrame, too_many: set[str]) -> pd.DataFrame:
    """`old` with these rows changed or added. A column that stays the same is not copied."""
    places = np.searchsorted(old["key"].to_numpy(), rows["key"].to_numpy())
    places = places[places < len(old)]  # keys only grow, so the new calls come last
    columns = {}
    for name in dict.fromkeys([*old.columns, *rows.columns]):
        is_field = name.startswith(FIELD)
        before, arriving = (
            _array(frame, name) if name in frame else categorical(np.full(len(frame), -1), []) for frame in (old, rows)
        )
        if is_name := is_field or name in _NAMES:
            in_use = before.categories.union(arriving.categories)
            if is_field and (len(in_use) > MOST_VALUES or name.removeprefix(FIELD) in too_many):
                too_many.add(name.removeprefix(FIELD))
                continue
            before = before if len(in_use) == len(before.categories) else before.set_categories(in_use)
            arriving = arriving.set_categories(before.categories)
        changed, added = arriving[: len(places)], arriving[len(places) :]
        differs = not before[places].equals(changed)
        if differs:
            before = before.copy()
            before[places] = changed
        column = pd.Series(before, copy=False)
        if len(added):
            column = pd.concat([column, pd.Series(added, copy=False)], ignore_index=True)
        columns[name] = column.cat.remove_unused_categories() if differs and is_name else column
    return pd.DataFrame(columns, copy=False)


def _replaced(old: pd.DataFrame, rows: pd.DataFrame, keys: NDArray[np.int64]) -> pd.DataFrame:
    """`old`, with these rows in place of all that it holds for `keys`."""
    outdated = np.isin(old["key"].to_numpy(), keys)
    for name in old.columns.intersection(list(_NAMES)):
        in_use = old[name].cat.categories.union(rows[name].cat.categories)
        old, rows = (frame.assign(**{name: frame[name].cat.set_categories(in_use)}) for frame in (old, rows))
    if old[outdated].reset_index(drop=True).equals(rows):
        return old
    return _by_key(pd.concat([old[~outdated], rows], ignore_index=True))


def _stale(rows: pd.DataFrame, state: State) -> NDArray[np.bool_]:
    settings = state.read_settings()
    campaigns, rules = rows["campaign"].cat, rows["rules"].cat
    # A call without a campaign has the code -1, which picks the last entry.
    due = rules.categories.get_indexer(
        pd.Index([rules_version(settings, name) for name in (*campaigns.categories, None)])
    )
    stale: NDArray[np.bool_] = due.astype(np.int32)[campaigns.codes.to_numpy()] != rules.codes.to_numpy()
    return stale
