"""What a card leads with: misconduct, signals and the team's checks, and what to do next about the whole call."""

from collections.abc import Mapping, Sequence

import streamlit as st
from markupsafe import Markup

from auditors import labels
from auditors.card import Card, CheckResult, Misconduct, Passage, Signal
from auditors.labels import LABELS, NEXT_STEPS, Label, counted
from auditors.output.verdicts import kinds_set_aside, step_after, verdicts_of
from auditors.store import Review
from dashboard.components.card.highlights import quotation
from dashboard.components.card.verdicts import overridden_note
from dashboard.components.markup import chip, div, element, note, strong, tinted

_GRAVEST_FIRST = dict.fromkeys(["at_risk", *labels.MISCONDUCT, *labels.SIGNALS])
_QUOTED = 3  # sentences of each kind; the conversation marks them all


def lead_panel(card: Card, review: Review | None = None, steps: Mapping[str, Label] = NEXT_STEPS) -> None:
    """A call with nothing to quote gets one line. `steps` words the next step for each reason."""
    conduct = card.conduct
    if card.not_graded and not conduct.signals:
        return
    verdict, set_aside = verdicts_of(card, review).conduct, kinds_set_aside(card, review)
    first, *others = dict.fromkeys(steps[reason] for reason in step_after(card, review).reasons)
    passages: list[Misconduct | Signal] = [*conduct.findings, *conduct.signals]
    found = [
        _found(LABELS[kind], of_kind, kind in set_aside)
        for kind in _GRAVEST_FIRST
        if (of_kind := [said for said in passages if said.kind == kind])
    ]
    found += [_failed(check) for check in conduct.checks if not check.passed]
    summary = div(
        "chips",
        verdict and chip(LABELS[verdict], classes="large" if verdict != "CIVIL" else ""),
        verdict != conduct.verdict and overridden_note(conduct.verdict),
        *(_passed(check) for check in conduct.checks if check.passed),
    )
    step = div(
        "next-step",
        div("step", strong("Next: "), f"{first.text}.", title=first.meaning),
        others and note("Also: ", " ".join(f"{other.text}." for other in others)),
    )
    st.html(div("lead", div("lead-top", step, summary), *found, style=tinted(first)))


def _found(label: Label, passages: Sequence[Passage], set_aside: bool, *about: object) -> Markup:
    quotes = (
        div("", quotation(said, label), " ", element("span", "note", _place(said))) for said in passages[:_QUOTED]
    )
    more = len(passages) - _QUOTED
    return div(
        "lead-row set-aside" if set_aside else "lead-row",
        chip(label, classes="bare"),
        div(
            "users-text",
            *about,
            *quotes,
            more > 0 and note(f"And {counted(more, 'more sentence')}, marked below."),
            set_aside and note("Dismissed by a reviewer."),
        ),
    )


def _place(said: Passage) -> str:
    return f"{labels.SPEAKERS['callee' if isinstance(said, Signal) else 'agent']}, turn {said.turn_index}"


def _failed(check: CheckResult) -> Markup:
    missed = check.kind == "must_say" and ": the agent did not say it, or said it too late."
    return _found(labels.CHECKS["failed_check"], check.evidence, False, div("", strong(check.name), missed))


def _passed(check: CheckResult) -> Markup:
    return chip(labels.CHECKS["passed_check"]._replace(text=f"Passed: {check.name}"), classes="users-text")
