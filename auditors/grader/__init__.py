"""From a call to its card: join, mask, match, then the four auditors."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, starmap
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from auditors.call import Call, Masked, Turn
from auditors.card import Apology, Card, CardTurn, Conduct, Mark, NotGraded, Politeness, TurnWeight, Weight
from auditors.grader import conduct, politeness
from auditors.grader.apology import audit_apologies, unclear_apology
from auditors.grader.checks import Checker
from auditors.grader.cues import Cue, Role
from auditors.grader.grievance import find_grievances
from auditors.grader.models.model import shipped
from auditors.grader.rulebook import Rulebook
from auditors.grader.version import rules_version
from auditors.grader.weight.scoring import Weigher
from auditors.settings import Phrases, Settings
from auditors.text.joining import join_fragments, single_spaced
from auditors.text.language import in_other_languages
from auditors.text.masking import MaskedScript, mask_agent, mask_fields, mask_name, masked_script
from auditors.text.script import Script

# A batch ends at whichever comes first: enough to make array work pay, and few enough to stay in the cache.
_BATCH_CALLS = 512
_BATCH_CHARACTERS = 500_000

_WITH_EVERYTHING = Call(
    (
        Turn("agent", "Give me your phone number."),
        Turn("callee", "It is 555-010-4477. You charged me twice, and this is unacceptable."),
        Turn("agent", "I'm sorry, that was our mistake. I will refund you today."),
        Turn("callee", "I have been waiting for a while, and it still does not work."),
        Turn("agent", "That was our fault. Could you hold, please?"),
        Turn("callee", "No. Do not call me again."),
    )
)


class _Texts(NamedTuple):
    """What a call's card shows of its words, all masked."""

    turns: list[CardTurn]
    masked: list[Masked]
    summary: str | None
    outcome: str | None
    fields: dict[str, str]


class _Grades(NamedTuple):
    politeness: Politeness
    apology: Apology
    weight: Weight
    conduct: Conduct


