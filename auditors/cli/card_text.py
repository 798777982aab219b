"""A card as text for a terminal: the next step, the verdicts, then the conversation with its findings."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import click

from auditors import labels
from auditors.call import UNSURE_SIDES
from auditors.card import Card, Misconduct, Signal
from auditors.grader.next_step import next_step
from auditors.labels import LABELS, Label, request_tally, shortened, text_of
from auditors.output.notes import Note, masked_notes, notes_of, reasons
from auditors.output.verdicts import customer_is_silent, verdicts_of
from auditors.text.printable import one_line

_MARGIN = 13  # the width of the column that names a verdict or a speaker
_NARROWEST = 40
_LONGEST_QUOTE = 160  # characters
_TERMINAL_COLOURS = {
    labels.VERMILION: "red",
    labels.AMBER: "yellow",
    labels.PINK: "magenta",
    labels.BLUE: "bright_blue",
    labels.GREEN: "green",
}
# Notes so common that they get one line, of their telling words alone.
_ROUTINE = ("SOFTENED", "INSTRUCTION", "low_weight")


def card_text(card: Card, *, width: int, colour: bool) -> bytes:
    """The card in UTF-8, wrapped to `width`."""
    page = _Page(max(width, _NARROWEST), colour)
    page.rule("━")
    page.add("Call", card.call_id, bold=True)
    page.add("", " · ".join(_details(card)), dim=True)
    if card.sides in UNSURE_SIDES:
        page.add("Sides", f"{LABELS[card.sides].meaning} --swap-sides exchanges them.", fg="yellow")
    if card.post_summary:
        page.add("Summary", card.post_summary)
    page.rule("─")
    if not card.not_graded or card.conduct.signals:
        _add_next_step(page, card)
    if card.not_graded:
        page.add("Not graded", f"{text_of(card.not_graded)}. {LABELS[card.not_graded].meaning}", bold=True)
    _add_conduct(page, card)
    if not card.not_graded:
        _add_verdicts(page, card)
    if card.turns:
        page.rule("─")
    notes = defaultdict(list)
    for note in notes_of(card):
        notes[note.turn_index].append(note)
    masked = masked_notes(card)
    for turn in card.turns:
        page.add(f"{turn.index:>3} {labels.SPEAKERS[turn.speaker]}", turn.text)
        page.add("", masked.get(turn.index, ""), indent=2, dim=True)
        for note in notes[turn.index]:
            _add_note(page, card, note)
    page.rule("─")
    page.add("", card.politeness.disclaimer, dim=True)
    page.add("", "Where the company is not at fault, no apology may be right.", dim=True)
    page.add("", "A signal can be missed: this is no safety net for people at risk.", dim=True)
    page.add("", labels.MASKING_NOTICE, dim=True)
    return "\n".join([*page.lines, "", ""]).encode()


class _Page:
    def __init__(self, width: int, colour: bool) -> None:
        self.lines: list[str] = []
        self._width = width
        self._colour = colour

    def rule(self, stroke: str) -> None:
        self.lines.append(self._styled(stroke * self._width, dim=True))

    def add(self, heading: str, text: str, indent: int = 0, **style: Any) -> None:
        first, later = " " * indent, " " * (indent + 2 if indent else 0)
        lines = textwrap.TextWrapper(self._width - _MARGIN, first, later, break_on_hyphens=False).wrap(one_line(text))
        if heading and not lines:
            lines = [""]
        for line in lines:
            self.lines.append(self._styled(heading.ljust(_MARGIN), bold=True) + self._styled(line, **style))
            heading = ""

    def _styled(self, text: str, **style: Any) -> str:
        chosen = {name: value for name, value in style.items() if value}
        return click.style(text, **chosen) if self._colour and chosen else text


def _colour(label: Label) -> str | None:
    return _TERMINAL_COLOURS.get(label.colour)


def _details(card: Card) -> Iterator[str]:
    if card.campaign:
        yield card.campaign
    if card.started_at:
        yield f"{card.started_at:%Y-%m-%d %H:%M} UTC"
    if card.duration_seconds is not None:
        yield f"{card.duration_seconds:.0f} s"
    named = {"agent": card.agent, "version": card.version, "outcome": card.outcome, "from": card.source}
    yield from (f"{name} {value}" for name, value in named.items() if value)


def _add_verdict(page: _Page, heading: str, name: str, code: str | None) -> None:
    text = f"{LABELS[name].symbol} {text_of(name)}" + (f" ({code})" if code else "")
    page.add(heading, text, fg=_colour(LABELS[name]), bold=True)


def _add_next_step(page: _Page, card: Card) -> None:
    for place, reason in enumerate(next_step(card).reasons):
        step = labels.NEXT_STEPS[reason]
        page.add("" if place else "Next", f"{step.text}.", fg=_colour(step), bold=not place)


def _add_conduct(page: _Page, card: Card) -> None:
    def quote(heading: str, found: Misconduct | Signal) -> None:
        label = LABELS[found.kind]
        said = f"{label.symbol} {label.text}, turn {found.turn_index}: “{shortened(found.sentence, _LONGEST_QUOTE)}”"
        page.add(heading, said, fg=_colour(label))

    conduct = card.conduct
    if conduct.verdict:
        _add_verdict(page, "Conduct", conduct.verdict, conduct.verdict)
    for found in conduct.findings:
        quote("", found)
    for place, signal in enumerate(conduct.signals):
        quote("" if place else "Signals", signal)
    for place, check in enumerate(conduct.checks):
        label = LABELS["passed_check" if check.passed else "failed_check"]
        page.add("" if place else "Checks", f"{label.symbol} {label.text}: {check.name}", fg=_colour(label))


def _add_verdicts(page: _Page, card: Card) -> None:
    politeness, apology, weight = card.politeness, card.apology, card.weight
    _add_verdict(page, "Politeness", politeness.verdict, politeness.verdict)
    if politeness.counts.requests:
        tally = request_tally([request.grade for request in politeness.requests])
        page.add("", f"{tally}.")

    _add_verdict(page, "Apology", verdicts_of(card).apology, apology.verdict)
    if customer_is_silent(card):
        page.add("", f"{labels.SILENT_CUSTOMER.text}. {labels.SILENT_CUSTOMER.meaning}")
    if apology.apology_detected:
        present = apology.components_present
        boxes = [f"{'✓' if name in present else '✗'} {label.text}" for name, label in labels.COMPONENTS.items()]
        page.add("", " · ".join(boxes[:3]))
        page.add("", " · ".join(boxes[3:]))
    if apology.episodes:
        page.add("", apology.recommended_action.guidance)

    if weight.score is not None:
        page.add("Weight", f"{weight.score:.2f} (neutral is {weight.neutral:.2f}, profile {weight.profile})")


def _add_note(page: _Page, card: Card, note: Note) -> None:
    label, found = note.label, reasons(card, note)
    routine = note.name in _ROUTINE
    quoted = ", ".join(reason.words for reason in found) if routine else note.sentence and f"“{note.sentence}”"
    said = "asked as a question" if quoted == "“?”" else " ".join(filter(None, [quoted, note.remark]))
    page.add("", f"{label.symbol} {label.text}{': ' if said else ''}{said}", indent=2, fg=_colour(label))
    if not routine:
        for reason in found:
            page.add("", f"· {reason.words}: {reason.why}", indent=4, dim=True)
