"""Which calls a viewer is looking at, as a value that fits in a URL."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from operator import itemgetter
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlencode
from zoneinfo import ZoneInfo

from auditors.analytics.conditions import CONDITIONS, FACETS, condition_text
from auditors.analytics.days import FIRST_DAY, LAST_DAY, day_text, span_text
from auditors.analytics.dimensions import DIMENSIONS, dimension_text, dimension_title, name_text
from auditors.errors import AuditorsError
from auditors.text.field_names import FIELD, field_key, field_value


@dataclass(frozen=True)
class Filters:
    """A call must pass every field that is set. Among names, any one will do, and "" picks calls with none."""

    campaigns: tuple[str, ...] = ()
    agents: tuple[str, ...] = ()
    versions: tuple[str, ...] = ()
    start: date | None = None
    end: date | None = None  # the whole of this day is kept
    timezone: str = "UTC"
    outcomes: tuple[str, ...] = ()
    having: tuple[str, ...] = ()  # keys of CONDITIONS, all to be met; within "a|b", either
    words: str = ""
    weight_from: float | None = None
    weight_below: float | None = None
    finding: int | None = None  # a group of recurring sentences
    reviewed_rule: str = ""  # reviewed calls on which this rule fired
    fields: tuple[tuple[str, str], ...] = ()  # pairs of a field and a value; {"team": ["Billing"]} is taken too
    scored: str = ""  # a field in which the calls have a number

    def __post_init__(self) -> None:
        object.__setattr__(self, "fields", _pairs(self.fields))
        for name in (*DIMENSIONS.values(), "having"):
            value = getattr(self, name)
            object.__setattr__(self, name, (value,) if isinstance(value, str) else tuple(dict.fromkeys(value)))
        object.__setattr__(self, "words", self.words.strip())
        for name in ("start", "end"):
            if (day := getattr(self, name)) is not None and type(day) is not date:
                raise AuditorsError(f"A filter's {name} is a day, such as datetime.date(2026, 10, 31).")
        if self.start and self.end and self.start > self.end:
            raise AuditorsError(f"The first day, {day_text(self.start)}, is after the last, {day_text(self.end)}.")
        try:
            _timezone(self.timezone)
            for name in self.having:
                _condition(name)
        except ValueError as error:
            raise AuditorsError(str(error)) from None

    def replace(self, **changes: Any) -> "Filters":
        """These filters with some fields set anew."""
        return replace(self, **changes)

    def having_also(self, *conditions: str) -> "Filters":
        """These filters, narrowed to the calls that also meet the conditions."""
        # A choice such as "a|b" says nothing more once "a" is required.
        kept = tuple(item for item in self.having if "|" not in item or set(item.split("|")).isdisjoint(conditions))
        return replace(self, having=kept + conditions)

    def only(self, dimension: str, name: str) -> "Filters":
        """These filters for one campaign, agent, version, outcome or value of a field."""
        return self.picking(dimension, [name])

    def named(self, dimension: str) -> tuple[str, ...]:
        """The names that are picked in a dimension."""
        if dimension in DIMENSIONS:
            return tuple(getattr(self, DIMENSIONS[dimension]))
        return tuple(value for field, value in self.fields if FIELD + field == dimension)

    def picking(self, dimension: str, names: Iterable[str]) -> "Filters":
        """These filters with the picks in a dimension replaced."""
        if dimension in DIMENSIONS:
            return self.replace(**{DIMENSIONS[dimension]: tuple(names)})
        field = dimension.removeprefix(FIELD)
        others = [pair for pair in self.fields if pair[0] != field]
        return self.replace(fields=[*others, *((field, name) for name in names)])

    def picks(self) -> dict[str, tuple[str, ...]]:
        """By dimension, the names that are picked, where any are."""
        dimensions = (*DIMENSIONS, *(FIELD + field for field, _ in self.fields))
        return {dimension: names for dimension in dimensions if (names := self.named(dimension))}

    def scope(self) -> "Filters":
        """Campaigns, agents, versions, fields and dates alone: what remains when a drill-down or search is cleared."""
        names = self.campaigns, self.agents, self.versions
        return Filters(*names, self.start, self.end, self.timezone, fields=self.fields)

    def narrowed(self, drill: str) -> "Filters":
        """The filters of exactly the calls that a table's row counts, given the row's `drill`."""
        values, _ = _parse(parse_qs(drill, keep_blank_values=True))
        having = values.pop("having", ())
        if picked := values.get("fields"):
            values["fields"] = (*(pair for pair in self.fields if pair[0] not in dict(picked)), *picked)
        return self.replace(**values).having_also(*having)

    def chosen(self, facet: str) -> list[str]:
        """The conditions that are picked in one of FACETS."""
        names = [name for item in self.having for name in item.split("|")]
        return [name for name in dict.fromkeys(names) if FACETS[facet].offers(name)]

    def choose(self, facet: str, names: Iterable[str]) -> "Filters":
        """These filters with the picks of one of FACETS replaced."""
        picks = tuple(names)
        if set(picks) == set(self.chosen(facet)):
            return self
        others = tuple(item for item in self.having if not any(map(FACETS[facet].offers, item.split("|"))))
        return replace(self, having=others + (("|".join(picks),) if picks and FACETS[facet].exclusive else picks))

    def to_params(self) -> dict[str, list[str]]:
        """The URL parameters of the fields that are set."""
        changed = {field.name for field in fields(self) if getattr(self, field.name) != field.default}
        return _params({name: getattr(self, name) for name in _FIELDS if name in changed})

    @classmethod
    def from_params(cls, params: Mapping[str, str | Sequence[str]]) -> tuple["Filters", list[str]]:
        """The filters in a URL's parameters, and a sentence on each bad value, which is left out."""
        values, problems = _parse(params)
        return cls(**values), problems

    def restrictions(self) -> list[tuple[str, "Filters"]]:
        """Each restriction in plain words, with the filters that remain without it. The words hold users' text."""
        found = []
        for dimension, names in self.picks().items():
            listed = ", ".join(name_text(dimension, name) for name in names)
            found.append((f"{dimension_title(dimension)}: {listed}", self.picking(dimension, ())))
        if self.scored:
            found.append((f"Has a number for {dimension_text(self.scored)}", replace(self, scored="")))
        if dates := self._dates_text():
            found.append((dates, replace(self, start=None, end=None)))
        for item in self.having:
            found.append((condition_text(item), replace(self, having=tuple(n for n in self.having if n != item))))
        if self.words:
            found.append((f"Words: {self.words}", replace(self, words="")))
        bounds = (("from", self.weight_from), ("under", self.weight_below))
        if weights := [f"{word} {bound:g}" for word, bound in bounds if bound is not None]:
            found.append((f"Weight {' and '.join(weights)}", replace(self, weight_from=None, weight_below=None)))
        if self.finding is not None:
            found.append(("One recurring sentence", replace(self, finding=None)))
        if self.reviewed_rule:
            found.append((f"Reviewed, with rule {self.reviewed_rule}", replace(self, reviewed_rule="")))
        return found

    def describe(self) -> str:
        """All the restrictions on one line."""
        return " · ".join(text for text, _ in self.restrictions()) or "All calls"

    def _dates_text(self) -> str:
        if self.start and self.end:
            return span_text(self.start, self.end)
        if self.start:
            return f"From {day_text(self.start)}"
        return f"Up to {day_text(self.end)}" if self.end else ""


