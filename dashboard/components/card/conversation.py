"""A call's turns, with the words that fired marked in place and the reasons beneath them."""

from collections import defaultdict

import streamlit as st
from markupsafe import Markup

from auditors.card import Card, CardTurn
from auditors.coaching.rewrite import rewrite_request
from auditors.grader import Grader
from auditors.labels import SPEAKERS, offset_text
from auditors.output.notes import Note, masked_notes, notes_of, reasons, weight_notes
from auditors.output.verdicts import is_overruled
from auditors.store import Review
from dashboard.components.card.highlights import (
    Highlight,
    highlighted,
    masked_highlights,
    note_highlights,
    search_highlights,
)
from dashboard.components.markup import chip, div, element, strong, tinted
from dashboard.components.rule_names import rule_text

_TURNS_ON_A_PAGE = 200
_ALL, _FINDINGS, _WEIGHTS = "All turns", "Findings only", "With weights"


def conversation_panel(card: Card, grader: Grader, key: str, words: str = "", review: Review | None = None) -> None:
    """The whole conversation. Any `words` that were searched for are marked too."""
    with st.card("Conversation", height="content", key=f"conversation_{key}") as panel:
        shown = _ALL
        if not card.not_graded:
            shown = st.session_state.get("turns_shown", _ALL)
            panel.header_extras.menu_button(
                shown,
                [_ALL, _FINDINGS, _WEIGHTS],
                key=f"show_turns_{key}",
                on_click=lambda: st.session_state.update(turns_shown=st.session_state[f"show_turns_{key}"]),
                type="tertiary",
            )
        notes: dict[int, list[Note]] = defaultdict(list)
        overruled: dict[int, list[Note]] = defaultdict(list)
        for note in notes_of(card) + (weight_notes(card) if shown == _WEIGHTS else []):
            (overruled if is_overruled(note, card, review) else notes)[note.turn_index].append(note)
        turns = [turn for turn in card.turns if shown != _FINDINGS or turn.index in notes or turn.index in overruled]
        if not turns:
            st.caption("No turn has a finding." if card.turns else "This call holds no words.")
            return
        page = _one_page(turns, key)
        rewrites = _rewrites(card, grader, range(page[0].index, page[-1].index + 1))
        masked, hidden = masked_notes(card), masked_highlights(card.masked)
        drawn = []
        for turn in page:
            marks = [*search_highlights(turn.text, words), *hidden[turn.index]]
            asides = [masked.get(turn.index), _overruled_text(overruled[turn.index])]
            drawn.append(_turn(card, turn, notes[turn.index], rewrites, marks, asides))
        st.html(div("conversation", *drawn))


def _one_page(turns: list[CardTurn], key: str) -> list[CardTurn]:
    starts = range(0, len(turns), _TURNS_ON_A_PAGE)
    if len(starts) == 1:
        return turns
    st.caption(f"A long call: {_TURNS_ON_A_PAGE} turns on a page.")
    start = starts[st.pagination(len(starts), key=f"turn_page_{key}_{len(starts)}") - 1]
    return turns[start : start + _TURNS_ON_A_PAGE]


def _rewrites(card: Card, grader: Grader, turns: range) -> dict[str, str]:
    forbidden = {said.sentence for said in card.conduct.forbidden}
    orders = {
        request.sentence: request
        for request in card.politeness.requests
        if request.grade == "BALD" and request.turn_index in turns and request.sentence not in forbidden
    }
    return {
        said: better for said, order in orders.items() if (better := rewrite_request(order, card.politeness, grader))
    }


def _turn(
    card: Card,
    turn: CardTurn,
    notes: list[Note],
    rewrites: dict[str, str],
    marks: list[Highlight],
    asides: list[str | None],
) -> Markup:
    speech = highlighted(turn.text, marks + note_highlights(turn.text, notes))
    distinct_notes = dict.fromkeys(_note(card, note, rewrites) for note in notes)  # two questions need one reason
    return div(
        f"turn {turn.speaker}",
        _speaker(turn),
        div(
            "said", div("speech users-text", speech), *(div("aside", text) for text in asides if text), *distinct_notes
        ),
    )


def _speaker(turn: CardTurn) -> Markup:
    side = SPEAKERS[turn.speaker]
    name = turn.name if turn.name and turn.name.casefold() != side.casefold() else None
    return div(
        "speaker",
        div("", side, element("span", "number", str(turn.index), title="Turn number")),
        name and element("bdi", "name users-text", name),
        turn.at_seconds is not None and div("time", offset_text(turn.at_seconds), title="Time into the call"),
    )


def _overruled_text(notes: list[Note]) -> str | None:
    said = dict.fromkeys(f"“{note.label.text}”" for note in notes if note.sentence)
    return f"Overruled by a reviewer: {', '.join(said)}" if said else None


def _note(card: Card, note: Note, rewrites: dict[str, str]) -> Markup:
    because = [
        element(
            "span", "reason", element("bdi", "", reason.words), " · ", reason.why, " ", title=rule_text(reason.rule)
        )
        for reason in reasons(card, note)
    ]
    better = rewrites.get(note.sentence) if note.name == "BALD" else None
    return div(
        f"finding users-text {'listed' if len(because) > 1 or note.remark else ''}",
        chip(note.label, classes="bare"),
        note.remark and element("span", "remark", note.remark),
        *because,
        better and div("better", strong("Say instead: "), better),
        style=tinted(note.label),
    )
