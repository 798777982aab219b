"""The apology auditor: how the agent answered each grievance (Lewicki, Polin & Lount 2016; Ashktorab et al. 2025)."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from itertools import islice, pairwise
from typing import Literal, NamedTuple, cast, get_args

from auditors.card import Apology, ApologyVerdict, Component, Conduct, Episode, Grievance, RecommendedAction, Typology
from auditors.grader.match.matcher import Hit
from auditors.grader.owning import find_owning
from auditors.grader.rulebook import Rulebook
from auditors.rules.apologies import BLAME, DEFLECTION, FEELING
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
_DEFLECTING = frozenset((DEFLECTION.id, BLAME.id))


def unclear_apology(reason: Literal["empty_transcript", "insufficient_signal"]) -> Apology:
    return Apology(verdict=None, apology_assessment="unclear", reason=reason, recommended_action=ACTIONS[None])


def components_of(rules: Container[str]) -> list[Component]:
    """The components that some rules stand for."""
    return [component for rule, component in _COMPONENTS.items() if rule in rules]


class _Window(NamedTuple):
    """The words that apologise or own the fault, then their turn and the agent's next."""

    opening: Hit
    turns: list[int]


class _Exchange(NamedTuple):
    """An episode before its answer is read. The script numbers its turns."""

    grievances: list[int]
    apology: _Window | None
    replies: list[int]  # if there is no apology, all that the agent still said
    owning: _Window | None = None


def audit_apologies(
    script: Script, all_grievances: list[list[Grievance]], conducts: list[Conduct], rulebook: Rulebook
) -> list[Apology]:
    """Each call's grade."""
    all_exchanges = [_exchanges(script, call, grievances, rulebook) for call, grievances in enumerate(all_grievances)]
    windows = (window for exchanges in all_exchanges for each in exchanges for window in (each.apology, each.owning))
    turns = sorted({turn for window in windows if window for turn in window.turns})
    responses = dict(zip(turns, rulebook.response.find(script, turns), strict=True)) if turns else {}
    for turn, hit in _scoldings(script, conducts, rulebook):
        if turn in responses and all(rule != BLAME.id for _, _, rule in responses[turn]):
            responses[turn].append(hit)
    answers = _Answers(script, rulebook, responses)
    return [
        summarise(last - first, grievances, *answers.episodes(exchanges))
        for (first, last), grievances, exchanges in zip(
            pairwise(script.first_turns), all_grievances, all_exchanges, strict=True
        )
    ]


def _scoldings(script: Script, conducts: list[Conduct], rulebook: Rulebook) -> Iterator[tuple[int, Hit]]:
    """The blame that the conduct auditor found, by turn. It spoils an apology as much as a listed phrase does."""
    for opening, conduct in zip(script.first_turns, conducts, strict=False):
        for finding in conduct.findings:
            offset = script.turn_starts[turn := opening + finding.turn_index]
            start, end = offset + finding.start, offset + finding.end
            if finding.kind == "blame" and not rulebook.silences(BLAME.id, script, start, end):
                yield turn, (start, end, BLAME.id)


def summarise(turn_count: int, grievances: list[Grievance], episodes: list[Episode], owned: list[Episode]) -> Apology:
    if turn_count < 2:
        return unclear_apology("insufficient_signal")
    confident = [grievance for grievance in grievances if grievance.confident]
    possible = [grievance.turn_index for grievance in grievances if not grievance.confident]
    if not confident:
        action = ACTIONS["NO_GRIEVANCE"]
        return Apology(
            verdict="NO_GRIEVANCE", recommended_action=action, possible_grievances=possible, grievances=grievances
        )
    first = (owned or episodes)[0]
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
        owned_episodes=owned,
        possible_grievances=possible,
        grievances=grievances,
    )