def drill(**values: Any) -> str:
    """A narrowing for `Filters.narrowed`, small enough to ride on each mark of a chart.

    Conditions are added to the viewer's. Any other field replaces theirs, so it must lie within it.
    """
    return urlencode(_params(values), doseq=True)


def drill_into(dimension: str, name: str) -> str:
    """The narrowing to one campaign, agent or other group."""
    if dimension in DIMENSIONS:
        return drill(**{DIMENSIONS[dimension]: name})
    return urlencode(Filters().only(dimension, name).to_params(), doseq=True)


def joined(*drills: str) -> str:
    """Several narrowings as one."""
    return "&".join(filter(None, drills))


def _pairs(given: Mapping[str, Any] | Iterable[tuple[str, Any]]) -> tuple[tuple[str, str], ...]:
    pairs = (
        (field_key(field), field_value(str(value)))
        for field, values in (given.items() if isinstance(given, Mapping) else given)
        for value in (values if isinstance(values, list | tuple | set) else [values])
    )
    return tuple(sorted(dict.fromkeys(pairs), key=itemgetter(0)))


def _pair(text: str) -> tuple[str, str]:
    field, colon, value = text.partition(":")
    if not (field_key(field) and colon):
        raise ValueError(text)
    return field_key(field), value


def _day(text: str) -> date:
    return min(max(date.fromisoformat(text.strip()), FIRST_DAY), LAST_DAY)


