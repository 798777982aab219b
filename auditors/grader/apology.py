"""The apology auditor: how the agent answered each grievance (Lewicki, Polin & Lount 2016; Ashktorab et al. 2025)."""

from bisect import bisect_right
from itertools import islice, pairwise, starmap
from typing import Literal, NamedTuple, cast, get_args

from auditors.card import Apology, ApologyVerdict, Component, Episode, Grievance, RecommendedAction, Typology
from auditors.grader.match.matcher import Hit
from auditors.grader.rulebook import Rulebook
from auditors.rules.apologies import DEFLECTION, FEELING
from auditors.rules.components import REPAIR
from auditors.text.script import Script

ACTIONS: dict[ApologyVerdict | None, RecommendedAction] = {
    None: RecommendedAction("continue", "There is too little speech to judge."),
    "NO_GRIEVANCE": RecommendedAction("continue", "No complaint was found."),
    "EFFECTIVE_APOLOGY": RecommendedAction("continue", "The agent owned the fault, and repaired or explained it."),
    "PARTIAL_APOLOGY": RecommendedAction(
        "reissue_proper_apology", "Apologise again: say that the fault was ours, and offer a concrete repair."
    ),
    "NON_APOLOGY": RecommendedAction(
        "escalate_to_human", "The apology deflected. Have a person follow up, and own the fault if there was one."
    ),
    "GRIEVANCE_UNADDRESSED": RecommendedAction(
        "escalate_to_human", "No apology followed the complaint. Have a person follow up."
    ),
}
_COMPONENTS = {f"component.{component.lower()}": cast(Component, component) for component in get_args(Component)}


def unclear_apology(reason: Literal["empty_transcript", "insufficient_signal"]) -> Apology:
    return Apology(verdict=None, apology_assessment="unclear", reason=reason, recommended_action=ACTIONS[None])


class _Exchange(NamedTuple):
    """An episode before its answer is read."""

    grievances: list[int]  # as the card numbers turns
    apology: Hit | None
    replies: list[int]  # as the script numbers turns: the apology's window, or all that the agent still said


def audit_apologies(script: Script, all_grievances: list[list[Grievance]], rulebook: Rulebook) -> list[Apology]:
    """Each call's grade."""
    all_exchanges = [_exchanges(script, call, grievances, rulebook) for call, grievances in enumerate(all_grievances)]
    windows = [turn for exchanges in all_exchanges for each in exchanges if each.apology for turn in each.replies]
    responses = dict(zip(windows, rulebook.response.find(script, windows), strict=True)) if windows else {}

    def episode(grievances: list[int], apology: Hit | None, replies: list[int]) -> Episode:
        if not apology:
            return _unanswered(script, grievances, replies, rulebook)
        return _answered(script, grievances, apology, [hit for turn in replies for hit in responses[turn]])

    return [
        _apology(last - first, grievances, list(starmap(episode, exchanges)))
        for (first, last), grievances, exchanges in zip(
            pairwise(script.first_turns), all_grievances, all_exchanges, strict=True
        )
    ]


def _apology(turn_count: int, grievances: list[Grievance], episodes: list[Episode]) -> Apology:
    if turn_count < 2:
        return unclear_apology("insufficient_signal")
    confident = [grievance for grievance in grievances if grievance.confident]
    possible = [grievance.turn_index for grievance in grievances if not grievance.confident]
    if not confident:
        action = ACTIONS["NO_GRIEVANCE"]
        return Apology(
            verdict="NO_GRIEVANCE", recommended_action=action, possible_grievances=possible, grievances=grievances
        )
    first = episodes[0]
    return Apology(
        verdict=first.verdict,
        grievance_turn_index=confident[0].turn_index,
        grievances_total=len(confident),
        grievance_evidence=confident[0].sentence,
        apology_detected=first.apology_turn_index is not None,
        apology_evidence=first.apology_evidence,
        components_present=first.components_present,
        typology=first.typology,
        recommended_action=ACTIONS[first.verdict],
        episodes=episodes,
        possible_grievances=possible,
        grievances=grievances,
    )


def _exchanges(script: Script, call: int, grievances: list[Grievance], rulebook: Rulebook) -> list[_Exchange]:
    exchanges: list[_Exchange] = []
    grievance_turns = [grievance.turn_index for grievance in grievances if grievance.confident]
    if not grievance_turns:
        return exchanges
    opening = script.first_turns[call]
    agent_turns = [opening + turn.index for turn in script.turns_of(call) if turn.speaker == "agent"]
    first = 0
    while first < len(grievance_turns):
        next_reply = bisect_right(agent_turns, opening + grievance_turns[first])
        for reply in range(next_reply, len(agent_turns)):
            if apologies := rulebook.sorry.find(script, *script.turn_span(agent_turns[reply])):
                last = bisect_right(grievance_turns, agent_turns[reply] - opening)
                exchanges.append(_Exchange(grievance_turns[first:last], apologies[0], agent_turns[reply : reply + 2]))
                first = last
                break
        else:
            exchanges.append(_Exchange(grievance_turns[first:], None, agent_turns[next_reply:]))
            break
    return exchanges


def _answered(script: Script, grievances: list[int], apology: Hit, hits: list[Hit]) -> Episode:
    fired = {hit[2] for hit in hits}
    components = [component for rule, component in _COMPONENTS.items() if rule in fired]
    owned = "ACKNOWLEDGMENT" in components
    verdict: ApologyVerdict
    typology: Typology | None
    if DEFLECTION.id in fired:
        verdict, typology = "NON_APOLOGY", None
    else:
        explained = "EXPLANATION" in components
        verdict = "EFFECTIVE_APOLOGY" if owned and (explained or "REPAIR" in components) else "PARTIAL_APOLOGY"
        typology = "empathic" if owned and FEELING.id in fired else "explanatory" if explained else "rote"
    start, end = script.sentence_span(script.sentence_at(apology[0]))
    marks = [script.mark(rule, first, last) for first, last, rule in (apology, *hits)]
    return Episode(
        grievance_turn_indexes=grievances,
        verdict=verdict,
        apology_turn_index=marks[0].turn_index,
        apology_evidence=script.text[start:end],
        components_present=components,
        typology=typology,
        marks=marks,
    )


def _unanswered(script: Script, grievances: list[int], replies: list[int], rulebook: Rulebook) -> Episode:
    hits = (hit for turn in replies for hit in rulebook.repair.find(script, *script.turn_span(turn)))
    marks = [script.mark(REPAIR.id, start, end) for start, end, _ in islice(hits, 1)]
    return Episode(
        grievance_turn_indexes=grievances,
        verdict="GRIEVANCE_UNADDRESSED",
        repair_without_apology=bool(marks),
        no_chance_to_reply=not replies,
        marks=marks,
    )