def _exchanges(script: Script, call: int, grievances: list[Grievance], rulebook: Rulebook) -> list[_Exchange]:
    opening, after = script.first_turns[call : call + 2]
    complaints = [opening + grievance.turn_index for grievance in grievances if grievance.confident]
    if not complaints:
        return []
    agent_turns = [opening + turn.index for turn in script.turns_of(call) if turn.speaker == "agent"]

    def window(hit: Hit) -> _Window:
        reply = bisect_left(agent_turns, script.turn_at(hit[0]))
        return _Window(hit, agent_turns[reply : reply + 2])

    exchanges: list[_Exchange] = []
    first, all_complaints = 0, set(complaints)
    while first < len(complaints):
        next_reply = bisect_right(agent_turns, complaints[first])
        spans = (script.turn_span(agent_turns[reply]) for reply in range(next_reply, len(agent_turns)))
        apology = next((window(hit) for span in spans for hit in rulebook.sorry.find(script, *span)), None)
        last = bisect_right(complaints, apology.turns[0] if apology else after)
        stretch = range(complaints[first], complaints[last] if last < len(complaints) else after)
        # The first grievance's fault may be owned anywhere in the call, and a later one's only in answer to it.
        sought = agent_turns[next_reply : bisect_left(agent_turns, stretch.stop)] if first else agent_turns
        outside = (turn for turn in sought if not (apology and turn in apology.turns))
        owning = find_owning(script, rulebook, outside, complaints[first:last], stretch, all_complaints)
        replies = [] if apology else agent_turns[next_reply:]
        exchanges.append(_Exchange(complaints[first:last], apology, replies, owning and window(owning)))
        first = last
    return exchanges


class _Answers:
    """Grades the exchanges of a batch, from what was marked in each turn of their windows."""

    def __init__(self, script: Script, rulebook: Rulebook, responses: dict[int, list[Hit]]) -> None:
        self._script, self._rulebook, self._responses = script, rulebook, responses

    def episodes(self, exchanges: list[_Exchange]) -> tuple[list[Episode], list[Episode]]:
        """A call's episodes by the core window alone, and by both windows if that makes a difference."""
        if not exchanges:
            return [], []
        core = [
            self._answered(grievances, apology) if apology else self._unanswered(grievances, replies)
            for grievances, apology, replies, _ in exchanges
        ]
        owned = [episode for pair in zip(exchanges, core, strict=True) for episode in self._by_both_windows(*pair)]
        return core, [] if owned == core else owned

    def _by_both_windows(self, exchange: _Exchange, core: Episode) -> Iterator[Episode]:
        grievances, apology, replies, owning = exchange
        if not owning or core.verdict == "EFFECTIVE_APOLOGY":
            yield core
        elif not apology:
            # Owning counts as apologising, so a grievance after the answer is a new one, which must stay in sight.
            answered = bisect_right(grievances, owning.turns[-1]) or len(grievances)
            yield self._answered(grievances[:answered], owning)
            if later := grievances[answered:]:
                yield self._unanswered(later, replies[bisect_right(replies, later[0]) :])
        elif core.verdict != "NON_APOLOGY":
            yield self._answered(grievances, *sorted((apology, owning)))
        elif owning > apology:
            yield self._answered(grievances, owning)
        else:
            yield self._answered(grievances, apology, owning)

    def _answered(self, grievances: list[int], *windows: _Window) -> Episode:
        """The first of the windows gives the evidence."""
        script, opening = self._script, windows[0].opening
        hits = {hit for window in windows for turn in window.turns for hit in (window.opening, *self._responses[turn])}
        fired = {hit[2] for hit in hits}
        components = components_of(fired)
        owned = "ACKNOWLEDGMENT" in components
        verdict: ApologyVerdict
        typology: Typology | None
        if fired & _DEFLECTING:
            verdict, typology, components = "NON_APOLOGY", None, []
        else:
            explained = "EXPLANATION" in components
            verdict = "EFFECTIVE_APOLOGY" if owned and (explained or "REPAIR" in components) else "PARTIAL_APOLOGY"
            typology = "empathic" if owned and FEELING.id in fired else "explanatory" if explained else "rote"
        start, end = script.sentence_span(script.sentence_at(opening[0]))
        marks = [script.mark(rule, first, last) for first, last, rule in (opening, *sorted(hits - {opening}))]
        return Episode(
            grievance_turn_indexes=[script.turns[turn].index for turn in grievances],
            verdict=verdict,
            apology_turn_index=marks[0].turn_index,
            apology_evidence=script.text[start:end],
            components_present=components,
            typology=typology,
            marks=marks,
        )

    def _unanswered(self, grievances: list[int], replies: list[int]) -> Episode:
        script = self._script
        hits = (hit for turn in replies for hit in self._rulebook.repair.find(script, *script.turn_span(turn)))
        marks = [script.mark(REPAIR.id, start, end) for start, end, _ in islice(hits, 1)]
        return Episode(
            grievance_turn_indexes=[script.turns[turn].index for turn in grievances],
            verdict="GRIEVANCE_UNADDRESSED",
            repair_without_apology=bool(marks),
            no_chance_to_reply=not replies,
            marks=marks,
        )
