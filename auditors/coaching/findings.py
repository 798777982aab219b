"""The sentences of a card that are worth coaching, each with a number that it shares with its near repeats."""

from functools import lru_cache
from hashlib import blake2b
from itertools import dropwhile
from typing import Literal

from auditors.card import Card, Episode, Misconduct, Passage, Value
from auditors.coaching.names import sort_words
from auditors.coaching.vocabulary import words
from auditors.text.sentences import split_sentences

Kind = Literal["bald", "weak_apology", "deflection", "threat", "insult", "blame", "dismissal", "never_say"]
# What must never be said, the worst first. It is never rewritten.
FORBIDDEN: tuple[Kind, ...] = ("threat", "insult", "blame", "dismissal", "never_say")

_KIND_OF_VERDICT: dict[str, Kind] = {"PARTIAL_APOLOGY": "weak_apology", "NON_APOLOGY": "deflection"}


class Finding(Value, frozen=True):
    kind: Kind
    group: int  # equal for sentences that differ only in names, numbers, punctuation or letter case
    turn_index: int
    sentence: str


def findings_of(card: Card) -> list[Finding]:
    """What must never be said, then every other bald request, then every other weak or deflecting apology."""
    forbidden = _forbidden(card)
    findings = list(forbidden.values()) + [
        Finding("bald", group_of("bald", request.sentence), request.turn_index, request.sentence)
        for request in card.politeness.requests
        if request.grade == "BALD" and (request.turn_index, request.sentence) not in forbidden
    ]
    return findings + [finding for episode in card.apology.counted_episodes if (finding := finding_in(card, episode))]


def finding_in(card: Card, episode: Episode) -> Finding | None:
    """The episode's weak apology, or the sentence that deflects, which need not be its first apology."""
    kind = _KIND_OF_VERDICT.get(episode.verdict)
    turn_index, sentence = episode.apology_turn_index, episode.apology_evidence
    if kind is None or turn_index is None or sentence is None:
        return None
    if kind == "deflection":
        mark = next(mark for mark in episode.marks if mark.rule.startswith("apology.deflection"))
        turn_index, text = mark.turn_index, card.turns[mark.turn_index].text
        sentence = split_sentences(text)[len(split_sentences(text[: mark.start + 1])) - 1]
    if (turn_index, sentence) in _forbidden(card):
        return None
    return Finding(kind, group_of(kind, sentence), turn_index, sentence)


def _forbidden(card: Card) -> dict[tuple[int, str], Finding]:
    """By turn and sentence, each under its worst kind."""
    kinds: list[tuple[Kind, Passage]] = [
        (said.kind if isinstance(said, Misconduct) else "never_say", said) for said in card.conduct.forbidden
    ]
    findings: dict[tuple[int, str], Finding] = {}
    for kind, said in sorted(kinds, key=lambda pair: FORBIDDEN.index(pair[0])):
        place = (said.turn_index, said.sentence)
        findings.setdefault(place, Finding(kind, group_of(kind, said.sentence), *place))
    return findings


@lru_cache(maxsize=4096)
def group_of(kind: Kind, sentence: str) -> int:
    """A 63-bit digest of what the sentence says apart from its names and numbers, the same on every machine."""
    digest = blake2b(f"{kind} {' '.join(_gist(sentence))}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 1


def _gist(sentence: str) -> list[str]:
    kept = [token for sort, token, _ in sort_words(sentence) if sort == "word"]
    return list(dropwhile(words("fillers").__contains__, kept)) or kept
