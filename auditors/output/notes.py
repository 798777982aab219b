"""A card's findings as notes in the margin of its conversation, each with the words that fired and why."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from auditors import labels
from auditors.card import Card, Episode, Mark, Request
from auditors.coaching.findings import findings_of
from auditors.labels import LABELS, Label, shortened
from auditors.rules import WHY

LONGEST_PHRASE = 48  # characters; a longer mark is a whole passage, whose first words are enough to find it by
_CONDESCENSION = Label("May sound condescending", "It changes no verdict.", labels.AMBER, "◆")
_COMPLAINT = Label("Complaint", "", labels.AMBER, "!")
_POSSIBLE_COMPLAINT = Label("Possible complaint", "It enters no verdict or rate.", labels.GREY, "?")
_SEQUEL = Label("The apology goes on", "It counts toward the verdict above.", labels.BLUE, "+")
_LONE_REPAIR = Label("Repair without apology", "It helps, but changes no verdict.", labels.BLUE, "+")
_FAULTS = (
    "at_risk",
    "threat",
    "insult",
    "legal",
    "do_not_call",
    "failed_check",
    "blame",
    "dismissal",
    "NON_APOLOGY",
    "GRIEVANCE_UNADDRESSED",
    "BALD",
    "PARTIAL_APOLOGY",
    "condescension",
    "possible_grievance",
)
_APOLOGIES = ["EFFECTIVE_APOLOGY", "PARTIAL_APOLOGY"]
# The notes that bear on a condition, where they go by another name.
_NOTES_ON = {
    **{name: ["BALD"] for name in ("bald", "MIXED", "BALD_REQUESTS_DETECTED")},
    **dict.fromkeys(labels.TYPOLOGIES, _APOLOGIES),
    "ABUSIVE": ["threat", "insult"],
    "RUDE": ["blame", "dismissal"],
    "COURTEOUS": ["SOFTENED", "INSTRUCTION"],
    "direct": ["DIRECT"],
    "instruction": ["INSTRUCTION"],
}


class Note(NamedTuple):
    name: str  # a kind of misconduct or signal, a request's grade, an episode's verdict, or the name of a flag
    label: Label
    turn_index: int
    sentence: str  # what was said; empty if the note only adds to another
    remark: str
    marks: Sequence[Mark]  # all in this turn


class Reason(NamedTuple):
    rule: str
    words: str  # in quotation marks
    why: str


def notes_of(card: Card) -> list[Note]:
    """Every finding, in the order of the turns. Within a turn, misconduct and signals come first."""
    notes = [*conduct_notes(card), *_politeness_notes(card), *_apology_notes(card), *_low_weight_notes(card)]
    joined = (note._replace(marks=_joined(card, note.marks)) for note in notes)
    return sorted(joined, key=lambda note: note.turn_index)


def conduct_notes(card: Card) -> Iterator[Note]:
    """Misconduct, then signals, then the words on which the team's checks passed or failed."""
    conduct = card.conduct
    for found in conduct.findings:
        yield Note(found.kind, LABELS[found.kind], found.turn_index, found.sentence, "Never say this.", found.marks)
    for signal in conduct.signals:
        yield Note(signal.kind, LABELS[signal.kind], signal.turn_index, signal.sentence, "", signal.marks)
    for check in conduct.checks:
        name = "passed_check" if check.passed else "failed_check"
        for said in check.evidence:
            yield Note(name, LABELS[name], said.turn_index, said.sentence, f"The check is “{check.name}”.", said.marks)


def weight_notes(card: Card) -> list[Note]:
    """The weight of each turn that has a marker and is not flagged. `notes_of` has those that are."""
    return [
        Note("weight", Label(f"Weight {turn.score:.2f}", "", labels.GREY), turn.turn_index, "", "", turn.marks)
        for turn in card.weight.turns
        if turn.marks and not turn.flagged
    ]


def masked_notes(card: Card) -> dict[int, str]:
    """By turn, which kinds are hidden in it, as in "Masked: card number, expiry date"."""
    kinds: dict[int, dict[str, None]] = defaultdict(dict)
    for masked in card.masked:
        kinds[masked.turn_index][labels.MASKED_KINDS[masked.kind]] = None
    return {turn: f"Masked: {', '.join(names)}" for turn, names in kinds.items()}


