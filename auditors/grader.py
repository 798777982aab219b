"""From a call to its card: join, mask, match, then the three auditors."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice, repeat
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from auditors import politeness
from auditors.apology import audit_apology, unclear_apology
from auditors.call import Call
from auditors.card import Apology, Card, CardTurn, NotGraded, Politeness, TurnWeight, Weight
from auditors.cues import ORDER, Cue
from auditors.grievance import find_grievances
from auditors.rulebook import Rulebook
from auditors.settings import Settings
from auditors.text.joining import join_fragments, single_spaced
from auditors.text.language import is_other_language
from auditors.text.masking import mask, mask_name, masked_script
from auditors.text.script import Script
from auditors.weight import scoring

_BATCH = 128

# Everything on which a grade or a stored finding depends.
_GRADING_FILES = (
    *(
        "apology.py",
        "cues.py",
        "grader.py",
        "grievance.py",
        "politeness.py",
        "response.py",
        "rulebook.py",
        "coaching/findings.py",
    ),
    *(
        "rules/*.py",
        "rules/*.json",
        "text/*.py",
        "weight/scoring.py",
        "weight/markers.py",
        "weight/profiles.py",
        "weight/*/*.toml",
    ),
)


class Grader:
    """Grades calls under one set of settings. Building one takes a moment, so keep it, or use `grader_for`."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self.version = rules_version(self.settings)
        self._rulebook = Rulebook(self.settings)

    def grade(self, call: Call) -> Card:
        return self._grade_batch([call])[0]

    def grade_many(self, calls: Iterable[Call]) -> Iterator[Card]:
        """The same cards as `grade` gives, in order, in about two thirds of the time."""
        remaining = iter(calls)
        while batch := list(islice(remaining, _BATCH)):
            yield from self._grade_batch(batch)

    def _grade_batch(self, calls: list[Call]) -> list[Card]:
        # Each stage runs over all the calls before the next begins, so that its tables stay in the processor's cache.
        rulebook = self._rulebook
        all_turns = [join_fragments(call.turns) for call in calls]
        all_scripts = list(map(masked_script, all_turns))
        reasons = list(map(_why_not_graded, all_scripts))
        scripts = [script for script, reason in zip(all_scripts, reasons, strict=True) if not reason]
        questions = list(map(politeness.question_marks, scripts))
        cues = list(map(rulebook.cues.read, scripts, questions))
        asking = list(map(politeness.audit_politeness, scripts, cues, questions, repeat(rulebook)))
        hits = [rulebook.grievances.find(script, 0, len(script.text)) for script in scripts]
        grievances = list(map(find_grievances, scripts, hits, repeat(rulebook)))
        apologies = list(map(audit_apology, scripts, grievances, repeat(rulebook)))
        campaigns = [call.campaign for call, reason in zip(calls, reasons, strict=True) if not reason]
        weights = list(map(self._weight, campaigns, scripts, cues, apologies))
        graded = zip(asking, apologies, weights, strict=True)
        return [
            self._card(call, script, reason, *(self._ungraded(call, reason) if reason else next(graded)))
            for call, script, reason in zip(calls, all_scripts, reasons, strict=True)
        ]

    def _weight(self, campaign: str | None, script: Script, cues: dict[int, list[Cue]], apology: Apology) -> Weight:
        profile = self.settings.profile_for(campaign)
        orders, aggrieved = _orders(script, cues), _aggrieved_turns(apology, len(script.turns))
        turns = self._rulebook.weigher.turns(script, orders, aggrieved, profile, profile.baseline)
        return scoring.summarise(script, turns, self.settings.profile_name_for(campaign), profile)

    def _ungraded(self, call: Call, reason: NotGraded) -> tuple[Politeness, Apology, Weight]:
        name, profile = self.settings.profile_name_for(call.campaign), self.settings.profile_for(call.campaign)
        return (
            politeness.summarise([], []),
            unclear_apology("empty_transcript" if reason == "no_speech" else "insufficient_signal"),
            scoring.summarise(None, [], name, profile),
        )

    def _card(
        self, call: Call, script: Script, reason: NotGraded | None, asking: Politeness, apology: Apology, weight: Weight
    ) -> Card:
        return Card(
            mask_name(call.call_id),
            call.campaign,
            call.started_at,
            call.agent and mask_name(call.agent),
            call.version,
            call.duration_seconds,
            call.outcome and mask(call.outcome),
            mask_name(call.source),
            call.post_summary and mask(call.post_summary),
            call.sides,
            reason,
            self.version,
            script.turns,
            asking,
            apology,
            weight,
        )

    def weigh(self, sentence: str, context: float | None = None) -> TurnWeight:
        """One turn's Politeness Weight. `context` runs from -1 to 1, and defaults to the profile's baseline.

        The marks point into `mask(single_spaced(sentence))`.
        """
        script = Script([CardTurn(0, "agent", mask(single_spaced(sentence)))])
        profile = self.settings.profile_for(None)
        orders = _orders(script, self._rulebook.cues.read(script, politeness.question_marks(script)))
        baseline = profile.baseline if context is None else min(max(context, -1.0), 1.0)
        return self._rulebook.weigher.turns(script, orders, set(), profile, baseline)[0]


def grader_for(settings: Settings | None = None) -> Grader:
    """A grader that is built once for equal settings."""
    return _cached_grader(_canonical(settings or Settings()))


@lru_cache(maxsize=4)
def _cached_grader(settings: bytes) -> Grader:
    return Grader(msgspec.json.decode(settings, type=Settings))


def rules_version(settings: Settings) -> str:
    """Changes whenever a grade may: with the rules, the code that applies them, or the settings."""
    return hashlib.sha256(_code_digest() + _canonical(settings)).hexdigest()[:12]


def _canonical(settings: Settings) -> bytes:
    # A profile leaves out its defaults by identity, which pickling loses; as a dict it leaves out nothing.
    profiles = {name: asdict(profile) for name, profile in settings.profiles.items()}
    return msgspec.json.encode({**asdict(settings), "profiles": profiles}, order="sorted")


@cache
def _code_digest() -> bytes:
    digest = hashlib.sha256()
    for pattern in _GRADING_FILES:
        for path in sorted(Path(__file__).parent.glob(pattern), key=lambda path: path.name):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.digest()


def _why_not_graded(script: Script) -> NotGraded | None:
    if script.words.isspace():
        return "no_speech"
    if not any(turn.speaker == "agent" and turn.text for turn in script.turns):
        return "no_known_agent"
    return "other_language" if is_other_language(script) else None


def _orders(script: Script, cues: dict[int, list[Cue]]) -> list[tuple[int, int]]:
    """The span of every imperative verb, on either side."""
    orders = []
    for found in cues.values():
        verbs = [(start, end) for role, _, start, end in found if role is ORDER]
        if verbs and politeness.deciding_cue(script, found):
            orders += verbs
    return orders


def _aggrieved_turns(apology: Apology, turn_count: int) -> set[int]:
    """The turns from just after each episode's first grievance to its apology, or to the end of the call."""
    return {
        turn
        for episode in apology.episodes
        for turn in range(episode.grievance_turn_indexes[0] + 1, (episode.apology_turn_index or turn_count) + 1)
    }
