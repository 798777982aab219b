"""What is worth a notice: calls that need someone today, real changes for the worse, and the week that has ended."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

import numpy as np

from auditors import analytics, labels
from auditors.analytics import Change, Dataset, Filters, Headline, Selection, name_text
from auditors.analytics.conditions import holds, urgent_for
from auditors.analytics.days import span_text
from auditors.grader.next_step import URGENT
from auditors.labels import counted
from auditors.output.notices.messages import Message, Topic, harmless
from auditors.store import Store
from auditors.store.sent_notices import digest, imported_without_a_past

RECENT = timedelta(days=7)  # older calls are history, which an import brings without a notice
DIGEST_HOUR = 8  # on Monday, by when Sunday's last calls have arrived
_LISTED = 5  # campaigns or changes in one notice


def topics(store: Store, now: datetime, zone: ZoneInfo) -> list[Topic]:
    """All that is news at this moment, the most pressing first, whoever may have had it already."""
    data, now = Dataset(store), now.astimezone(zone)
    recent = data.select(Filters(start=(now - RECENT).date(), end=now.date(), timezone=zone.key))
    found = [_urgent_calls(recent, now)]
    # Calls that wait for a regrade are in no rate, and figures that are sent cannot be put right.
    if not data.select().count("stale"):
        found += [*_worse_changes(recent), *_last_week(data, now, zone)]
    return found


def _urgent_calls(recent: Selection, now: datetime) -> Topic:
    data, facts = recent.data, recent.data.facts
    ageless = imported_without_a_past(data.store.database, now - RECENT, now)
    waiting = holds(facts, "today") & (recent.mask | facts.with_keys(np.array(ageless, np.int64)))
    keys = {f"call {key}": key for key in facts["key"][waiting].tolist()}

    def compose(subjects: set[str]) -> Message:
        return _urgent_message(data.select().where(facts.with_keys(np.array([keys[each] for each in subjects]))))

    return Topic(keys, compose)


def _urgent_message(new: Selection) -> Message:
    counts = {reason: len(new.where(urgent_for(new.data.facts, reason))) for reason in URGENT}
    lines = [f"{labels.text_of(reason)}: {count:,}" for reason, count in counts.items() if count]
    sizes = sorted(new.sizes("campaign").items(), key=lambda item: -item[1])
    places = [f"{harmless(name_text('campaign', name))} ({size:,})" for name, size in sizes]
    lines.append(f"In {', '.join(_first(places))}.")
    today = analytics.today(new.data.select())
    if today.calls > len(new):
        lines.append(f"With earlier ones, {today.calls:,} are waiting.")
    title = f"{counted(len(new), 'new call')} {'needs' if len(new) == 1 else 'need'} someone today"
    return Message(title, lines, _page("calls", having="today"), warning=True)


@dataclass(frozen=True)
class _Changes(Topic):
    """A campaign that slips takes its agents and its version with it, and which of them shows it most varies daily."""

    echoes: dict[str, set[str]]  # for each change's subject, those of the other slices that show it

    def due(self, taken: set[str]) -> set[str]:
        new = [own for own, echoes in self.echoes.items() if taken.isdisjoint({own, f"echo of {own}", *echoes})]
        return {*new, *(f"echo of {echo}" for own in new for echo in self.echoes[own])} - taken


def _worse_changes(recent: Selection) -> list[Topic]:
    """Those that Overview lists, where they go on in recent calls."""
    if recent.span is None:
        return []
    data, filters = recent.data, recent.filters.replace(start=None, end=recent.span[1])
    overview = analytics.overview(data.select(filters))
    if overview.periods is None:
        return []
    periods, subject = overview.periods, partial(_subject, partial(digest, data.store.database))
    worse = {
        subject(change): change
        for change in overview.changes
        if change.worse and (change.by == "all" or change.name in recent.names(change.by))
    }

    def compose(subjects: set[str]) -> Message:
        lines = [_change_line(change) for own, change in worse.items() if own in subjects]
        title = f"{counted(len(lines), 'change')} for the worse"
        return Message(title, [*_first(lines), f"{periods.text}."], _overview_page(periods.now.filters), warning=True)

    echoes = {own: {subject(echo) for echo in change.also if echo.by != "all"} for own, change in worse.items()}
    return [_Changes(worse, compose, echoes)]


def _subject(digested: Callable[[str], str], change: Change) -> str:
    return f"change {digested(f'{change.measure.topic} {change.by} {change.name}')}"


def _change_line(change: Change) -> str:
    return f"{harmless(change.where)}: {change.text} (now {change.now.basis})."


def _last_week(data: Dataset, now: datetime, zone: ZoneInfo) -> list[Topic]:
    day = (now - timedelta(hours=DIGEST_HOUR)).date()
    monday = day - timedelta(days=day.weekday(), weeks=1)
    week = data.select(Filters(start=monday, end=monday + timedelta(days=6), timezone=zone.key))
    return [Topic([f"week {monday}"], lambda _: _digest_message(week, monday))] if len(week) else []


def _digest_message(week: Selection, monday: date) -> Message:
    overview, shown = analytics.overview(week), analytics.shown_measures(week)
    lines = [f"{analytics.summary(week).text}.", f"{analytics.today(week).text}."]
    lines += [
        _headline_line(headline)
        for name, headline in overview.headlines.items()
        if name in shown and headline.measure.is_rate
        if name == "bald" or headline.now.count or (headline.before and headline.before.count)
    ]
    if worse := [f"Worse: {_change_line(change)}" for change in overview.changes if change.worse]:
        lines += _first(worse)
    elif overview.comparisons:
        lines.append("No change for the worse stands out from chance.")
    title = f"The week of {span_text(monday, monday + timedelta(days=6))}"
    return Message(title, lines, _overview_page(week.filters))


def _headline_line(headline: Headline) -> str:
    line = f"{headline.measure.label}: {headline.now.text} ({headline.now.basis})"
    return f"{line}, from {headline.before.text}." if headline.before and headline.difference_text else f"{line}."


def _first(items: Collection[str]) -> list[str]:
    more = len(items) - _LISTED
    return [*list(items)[:_LISTED], f"and {more:,} more"] if more > 0 else list(items)


def _overview_page(period: Filters) -> str:
    return _page("", **period.to_params() | {"tz": period.timezone})


def _page(name: str, **params: object) -> str:
    return f"{name}?{urlencode(params, doseq=True)}"
