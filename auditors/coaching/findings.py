"""The sentences of a card that are worth coaching, each with a number that it shares with its near repeats."""

import re
from functools import lru_cache
from hashlib import blake2b
from itertools import dropwhile
from typing import Literal

from auditors.card import Card, Value
from auditors.coaching.vocabulary import ordinary_words, words

Kind = Literal["bald", "weak_apology", "deflection"]

_KIND_OF_VERDICT: dict[str, Kind] = {"PARTIAL_APOLOGY": "weak_apology", "NON_APOLOGY": "deflection"}
_TOKEN = re.compile(r"[\w#]+(?:'\w+)*|,")


class Finding(Value, frozen=True):
    kind: Kind
    group: int  # equal for sentences that differ only in names, numbers, punctuation or letter case
    turn_index: int
    sentence: str


def findings_of(card: Card) -> list[Finding]:
    """Every bald request of a call, then every weak or deflecting apology."""
    findings = [
        Finding("bald", group_of("bald", request.sentence), request.turn_index, request.sentence)
        for request in card.politeness.requests
        if request.grade == "BALD"
    ]
    for episode in card.apology.episodes:
        kind = _KIND_OF_VERDICT.get(episode.verdict)
        if kind and episode.apology_evidence and episode.apology_turn_index is not None:
            sentence = episode.apology_evidence
            findings.append(Finding(kind, group_of(kind, sentence), episode.apology_turn_index, sentence))
    return findings


@lru_cache(maxsize=4096)
def group_of(kind: Kind, sentence: str) -> int:
    """A 63-bit digest of what the sentence says apart from its names and numbers, the same on every machine."""
    digest = blake2b(f"{kind} {' '.join(_gist(sentence))}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 1


def _gist(sentence: str) -> list[str]:
    """A name is told by not being a word, never by its capital, so that speech in lower case groups alike."""
    ordinary, numbers, determiners = ordinary_words(), words("numbers"), words("determiners")
    titles, family_names, endearments = words("titles"), words("family_names"), words("endearments")
    tokens = _TOKEN.findall(sentence.lower().replace("’", "'"))
    kept: list[str] = []
    after_name = False
    for before, token, after in zip([",", *tokens], tokens, [*tokens[1:], ","], strict=False):
        stem = token.partition("'")[0]
        if token == "," or token in numbers or not stem.isalpha():
            after_name = False
        elif token in titles or before in titles or (after_name and token in family_names):
            after_name = True
        elif token in endearments and before not in determiners and "," in (before, after):
            continue
        elif stem in ordinary or token.endswith("n't") or (before in determiners and after in (",", "number")):
            kept.append(token)
            after_name = False
        else:
            after_name = True
    return list(dropwhile(words("fillers").__contains__, kept)) or kept
