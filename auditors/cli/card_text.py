"""A card as text for a terminal: the verdicts, then the conversation with the words behind each grade."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import click

from auditors import labels
from auditors.card import Card, Mark
from auditors.labels import LABELS, apology_name, counted, plain
from auditors.printable import one_line
from auditors.rules import RULES

_MARGIN = 13  # the width of the column that names a verdict or a speaker
_NARROWEST = 40
_TERMINAL_COLOURS = {
    labels.VERMILION: "red",
    labels.AMBER: "yellow",
    labels.PINK: "magenta",
    labels.BLUE: "bright_blue",
    labels.GREEN: "green",
}

_Note = tuple[str, str | None]  # the text, and the name of the label that colours it


def card_text(card: Card, *, width: int, colour: bool) -> bytes:
    """The card in UTF-8, wrapped to `width`."""
    page = _Page(max(width, _NARROWEST), colour)
    page.rule("━")
    page.add("Call", card.call_id, bold=True)
    page.add("", " · ".join(_details(card)), dim=True)
    if card.sides in ("guessed", "doubted"):
        page.add("Sides", f"{LABELS[card.sides].meaning} --swap-sides exchanges them.", fg="yellow")
    if card.post_summary:
        page.add("Summary", card.post_summary)
    page.rule("─")
    if card.not_graded:
        page.add("Not graded", f"{plain(card.not_graded)}. {LABELS[card.not_graded].meaning}", bold=True)
    else:
        _add_verdicts(page, card)
    if card.turns:
        page.rule("─")
    notes = _notes_by_turn(card)
    for turn in card.turns:
        page.add(f"{turn.index:>3} {turn.speaker.title()}", turn.text)
        for note, name in notes[turn.index]:
            page.add("", note, indent=2 if name else 4, fg=_colour(name), dim=name is None)
    page.rule("─")
    page.add("", card.politeness.disclaimer, dim=True)
    page.add("", "Where the company is not at fault, no apology may be right.", dim=True)
    page.add("", "Long numbers and e-mail addresses are masked; names and addresses stay.", dim=True)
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
        for line in lines or [""] * bool(heading):
            self.lines.append(self._styled(heading.ljust(_MARGIN), bold=True) + self._styled(line, **style))
            heading = ""

    def _styled(self, text: str, **style: Any) -> str:
        chosen = {name: value for name, value in style.items() if value}
        return click.style(text, **chosen) if self._colour and chosen else text


def _colour(name: str | None) -> str | None:
    return _TERMINAL_COLOURS.get(LABELS[name].colour) if name else None


def _details(card: Card) -> Iterator[str]:
    if card.campaign:
        yield card.campaign
    if card.started_at:
        yield f"{card.started_at:%Y-%m-%d %H:%M} UTC"
    if card.duration_seconds is not None:
        yield f"{card.duration_seconds:.0f} s"
    named = {"agent": card.agent, "version": card.version, "outcome": card.outcome, "from": card.source}
    yield from (f"{name} {value}" for name, value in named.items() if value)


def _add_verdicts(page: _Page, card: Card) -> None:
    def verdict(heading: str, name: str, code: str | None) -> None:
        text = f"{LABELS[name].symbol} {plain(name)}" + (f" ({code})" if code else "")
        page.add(heading, text, fg=_colour(name), bold=True)

    politeness, apology, weight = card.politeness, card.apology, card.weight
    verdict("Politeness", politeness.verdict, politeness.verdict)
    if politeness.counts.requests:
        tally = f"{counted(politeness.counts.bald, 'bare order')} in {counted(politeness.counts.requests, 'request')}"
        page.add("", f"{tally}. {politeness.next_step}")

    no_chance = bool(apology.episodes) and apology.episodes[0].no_chance_to_reply
    verdict("Apology", apology_name(apology.verdict, no_chance), apology.verdict)
    if apology.apology_detected:
        ticks = ("✓" if name in apology.components_present else "✗" for name in labels.COMPONENTS)
        boxes = (f"{tick} {label.text}" for tick, label in zip(ticks, labels.COMPONENTS.values(), strict=True))
        for row in zip(*[boxes] * 3, strict=True):
            page.add("", " · ".join(row))
    if apology.episodes:
        page.add("", apology.recommended_action.guidance)

    if weight.score is not None:
        page.add("Weight", f"{weight.score:.2f} (neutral is {weight.neutral:.2f}, profile {weight.profile})")


def _notes_by_turn(card: Card) -> dict[int, list[_Note]]:
    notes: dict[int, list[_Note]] = defaultdict(list)

    def finding(turn_index: int, name: str, text: str, title: str | None = None) -> None:
        notes[turn_index].append((f"{LABELS[name].symbol} {title or plain(name)}: {text}", name))

    def explain(marks: Iterable[Mark]) -> None:
        for (turn_index, rule), same_rule in groupby(marks, lambda mark: (mark.turn_index, mark.rule)):
            notes[turn_index].append((f"· {_quoted(card, same_rule)}: {RULES[rule].why}", None))

    for request in card.politeness.requests:
        softeners = _quoted(card, (mark for mark in request.marks if mark.rule.startswith("strategy.")))
        if request.grade == "SOFTENED":
            finding(request.turn_index, request.grade, softeners or f"asked as a {plain(request.form).lower()}")
        else:
            finding(request.turn_index, request.grade, f"“{request.sentence}”")
            explain(request.marks)
    for advisory in card.politeness.advisories:
        finding(
            advisory.turn_index, "MIXED", f"“{advisory.term}”. {RULES[advisory.rule].why}", "May sound condescending"
        )
    for grievance in card.apology.grievances:
        name, title = ("MIXED", "Complaint") if grievance.confident else ("DIRECT", "Possible complaint, not counted")
        finding(grievance.turn_index, name, f"“{grievance.sentence}”", title)
        explain(grievance.marks)
    for episode in card.apology.episodes:
        name = apology_name(episode.verdict, episode.no_chance_to_reply)
        turn_index = episode.apology_turn_index
        title = plain(name) + (f", {plain(episode.typology).lower()}" if episode.typology else "")
        meaning = LABELS[name].meaning + (" A repair was offered." if episode.repair_without_apology else "")
        finding(episode.grievance_turn_indexes[-1] if turn_index is None else turn_index, name, meaning, title)
        explain(episode.marks)
    for turn in card.weight.turns:
        if turn.flagged:
            blunt = _quoted(card, (mark for mark in turn.marks if mark.rule.startswith("weight.directive.")))
            notes[turn.turn_index].append((f"↓ Low weight, {turn.score:.2f}{': ' if blunt else ''}{blunt}", "DIRECT"))
    return notes


def _quoted(card: Card, marks: Iterable[Mark]) -> str:
    words = dict.fromkeys(card.turns[mark.turn_index].text[mark.start : mark.end] for mark in marks)
    return ", ".join(f"“{text}”" for text in words)