def _timezone(text: str) -> str:
    try:
        ZoneInfo(text)
    except (KeyError, ValueError, OSError):
        raise ValueError(f"There is no time zone called {text!r}. Use a name such as Europe/London.") from None
    return text


def _condition(text: str) -> str:
    for name in text.split("|"):
        try:
            CONDITIONS[name]
        except KeyError:
            raise ValueError(f"There is no verdict, strategy or flag called {name!r}.") from None
    return text


def _weight(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(text)
    return min(max(value, 0.0), 2.0)


def _group(text: str) -> int:
    if not 0 <= (value := int(text)) < 2**63:
        raise ValueError(text)
    return value


class _Field(NamedTuple):
    param: str
    parse: Callable[[str], Any]
    expected: str = ""
    many: bool = False
    spell: Callable[[Any], str] = str


_FIELDS = {
    **{field: _Field(dimension, str, many=True) for dimension, field in DIMENSIONS.items()},
    "fields": _Field("field", _pair, "a field and its value, such as team:Billing", many=True, spell=":".join),
    "scored": _Field("scored", field_key),
    "start": _Field("from", _day, "a date such as 2026-10-31"),
    "end": _Field("to", _day, "a date such as 2026-10-31"),
    "timezone": _Field("tz", _timezone, "a time zone such as Europe/London"),
    "having": _Field("having", _condition, "a known verdict, strategy or flag", many=True),
    "words": _Field("words", str),
    "weight_from": _Field("weight_from", _weight, "a number"),
    "weight_below": _Field("weight_below", _weight, "a number"),
    "finding": _Field("finding", _group, "the number of a recurring sentence"),
    "reviewed_rule": _Field("rule", str),
}

# The URL parameters that belong to Filters. Any other is left alone.
PARAMS = tuple(field.param for field in _FIELDS.values())


def _params(values: Mapping[str, Any]) -> dict[str, list[str]]:
    return {
        _FIELDS[name].param: list(map(_FIELDS[name].spell, value if isinstance(value, tuple) else [value]))
        for name, value in values.items()
        if value is not None
    }


def _parse(params: Mapping[str, str | Sequence[str]]) -> tuple[dict[str, Any], list[str]]:
    """The problems never quote a value: a page shows them, and anyone can write a link."""
    values: dict[str, Any] = {}
    problems = []
    for name, field in _FIELDS.items():
        given = params.get(field.param, ())
        for text in [given] if isinstance(given, str) else given:
            try:
                value = field.parse(text)
            except ValueError:
                problems.append(f"The link's “{field.param}” is not {field.expected}, so it was left out.")
            else:
                values[name] = (*values.get(name, ()), value) if field.many else value
    if "start" in values and "end" in values and values["start"] > values["end"]:
        del values["start"], values["end"]
        problems.append("The link's first day is after its last, so both were left out.")
    return values, list(dict.fromkeys(problems))