def telling_note(card: Card, conditions: Collection[str] = (), group: int | None = None) -> Note | None:
    """The finding to quote for a call: the one that it was listed for, else its worst fault.

    `conditions` are the names in a filter's `having`, and `group` is its recurring sentence.
    """
    recurring = {finding.sentence for finding in findings_of(card) if finding.group == group}
    topics = {note_name for name in conditions for note_name in _NOTES_ON.get(name, [name])}
    rules = {f"{family}.{name.lower()}" for name in conditions for family in ("strategy", "component")}

    def listed_for(note: Note) -> bool:
        side = card.turns[note.turn_index].speaker
        name = f"low_{side}_turn" if note.name == "low_weight" else note.name
        return note.sentence in recurring or name in topics or any(mark.rule in rules for mark in note.marks)

    def rank(note: Note) -> tuple[bool, int]:
        return not listed_for(note), _FAULTS.index(note.name) if note.name in _FAULTS else len(_FAULTS)

    return min((note for note in notes_of(card) if note.sentence), key=rank, default=None)


def reasons(card: Card, note: Note) -> list[Reason]:
    """One reason for each rule behind the note."""
    text = card.turns[note.turn_index].text
    words: dict[str, dict[str, None]] = defaultdict(dict)
    for mark in note.marks:
        words[mark.rule][f"“{shortened(text[mark.start : mark.end], LONGEST_PHRASE)}”"] = None
    return [Reason(rule, ", ".join(quoted), WHY[rule]) for rule, quoted in words.items()]


def _joined(card: Card, marks: Sequence[Mark]) -> list[Mark]:
    """The marks in reading order, with neighbouring words of one rule as one phrase."""
    joined: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: mark.start):
        last = joined[-1] if joined else None
        if last and last.rule == mark.rule and not card.turns[mark.turn_index].text[last.end : mark.start].strip():
            joined[-1] = Mark(mark.rule, mark.turn_index, last.start, max(last.end, mark.end))
        else:
            joined.append(mark)
    return joined


def _politeness_notes(card: Card) -> Iterator[Note]:
    for request in card.politeness.requests:
        grade = request.grade
        yield Note(grade, LABELS[grade], request.turn_index, request.sentence, "", _telling(request))
    for advisory in card.politeness.advisories:
        index = advisory.turn_index
        marks = [Mark(advisory.rule, index, advisory.start, advisory.end)]
        said = card.turns[index].text
        yield Note("condescension", _CONDESCENSION, index, said, _CONDESCENSION.meaning, marks)


def _telling(request: Request) -> Sequence[Mark]:
    """What softens a request says more than what makes it one."""
    return [mark for mark in request.marks if mark.rule.startswith("strategy.")] or request.marks


def _apology_notes(card: Card) -> Iterator[Note]:
    complaints = {grievance.turn_index: grievance.sentence for grievance in card.apology.grievances}
    for grievance in card.apology.grievances:
        name, label = ("complaint", _COMPLAINT) if grievance.confident else ("possible_grievance", _POSSIBLE_COMPLAINT)
        yield Note(name, label, grievance.turn_index, grievance.sentence, label.meaning, grievance.marks)
    for episode in card.apology.counted_episodes:
        yield from _episode_notes(episode, complaints)


def _episode_notes(episode: Episode, complaints: dict[int, str]) -> Iterator[Note]:
    name = labels.apology_name(episode.verdict, episode.no_chance_to_reply)
    label = LABELS[name]
    index = episode.grievance_turn_indexes[-1] if episode.apology_turn_index is None else episode.apology_turn_index
    marks: dict[int, list[Mark]] = defaultdict(list)
    for mark in episode.marks:
        marks[mark.turn_index].append(mark)
    remark = label.meaning + (f" Its type is {labels.text_of(episode.typology).lower()}." if episode.typology else "")
    yield Note(
        name,
        label,
        index,
        episode.apology_evidence or complaints[episode.grievance_turn_indexes[0]],
        remark,
        marks.pop(index, []),
    )
    sequel = _LONE_REPAIR if episode.repair_without_apology else _SEQUEL
    for later, its_marks in marks.items():
        yield Note(name, sequel, later, "", "", its_marks)


def _low_weight_notes(card: Card) -> Iterator[Note]:
    explained = {(mark.turn_index, mark.start) for request in card.politeness.requests for mark in request.marks}
    for turn in card.weight.turns:
        if turn.flagged:
            marks = [mark for mark in turn.marks if (mark.turn_index, mark.start) not in explained]
            label = Label(f"Low weight, {turn.score:.2f}", "", labels.GREY, "↓")
            yield Note("low_weight", label, turn.turn_index, card.turns[turn.turn_index].text, "", marks)
