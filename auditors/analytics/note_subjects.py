"""Which coaching notes bear on some calls, and where they fall on a trend."""

from datetime import date

from auditors.analytics.dataset import Dataset, Selection
from auditors.analytics.days import GRAINS, day_text
from auditors.analytics.dimensions import DIMENSIONS, dimension_title
from auditors.analytics.filters import Filters
from auditors.analytics.groups import Groups
from auditors.store.coaching_notes import CoachingNote

_MOST_QUOTED = 3


def name_in(data: Dataset, note: CoachingNote) -> str:
    """The name that the note's agent, campaign or team goes by today."""
    return data.agent_name(note.name) if note.dimension == "agent" else note.name


def subject_of(data: Dataset, note: CoachingNote) -> str:
    """As in Agent Nora. It holds users' text."""
    return "All calls" if note.dimension == "all" else f"{dimension_title(note.dimension)} {name_in(data, note)}"


def calls_of(data: Dataset, note: CoachingNote) -> Filters:
    """The filters of the calls that a note is about, on any day."""
    filters = Filters(timezone=note.timezone)
    return filters if note.dimension == "all" else filters.only(note.dimension, name_in(data, note))


def is_known(data: Dataset, dimension: str) -> bool:
    """Whether calls still have this dimension. A note can outlive the last call that had its field."""
    return dimension in (*DIMENSIONS, *data.facts.fields)


def notes_on(calls: Selection, *, on_agents: bool = True) -> list[CoachingNote]:
    """The notes on all calls, and on each agent, campaign or team that has some of these. Newest first."""
    data = calls.data
    notes = [note for note in data.notes if on_agents or note.dimension != "agent"]
    present = {by: calls.sizes(by) for by in {note.dimension for note in notes} if is_known(data, by)}
    return [n for n in notes if n.dimension == "all" or name_in(data, n) in present.get(n.dimension, ())]


def marks_on(calls: Selection, groups: Groups) -> dict[str, str]:
    """By the label of each period that has notes, what they say. It holds users' text."""
    if groups.by not in GRAINS:
        return {}
    # On a whole floor's trend, the notes on single agents would mark every week.
    if not (notes := notes_on(calls, on_agents=bool(calls.filters.agents))):
        return {}
    marks = {}
    for label, drill in {group.label: group.drill for group in groups.shown}.items():
        days = Filters().narrowed(drill)
        if inside := [note for note in notes if (days.start or date.min) <= note.day <= (days.end or date.max)]:
            said = [f"{day_text(n.day)}, {subject_of(calls.data, n)}: {n.text}" for n in inside[:_MOST_QUOTED]]
            more = [f"{len(inside) - len(said)} more on Team"] if len(inside) > len(said) else []
            marks[label] = " · ".join(said + more)
    return marks
