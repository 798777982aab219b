"""How many stored calls would pass and fail a check that is not saved yet, with examples."""

import streamlit as st
from markupsafe import Markup

from auditors.analytics import percent
from auditors.analytics.check_trials import Trial
from auditors.card import Card
from auditors.grader import grader_for
from auditors.labels import LABELS, counted, shortened
from auditors.rules.checks import Check
from auditors.settings import Settings
from dashboard.components.card.highlights import quotation
from dashboard.components.markup import chip, div, element, note, strong
from dashboard.components.settings.checks import check_text
from dashboard.components.view import View

_EXAMPLES = 2
_OPENING = 140  # characters


def show_trial(view: View, trial: Trial) -> None:
    """The counts, over the calls that were imported last on each side."""
    heading = div("users-text", strong(trial.check.name), note(check_text(trial.check)))
    if not trial.passed and not trial.failed:
        st.html(div("trial", heading, "It applies to no graded call that is stored."))
        return
    sides = _side(view, trial, "passed_check", "pass"), _side(view, trial, "failed_check", "fail")
    st.html(div("trial", heading, div("halves", *sides)))


def _side(view: View, trial: Trial, name: str, verb: str) -> Markup:
    keys, total = trial.passed if name == "passed_check" else trial.failed, len(trial.passed) + len(trial.failed)
    text = f"{len(keys):,} of {counted(total)} would {verb} ({percent(len(keys) / total)})"
    grader = grader_for(Settings(checks=[trial.check]))
    examples = (
        _example(key, grader.grade(call), trial.check, name) for key, call in view.store.calls(keys[-_EXAMPLES:])
    )
    return div("verdict", chip(LABELS[name]._replace(text=text, meaning="")), *examples)


def _example(key: int, card: Card, check: Check, name: str) -> Markup:
    evidence = [said for result in card.conduct.checks for said in result.evidence]
    opening = next((turn.text for turn in card.turns if turn.speaker == "agent" and turn.text), "")
    missed = "Not said in time" if check.within_turns else "Not said"
    said = quotation(evidence[0], LABELS[name]) if evidence else f"{missed}. Opens: “{shortened(opening, _OPENING)}”"
    # In a tab of its own, since leaving this one would drop the draft.
    link = element("a", "", card.call_id, href=f"calls?call={key}", target="_blank", rel="noopener")
    return div("example users-text", link, " ", said)
