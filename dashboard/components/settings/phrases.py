"""A team's own phrases: those that should also fire a rule, and those in which it should not."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

import streamlit as st
from msgspec.structs import replace

from auditors.rules import RULES
from auditors.rules.checks import LONGEST_PHRASE, require_usable
from auditors.settings import Phrases, Settings
from auditors.text.joining import single_spaced
from dashboard.components.actions import reporting
from dashboard.components.markup import div, note
from dashboard.components.rule_names import rule_text
from dashboard.components.settings import draft
from dashboard.components.settings.scope import choose_campaigns, scope_text
from dashboard.components.view import View

_KINDS = {"add": "Also counts", "silence": "Never counts"}
_Owner = TypeVar("_Owner", Settings, Phrases)


def phrases_tab(view: View, settings: Settings) -> None:
    """Add or silence a phrase for any rule, and list those already there."""
    with st.grid(2, min_column_width=380):
        with st.card("Teach a rule a phrase"):
            rules = list(RULES)
            rule = st.selectbox("Rule", rules, rules.index("grievance.plain"), rule_text, key="phrase_rule")
            examples = " ".join(f"“{example}”" for example in RULES[rule].matches[:2])
            st.html(note(RULES[rule].why + (f" For example: {examples}" if examples else "")))
            with st.form("phrase", border=False, clear_on_submit=True, enter_to_submit=False):
                st.text_input(
                    "Phrase",
                    key="phrase_text",
                    max_chars=LONGEST_PHRASE,
                    help="Whole words, in this order. Letter case does not matter.",
                )
                choose_campaigns(view, "phrase_campaigns")
                with st.container(horizontal=True):
                    for kind, label in {"add": "Count this phrase", "silence": "Never count it"}.items():
                        st.form_submit_button(label, on_click=reporting(partial(_add, view, kind, rule)))
        with st.card("Your phrases"):
            _own_phrases(view, settings)


def _own_phrases(view: View, settings: Settings) -> None:
    own = [
        (campaigns, kind, rule, phrase)
        for campaigns, phrases in [([], settings), *(([name], its) for name, its in settings.campaign_phrases.items())]
        for kind in _KINDS
        for rule, listed in getattr(phrases, kind).items()
        for phrase in dict.fromkeys(listed)
    ]
    if not own:
        st.caption("None yet. Add your customers' own words for a complaint, or silence a line that the law requires.")
    with st.container(height=360 if len(own) > 6 else "content", border=False):
        for row in own:
            campaigns, kind, rule, phrase = row
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                where = f"{rule_text(rule)}, in {scope_text(campaigns)}"
                st.html(div("users-text", f"“{phrase}”", note(f"{_KINDS[kind]}: {where}")))
                without = partial(_with_phrase, None, rule, phrase, campaigns)
                remove = partial(draft.propose, view, f"Remove “{phrase}” from {where}", without)
                st.button("Remove", key=f"drop_phrase_{row}", on_click=reporting(remove), type="tertiary")


def _add(view: View, kind: str, rule: str) -> None:
    phrase, campaigns = single_spaced(st.session_state.phrase_text), st.session_state.phrase_campaigns
    require_usable([phrase], rule_text(rule))
    verb = "Count" if kind == "add" else "Never count"
    text = f"{verb} “{phrase}” under {rule_text(rule)}, in {scope_text(campaigns)}"
    draft.propose(view, text, partial(_with_phrase, kind, rule, phrase, campaigns))


def _with_phrase(kind: str | None, rule: str, phrase: str, campaigns: Sequence[str], settings: Settings) -> Settings:
    """In these campaigns, or else in all, the phrase is added, or silenced, or neither: never both."""
    if not campaigns:
        return _listing(kind, rule, phrase, settings)
    own = settings.campaign_phrases
    own = own | {name: _listing(kind, rule, phrase, own.get(name, Phrases())) for name in campaigns}
    return replace(settings, campaign_phrases={name: its for name, its in own.items() if its != Phrases()})


def _listing(kind: str | None, rule: str, phrase: str, owner: _Owner) -> _Owner:
    fields = {}
    for field in _KINDS:
        by_rule = getattr(owner, field)
        others: list[str] = [text for text in by_rule.get(rule, []) if text.casefold() != phrase.casefold()]
        by_rule = by_rule | {rule: [*others, phrase] if field == kind else others}
        fields[field] = {name: texts for name, texts in by_rule.items() if texts}
    return replace(owner, **fields)
