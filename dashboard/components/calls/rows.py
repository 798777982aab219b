"""One call as a row of the list: the words that most need a look, and its verdicts."""

from collections.abc import Sequence

from markupsafe import Markup

from auditors import analytics, labels
from auditors.analytics import Order, Selection
from auditors.call import UNSURE_SIDES
from auditors.card import Card
from auditors.labels import LABELS, Label, shortened
from auditors.output.notes import Note, telling_note
from auditors.output.verdicts import customer_is_silent, step_after, verdicts_of
from auditors.store import Review
from dashboard.components.card.highlights import Highlight, highlighted, note_highlights, search_highlights
from dashboard.components.card.speakers import agent_names, with_shown_names
from dashboard.components.clock import moment_text
from dashboard.components.markup import chip, div, dotted, element, strong

_LONGEST_QUOTE = 220  # characters
_LONGEST_CHECK = 30
# Beside a threat, these would read as praise.
_NO_FAULT = [LABELS[name] for name in ("COURTEOUS", "NO_AGENT_REQUESTS", "NO_GRIEVANCE", "unclear")]
_LEAD_IN = 60  # characters before the first marked word


def call_row(
    card: Card, review: Review | None, calls: Selection, said: Markup, *, flags: Sequence[Label], today: bool
) -> Markup:
    """`said` is its quote, and `flags` are shown after the verdicts."""
    agents = agent_names(with_shown_names(card, calls.data.roster))
    details = dotted([card.campaign, ", ".join(agents), moment_text(card.started_at), card.call_id])
    step = div("", strong(step_after(card, review).label.text)) if today else None
    chips = div("chips", *_chips(card, review), *map(chip, flags))
    return div("call-row", div("words", step, said, details), chips)


def quote(card: Card, review: Review | None, calls: Selection, order: Order) -> Markup:
    """The words that put a call on this list. Where several agents spoke, they bear the speaker's name."""
    card, filters = with_shown_names(card, calls.data.roster), calls.filters

    def quoted(turn_index: int, text: str, fired: Sequence[Highlight] = ()) -> Markup:
        turn = card.turns[turn_index]
        name = turn.speaker == "agent" and len(agent_names(card)) > 1 and turn.name
        speaker = element("span", "note", f"{name or labels.SPEAKERS[turn.speaker]}: ")
        return div("excerpt users-text", speaker, _excerpt(text, [*search_highlights(text, filters.words), *fired]))

    if filters.words:
        for turn in card.turns:
            if search_highlights(turn.text, filters.words):
                return quoted(turn.index, turn.text)
    conditions = [name for item in filters.having for name in item.split("|")]
    if any(name.startswith("failed:") for name in conditions):
        conditions.append("failed_check")
    if order == "lowest_weight":
        conditions.append("low_agent_turn")
    if note := telling_note(card, conditions, filters.finding):
        return quoted(note.turn_index, note.sentence, _fired_in_sentence(card, review, note))
    return quoted(0, card.turns[0].text) if card.turns else div("note", "This call holds no words.")


def _excerpt(text: str, marks: Sequence[Highlight]) -> Markup:
    """A long text is cut so that its first mark stays in sight."""
    first = min((mark.start for mark in marks), default=0) if len(text) > _LONGEST_QUOTE else 0
    start = text.rfind(" ", 0, max(first - _LEAD_IN, 0)) + 1
    lead = "…" if start else ""
    shown, moved = shortened(lead + text[start:], _LONGEST_QUOTE), start - len(lead)
    placed = (mark._replace(start=mark.start - moved, end=min(mark.end - moved, len(shown))) for mark in marks)
    return highlighted(shown, [mark for mark in placed if mark.start < mark.end])


def _fired_in_sentence(card: Card, review: Review | None, note: Note) -> list[Highlight]:
    """The marks on an agent's words or a customer's signal, placed within the sentence. A complaint gets none."""
    turn = card.turns[note.turn_index]
    start = turn.text.find(note.sentence)
    is_marked = turn.speaker == "agent" or note.name in verdicts_of(card, review).signals
    marks = note_highlights(turn.text, [note]) if is_marked and start >= 0 else []
    return [mark._replace(start=mark.start - start, end=mark.end - start) for mark in marks if mark.start >= start]


def _conduct_labels(card: Card, verdict: str | None, signals: Sequence[str]) -> list[Label]:
    shown = [LABELS[verdict]] if verdict and verdict != "CIVIL" else []
    shown += [LABELS[kind] for kind in signals]
    failed = [check.name for check in card.conduct.checks if not check.passed]
    shown += [LABELS["failed_check"]._replace(text=f"Failed: {shortened(name, _LONGEST_CHECK)}") for name in failed]
    return shown


def _chips(card: Card, review: Review | None) -> list[Markup]:
    verdict, politeness, apology, signals = verdicts_of(card, review)
    shown = [LABELS[card.not_graded]] if card.not_graded else [LABELS[politeness], LABELS[apology]]
    if card.apology.possible_grievances and apology == "NO_GRIEVANCE" and not review:
        shown[1] = analytics.CONDITIONS["possible_grievance"].label._replace(colour=labels.GREY, symbol="?")
    if conduct := _conduct_labels(card, verdict, signals):
        shown = conduct + [label for label in shown if label not in _NO_FAULT]
    if customer_is_silent(card):
        shown.append(labels.SILENT_CUSTOMER)
    if card.sides in UNSURE_SIDES:
        shown.append(LABELS[card.sides]._replace(colour=labels.GREY))
    if review and review.changes_in(card):
        shown.append(analytics.CONDITIONS["changed_since_review"].label._replace(colour=labels.GREY))
    elif review:
        shown.append(LABELS["overridden" if review.overridden else "agreed"])
    return [chip(label) for label in shown]
