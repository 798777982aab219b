"""Marks an agent's answer to a grievance: by the rules first, then by a fitted model for wording that no rule lists."""

from collections.abc import Iterable, Mapping
from itertools import compress, pairwise

import numpy as np

from auditors.grader.match.matcher import Hit, Matcher
from auditors.grader.models.model import shipped
from auditors.rules.components import DISCLAIMER
from auditors.rules.rule import Rule
from auditors.text.script import Script

# How sure the model must be, in log-odds.
_BARS = {
    "component.acknowledgment": 1.0,
    "component.repair": 1.5,
    "component.explanation": 0.0,
    "component.forbearance": 0.0,
}
_WORTH_READING = -1.5  # by the table alone
_FEWEST_WORDS = 4  # the model knows nothing of shorter sentences
_ROOM_FOR_ONE_MORE = 14  # words; in a shorter sentence, what a rule found is all that there is

_Likely = tuple[int, int, list[str]]  # a sentence, its number of words, and the components that the model sees in it


class ResponseReader:
    def __init__(self, rules: Iterable[Rule], silenced: Mapping[str, tuple[str, ...]]) -> None:
        """The model does not read a sentence that holds a phrase which the team has `silenced` for its component."""
        quiet = tuple(phrase for rule in _BARS for phrase in silenced.get(rule, ()))
        self._matcher = Matcher([*rules, Rule(id=DISCLAIMER.id, why="", phrases=quiet)])

    def find(self, script: Script, turns: list[int]) -> list[list[Hit]]:
        """The components, deflections and named feelings of each of the turns."""
        all_hits = [self._matcher.find(script, *script.turn_span(turn)) for turn in turns]
        return [_joined(script, *found) for found in zip(all_hits, _likely(script, turns), strict=True)]


def _likely(script: Script, turns: list[int]) -> list[list[_Likely]]:
    """For each turn, the sentences in which the model sees a component."""
    model = shipped("components")
    sentences, bounds = script.sentences_of(np.array(turns, np.int64))
    components = [f"component.{label}" for label in model.labels]
    passes = model.sentence_scores(script, sentences, _WORTH_READING) >= [_BARS[rule] for rule in components]
    seen = (list(compress(components, row)) for row in passes.tolist())
    read = list(zip(sentences.tolist(), script.sentence_lengths[sentences].tolist(), seen, strict=True))
    return [
        [(sentence, words, rules) for sentence, words, rules in read[first:last] if rules]
        for first, last in pairwise(bounds.tolist())
    ]


def _joined(script: Script, hits: list[Hit], likely: list[_Likely]) -> list[Hit]:
    """The rules' hits in a turn, with the first sentence for each component that only the model sees."""
    found = [hit for hit in hits if hit[2] != DISCLAIMER.id]
    if not likely:
        return sorted(found)
    by_sentence: dict[int, set[str]] = {}
    for hit in hits:
        by_sentence.setdefault(script.sentence_at(hit[0]), set()).add(hit[2])
    fired = {hit[2] for hit in hits}
    for sentence, words, rules in likely:
        ruled = by_sentence.get(sentence, set())
        is_settled = words < _ROOM_FOR_ONE_MORE and not ruled.isdisjoint(_BARS)
        if not is_settled and DISCLAIMER.id not in ruled and words >= _FEWEST_WORDS:
            found += [(*script.sentence_span(sentence), rule) for rule in rules if rule not in fired]
            fired.update(rules)
    return sorted(found)
