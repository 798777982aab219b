"""One call's card: who and when, what to do next, the verdicts, and the conversation behind them."""

import re
from collections.abc import Callable
from typing import Any

import streamlit as st
from markupsafe import Markup

from auditors.analytics.dimensions import dimension_title
from auditors.call import UNSURE_SIDES
from auditors.card import Card
from auditors.coaching.fixes import apology_fixes_for
from auditors.grader import Grader
from auditors.labels import LABELS, MASKING_NOTICE
from auditors.output.verdicts import verdicts_of
from auditors.store import Review
from dashboard.components.card.conversation import conversation_panel
from dashboard.components.card.fixes import better_apology_panel
from dashboard.components.card.lead import lead_panel
from dashboard.components.card.speakers import agent_names
from dashboard.components.card.verdicts import verdict_panels
from dashboard.components.clock import moment_text
from dashboard.components.errors import boundary
from dashboard.components.markup import div, dotted, element, note

# The host is plain to see: no user name before it, and no backslash that a browser would read as a slash.
_SAFE_LINK = re.compile(r"https://([\w.-]+)(?::\d+)?(?:[/?#]\S*)?", re.IGNORECASE | re.ASCII)
_LIMITS = (
    "Where the company is not at fault, no apology may be right. "
    "A signal can be missed: this is no safety net for people at risk."
)


def show_card(
    card: Card,
    grader: Grader,
    *,
    key: str,
    on_swap: Callable[[], object] | None = None,
    review: Review | None = None,
    words: str = "",
    aside: Callable[[], None] | None = None,
) -> None:
    """Draw a card. `on_swap` answers its button to swap sides, and `aside` draws beside the conversation."""
    _heading(card, key, on_swap)
    lead_panel(card, review)
    verdict_panels(card, review)
    conversation_and_fix(card, grader, key, words, aside, review)
    disclaimer(card)


def conversation_and_fix(
    card: Card,
    grader: Grader,
    key: str,
    words: str = "",
    aside: Callable[[], None] | None = None,
    review: Review | None = None,
) -> None:
    """The conversation, and beside it how a weak apology should have gone."""
    overruled = verdicts_of(card, review).apology != verdicts_of(card).apology
    fix = None if overruled else next(iter(apology_fixes_for(card, grader.settings)), None)
    if not fix and not aside:
        conversation_panel(card, grader, key, words, review)
        return
    main, side = st.container(key=f"beside_{key}").columns([2, 1])
    with main:
        conversation_panel(card, grader, key, words, review)
    with side:
        if aside:
            aside()
        if fix:
            better_apology_panel(fix)


def disclaimer(card: Card) -> None:
    st.caption(f"{card.politeness.disclaimer} {_LIMITS} {MASKING_NOTICE}")


def _heading(card: Card, key: str, on_swap: Callable[[], object] | None) -> None:
    agents = agent_names(card)
    named = {
        "Agents" if len(agents) > 1 else "Agent": ", ".join(agents),
        "Version": card.version,
        "Outcome": card.outcome,
        "From": card.source,
    }
    details = [card.campaign, moment_text(card.started_at), _duration_text(card)]
    details += [f"{name}: {value}" for name, value in named.items() if value]
    summary = card.post_summary and note(f"Summary: {card.post_summary}")
    unsure = card.sides in UNSURE_SIDES
    with st.container(horizontal=True, vertical_alignment="top", key=f"card_heading_{key}"):
        title = element("h2", "call-id users-text", card.call_id)
        fields = card.fields and dotted(f"{dimension_title(name)}: {value}" for name, value in card.fields.items())
        st.html(div("", title, dotted(details), fields, summary, _recording(card.recording_url)))
        if not unsure:
            _swap_button(card, key, on_swap, prominent=False)
    if unsure:
        with st.container(horizontal=True, vertical_alignment="center", key=f"sides_notice_{key}"):
            label = LABELS[card.sides]
            st.markdown(f"**{label.text}.** {label.meaning} The grades depend on it.", width="stretch")
            _swap_button(card, key, on_swap, prominent=True)


def _recording(address: str | None) -> Markup | None:
    """A link and never a player, so that nothing is fetched until someone asks."""
    if not address:
        return None
    if not (safe := _SAFE_LINK.fullmatch(address)):
        return note("The recording is not linked, as its address is not a plain https one.")
    link = element(
        "a", "recording", "Listen to the recording", href=address, target="_blank", rel="noopener noreferrer"
    )
    return div("", link, element("span", "note users-text", f" at {safe[1]}. It is not masked."))


def _swap_button(card: Card, key: str, on_swap: Callable[[], Any] | None, prominent: bool) -> None:
    if on_swap and any(turn.speaker != "unknown" for turn in card.turns):
        st.button(
            "Swap sides",
            key=f"swap_{key}",
            help="Take the other speaker as the agent, and grade again.",
            on_click=boundary()(on_swap),
            type="secondary" if prominent else "tertiary",
            icon=":material/swap_horiz:",
            size="small",
        )


def _duration_text(card: Card) -> str | None:
    if card.duration_seconds is None:
        return None
    minutes, seconds = divmod(round(card.duration_seconds), 60)
    return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"
