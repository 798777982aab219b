"""Every call's facts as DataFrames in memory, kept current by reading only the rows that changed."""

import threading
from collections import defaultdict
from itertools import count, product
from typing import Any, get_args

import msgspec
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, select

from auditors.card import SignalKind
from auditors.grader.version import rules_version
from auditors.store.database import Database, State, read_state
from auditors.store.erasing import clear_caches
from auditors.store.packing import CHOICES, KINDS, LAYOUT, LAYOUT_ID
from auditors.store.rows import read_layouts
from auditors.store.schema import facts, reviews

_NAMES = ("campaign", "agent", "version", "outcome", "rules", "check_results")
_AUDITORS = ("politeness", "apology", "conduct")
_SIGNALS = get_args(SignalKind)
_KEYS_IN_A_READ = 50_000


class Frames:
    """Shared by all threads. A frame, once handed out, is never changed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._state: State | None = None
        self._facts = self._findings = self._shown = pd.DataFrame()

    def current(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The facts and the findings as they are now."""
        with self._lock, self._database.reading() as connection:
            state = read_state(connection)
            if state != self._state:
                self._refresh(connection, state)
            return self._shown.copy(deep=False), self._findings.copy(deep=False)

    def _refresh(self, connection: Connection, state: State) -> None:
        seen, self._state = self._state, None  # an interrupted refresh is followed by a whole one
        if seen and (seen.removed_at, seen.salt) == (state.removed_at, state.salt):
            changed = facts.c.generation > seen.generation
            rows, findings = _read(self._database, connection, [changed])
            _apply_reviews(connection, rows, reviews.c.key.in_(select(facts.c.key).where(changed)))
            self._facts = _with_rows(self._facts, rows)
            self._findings = _with_findings(self._findings, findings, rows["key"].to_numpy())
        else:
            if seen:
                clear_caches(self._database)  # another process has erased calls
            starts = range(0, state.next_key, _KEYS_IN_A_READ)
            ranges = [facts.c.key.between(start, start + _KEYS_IN_A_READ - 1) for start in starts]
            self._facts, self._findings = _read(self._database, connection, ranges)
            _apply_reviews(connection, self._facts, reviews.c.key.is_not(None))
        self._shown = self._facts.drop(columns="rules").assign(stale=_stale(self._facts, state))
        self._state = state


def _read(database: Database, connection: Connection, conditions: list[Any]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The facts and the findings of the calls that meet each condition in turn, in the order of their keys."""
    query = select(
        database.joined_bytes(facts.c.numbers),
        database.joined_bytes(facts.c.findings),
        *(database.json_array(facts.c[name]) for name in ("key", *_NAMES)),
    )
    codes: dict[str, dict[Any, int]] = {name: defaultdict(count().__next__, {None: -1}) for name in _NAMES}
    parts: dict[str, list[NDArray[Any]]] = defaultdict(list)
    layouts = read_layouts(connection) or {LAYOUT_ID: LAYOUT}
    for condition, (number, layout) in product(conditions, layouts.items()):
        numbers, findings, *arrays = connection.execute(query.where(condition, facts.c.layout == number)).one()
        keys, *names = (msgspec.json.decode(array or "[]") for array in arrays)
        rows, found = layout.read(numbers or b"", findings or b"")
        if len(rows) != len(keys):
            raise database.damaged()
        parts["key"].append(np.array(keys, np.int64))
        parts["found"].append(found)
        for name, values in zip(_NAMES, names, strict=True):
            parts[name].append(np.fromiter(map(codes[name].__getitem__, values), np.int32, len(values)))
        for name, _ in LAYOUT.fields:
            parts[name].append(rows[name].copy())

    columns: dict[str, Any] = {name: np.concatenate(parts.pop(name)) for name in list(parts)}
    found = columns.pop("found")
    finding_columns = {
        "key": np.repeat(columns["key"], columns.pop("findings")),
        "kind": _choice(found["kind"].copy(), KINDS),
        "group": found["group"].copy(),
    }
    for name in _NAMES:
        in_use = [value for value in codes[name] if value is not None]
        columns[name] = _choice(columns[name], in_use).reorder_categories(pd.Index(sorted(in_use), dtype="str"))
    for name, choices in CHOICES.items():
        columns[name] = _choice(columns[name], choices)
    columns["started_at"] = pd.DatetimeIndex(columns["started_at"].view("datetime64[us]"), tz="UTC").array
    return _by_key(pd.DataFrame(columns, copy=False)), _by_key(pd.DataFrame(finding_columns, copy=False))


def _choice(codes: NDArray[Any], choices: Any) -> Any:
    return pd.Categorical.from_codes(codes, pd.Index(choices, dtype="str"))


def _by_key(frame: pd.DataFrame) -> pd.DataFrame:
    in_order = frame["key"].is_monotonic_increasing
    return frame if in_order else frame.sort_values("key", kind="stable", ignore_index=True)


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
        rows[name] = _choice(codes, choices)
        rows[f"seen_{name}"] = _choice(spread(np.where(was_graded, seen, -1), -1), choices)
        rows[f"{name}_overridden"] = spread(theirs >= 0)
        overridden |= theirs >= 0
    for kind in _SIGNALS:
        stands, dismissed = rows[f"machine_{kind}"].to_numpy(copy=True), _lists(newest["dismissed"], kind)
        stands[places[dismissed]] = False
        rows[kind] = stands
        overridden |= dismissed
    rows["review"] = _choice(spread(overridden.astype(np.int8), -1), ("agreed", "overridden"))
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
    return np.asarray(column.isin([listed for listed in column.dropna().unique() if name in listed.split()]))


def _with_rows(old: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    """`old` with these rows changed or added. A column that stays the same is not copied."""
    places = np.searchsorted(old["key"].to_numpy(), rows["key"].to_numpy())
    places = places[places < len(old)]  # keys only grow, so the new calls come last
    columns = {}
    for name in old.columns:
        before: Any = old[name].array
        arriving: Any = rows[name].array
        if name in _NAMES:
            in_use = before.categories.union(arriving.categories)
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
        columns[name] = column.cat.remove_unused_categories() if differs and name in _NAMES else column
    return pd.DataFrame(columns, copy=False)


def _with_findings(old: pd.DataFrame, findings: pd.DataFrame, keys: NDArray[np.int64]) -> pd.DataFrame:
    """`old`, with these findings in place of all that it holds for `keys`."""
    outdated = np.isin(old["key"].to_numpy(), keys)
    if old[outdated].reset_index(drop=True).equals(findings):
        return old
    return _by_key(pd.concat([old[~outdated], findings], ignore_index=True))


def _stale(rows: pd.DataFrame, state: State) -> NDArray[np.bool_]:
    settings = state.read_settings()
    campaigns, rules = rows["campaign"].cat, rows["rules"].cat
    # A call without a campaign has the code -1, which picks the last entry.
    due = rules.categories.get_indexer(
        pd.Index([rules_version(settings, name) for name in (*campaigns.categories, None)])
    )
    stale: NDArray[np.bool_] = due.astype(np.int32)[campaigns.codes.to_numpy()] != rules.codes.to_numpy()
    return stale
