"""A team's own phrases: those that should also fire a rule, and those in which it should not."""

from functools import partial

import streamlit as st
from msgspec.structs import replace

from auditors.rules import RULES
from auditors.rules.checks import LONGEST_PHRASE
from auditors.settings import Settings
from dashboard.components.actions import reporting
from dashboard.components.markup import div, note
from dashboard.components.rule_names import rule_text
from dashboard.components.settings import draft
from dashboard.components.view import View

_KINDS = {"add": "Also counts", "silence": "Never counts"}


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
                with st.container(horizontal=True):
                    for kind, label in {"add": "Count this phrase", "silence": "Never count it"}.items():
                        st.form_submit_button(label, on_click=reporting(partial(_add, view, kind, rule)))
        with st.card("Your phrases"):
            _own_phrases(view, settings)


def _own_phrases(view: View, settings: Settings) -> None:
    own = [(kind, rule, text) for kind in _KINDS for rule, texts in getattr(settings, kind).items() for text in texts]
    if not own:
        st.caption("None yet. Add your customers' own words for a complaint, or silence a line that the law requires.")
    with st.container(height=360 if len(own) > 6 else "content", border=False):
        for number, (kind, rule, phrase) in enumerate(own):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.html(div("users-text", f"“{phrase}”", note(f"{_KINDS[kind]}: {rule_text(rule)}")))
                text = f"Remove “{phrase}” from {rule_text(rule)}"
                remove = partial(draft.propose, view, text, partial(_with_phrase, None, rule, phrase))
                st.button("Remove", key=f"remove_phrase_{number}", on_click=reporting(remove), type="tertiary")


def _add(view: View, kind: str, rule: str) -> None:
    phrase = " ".join(st.session_state.phrase_text.split())
    text = f"{'Count' if kind == 'add' else 'Never count'} “{phrase}” under {rule_text(rule)}"
    draft.propose(view, text, partial(_with_phrase, kind, rule, phrase))


def _with_phrase(kind: str | None, rule: str, phrase: str, settings: Settings) -> Settings:
    """The phrase is added, or silenced, or neither: never both."""
    fields = {}
    for field in _KINDS:
        by_rule = getattr(settings, field)
        others = [text for text in by_rule.get(rule, []) if text.casefold() != phrase.casefold()]
        by_rule = by_rule | {rule: [*others, phrase] if field == kind else others}
        fields[field] = {name: texts for name, texts in by_rule.items() if texts}
    return replace(settings, **fields)