class Grader:
    """Grades calls under one set of settings. Building one takes a moment, so keep it, or use `grader_for`."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        # By campaign. None stands for those without phrases of their own.
        self._rulebooks: dict[str | None, Rulebook] = {
            None: Rulebook(Phrases(self.settings.add, self.settings.silence))
        }
        self._checker = Checker(self.settings.checks)
        self._weighers: dict[str, Weigher] = {}  # by the name of a profile
        for model in ("complaints", *conduct.MODELS):
            shipped(model)  # loaded now, so that forked workers inherit it

    def grade(self, call: Call) -> Card:
        return self._grade_batch([call])[0]

    def warm_up(self) -> None:
        """Load now what the first call with a complaint and an apology would otherwise wait for."""
        self.grade(_WITH_EVERYTHING)

    def grade_many(self, calls: Iterable[Call]) -> Iterator[Card]:
        """The same cards as `grade` gives, in order, and several times as fast."""
        for batch in _batches(calls):
            yield from self._grade_batch(batch)

    def _rulebook(self, campaign: str | None) -> Rulebook:
        masked = mask_name(campaign or "")
        name = masked if masked in self.settings.campaign_phrases else None
        if name not in self._rulebooks:
            self._rulebooks[name] = Rulebook(self.settings.phrases_for(name))
        return self._rulebooks[name]

    def _grade_batch(self, calls: list[Call]) -> list[Card]:
        places: dict[Rulebook, list[int]] = defaultdict(list)
        for place, call in enumerate(calls):
            places[self._rulebook(call.campaign)].append(place)
        cards: dict[int, Card] = {}
        for rulebook, some in places.items():
            cards.update(zip(some, self._grade_under(rulebook, [calls[place] for place in some]), strict=True))
        return [cards[place] for place in range(len(calls))]

    def _grade_under(self, rulebook: Rulebook, calls: list[Call]) -> Iterator[Card]:
        # Each stage runs over all the calls before the next begins, as array work where it can.
        script = masked_script(join_fragments([call.turns for call in calls]), self.settings.mask_callee_name)
        all_turns = list(map(script.turns_of, range(len(calls))))
        reasons = _why_not_graded(script, all_turns)
        questions = politeness.question_marks(script)
        cues = rulebook.cues.read(script, questions)
        markers = rulebook.markers.find(script, _orders(script, cues))
        asking = politeness.audit_politeness(script, cues, questions, rulebook)
        campaigns = [call.campaign for call in calls]
        conducts = conduct.audit_conduct(script, self._checker.results(script, campaigns), rulebook)
        apologies = audit_apologies(script, find_grievances(script, rulebook), conducts, rulebook)
        all_markers = [markers[first:last] for first, last in pairwise(script.first_turns)]
        weights = map(self._weight, calls, all_turns, all_markers, apologies)
        versions = {name: rules_version(self.settings, name) for name in set(campaigns)}
        all_grades = map(_Grades, asking, apologies, weights, conducts)
        all_texts = _masked_texts(script, calls, all_turns, self.settings.mask_callee_name)
        for call, texts, reason, grades in zip(calls, all_texts, reasons, all_grades, strict=True):
            shown = self._ungraded(call, reason, grades.conduct) if reason else grades
            yield _card(call, texts, _held(shown), rules=versions[call.campaign], not_graded=reason)

    def _weigher(self, campaign: str | None) -> Weigher:
        name = self.settings.profile_name_for(campaign)
        if name not in self._weighers:
            self._weighers[name] = Weigher(name, self.settings.profile_for(campaign))
        return self._weighers[name]

    def _weight(self, call: Call, turns: list[CardTurn], markers: list[list[Mark]], apology: Apology) -> Weight:
        weigher = self._weigher(call.campaign)
        return weigher.summarise(turns, weigher.turns(markers, _aggrieved_turns(apology, len(turns))))

    def _ungraded(self, call: Call, reason: NotGraded, found: Conduct) -> _Grades:
        # Someone must act on "take me off your list" even if no agent is known to have heard it.
        heard = conduct.summarise([], found.signals if reason == "no_known_agent" else [], [])
        return _Grades(
            politeness.summarise([], []),
            unclear_apology("empty_transcript" if reason == "no_speech" else "insufficient_signal"),
            self._weigher(call.campaign).summarise([], []),
            replace(heard, verdict=None),
        )

    def weigh(self, sentence: str, context: float | None = None) -> TurnWeight:
        """One turn's Politeness Weight. `context` runs from -1 to 1, and defaults to the profile's baseline.

        The marks point into `mask(single_spaced(sentence))`.
        """
        return self._weigh_batch([sentence], context)[0]

    def weigh_many(self, sentences: Sequence[str], context: float | None = None) -> Iterator[TurnWeight]:
        """The same weights as `weigh` gives, in order, and many times as fast."""
        for first in range(0, len(sentences), _BATCH_CALLS):
            yield from self._weigh_batch(sentences[first : first + _BATCH_CALLS], context)

    def _weigh_batch(self, sentences: Sequence[str], context: float | None) -> list[TurnWeight]:
        rulebook = self._rulebooks[None]
        script = masked_script([[CardTurn(0, "agent", single_spaced(sentence))] for sentence in sentences])
        cues = rulebook.cues.read(script, politeness.question_marks(script))
        markers = rulebook.markers.find(script, _orders(script, cues))
        baseline = None if context is None else min(max(context, -1.0), 1.0)
        return [self._weigher(None).turns([marks], baseline=baseline)[0] for marks in markers]


def grader_for(settings: Settings | None = None) -> Grader:
    """A grader that is built once for equal settings."""
    return _cached_grader(_canonical(settings or Settings()))


@lru_cache(maxsize=4)
def _cached_grader(settings: bytes) -> Grader:
    return Grader(msgspec.json.decode(settings, type=Settings))


def _canonical(settings: Settings) -> bytes:
    # A profile leaves out its defaults by identity, which pickling loses; as a dict it leaves out nothing.
    profiles = {name: asdict(profile) for name, profile in settings.profiles.items()}
    return msgspec.json.encode({**asdict(settings), "profiles": profiles}, order="sorted")


def _batches(calls: Iterable[Call]) -> Iterator[list[Call]]:
    batch: list[Call] = []
    characters = 0
    for call in calls:
        batch.append(call)
        characters += sum([len(turn.text) for turn in call.turns])
        if len(batch) >= _BATCH_CALLS or characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _masked_texts(
    script: MaskedScript, calls: list[Call], all_turns: list[list[CardTurn]], callee_names: bool
) -> Iterator[_Texts]:
    masked = [script.masked_in(place, call.masked) for place, call in enumerate(calls)]
    summaries = script.mask_beside([call.post_summary for call in calls])
    outcomes = script.mask_beside([call.outcome for call in calls])
    return map(
        _Texts, all_turns, masked, summaries, outcomes, mask_fields([call.fields for call in calls], callee_names)
    )


def _held(grades: _Grades) -> _Grades:
    """A call that needs a person is nowhere told to carry on."""
    if not grades.conduct.needs_a_person:
        return grades
    return grades._replace(
        politeness=politeness.held(grades.politeness, grades.conduct), apology=conduct.held_apology(grades.apology)
    )


def _card(call: Call, texts: _Texts, grades: _Grades, *, rules: str, not_graded: NotGraded | None) -> Card:
    return Card(
        call_id=mask_name(call.call_id),
        campaign=call.campaign and mask_name(call.campaign),
        started_at=call.started_at,
        agent=call.agent and mask_agent(call.agent),
        version=call.version and mask_name(call.version),
        duration_seconds=call.duration_seconds,
        outcome=texts.outcome,
        source=mask_name(call.source),
        post_summary=texts.summary,
        fields=texts.fields,
        recording_url=call.recording_url and _link(call.recording_url),
        sides=call.sides,
        not_graded=not_graded,
        rules_version=rules,
        turns=texts.turns,
        masked=texts.masked,
        politeness=grades.politeness,
        apology=grades.apology,
        weight=grades.weight,
        conduct=grades.conduct,
    )


def _link(address: str) -> str | None:
    """One that holds a phone number or an e-mail address would lead nowhere once it was masked."""
    return address if mask_name(address) == address else None


def _why_not_graded(script: Script, all_turns: list[list[CardTurn]]) -> list[NotGraded | None]:
    foreign = in_other_languages(script)

    def reason(call: int, turns: list[CardTurn]) -> NotGraded | None:
        if not script.words[slice(*script.call_span(call))].strip():
            return "no_speech"
        for turn in turns:
            if turn.speaker == "agent" and turn.text:
                return "other_language" if call in foreign else None
        return "no_known_agent"

    return list(starmap(reason, enumerate(all_turns)))


def _orders(script: Script, cues: dict[int, list[Cue]]) -> list[tuple[int, int]]:
    """The span of every imperative verb, on either side."""
    return [
        (start, end)
        for found in cues.values()
        if politeness.deciding_cue(script, found)
        for role, _, start, end in found
        if role is Role.ORDER
    ]


def _aggrieved_turns(apology: Apology, turn_count: int) -> set[int]:
    """The turns from just after each episode's first grievance to its apology, or to the end of the call."""
    return {
        turn
        for episode in apology.counted_episodes
        for turn in range(
            episode.grievance_turn_indexes[0] + 1,
            turn_count if episode.apology_turn_index is None else episode.apology_turn_index + 1,
        )
    }
