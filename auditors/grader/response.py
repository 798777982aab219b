"""Marks an agent's answer to a grievance: by the rules first, then by fitted tables for wording that no rule lists."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import pairwise

import numpy as np

from auditors.grader.match.matcher import Hit, Matcher
from auditors.grader.models.component_tables import load_component_tables
from auditors.grader.models.confidence import COMPONENT_BARS
from auditors.grader.models.scorer import Scorer
from auditors.rules.components import DISCLAIMER
from auditors.rules.rule import Rule
from auditors.text.arrays import holders, ranges, where
from auditors.text.script import Script

_FEWEST_WORDS, _MOST_WORDS = 4, 60  # the tables know nothing of shorter or longer sentences
_ROOM_FOR_ONE_MORE = 14  # words; in a shorter sentence, what a rule found is all that there is

_Likely = tuple[int, int, list[str]]  # a sentence, its number of words, and the components that the tables see in it


@cache
def _scorers() -> dict[str, Scorer]:
    return {rule: Scorer(table, _MOST_WORDS) for rule, table in load_component_tables().items()}


class ResponseReader:
    def __init__(self, rules: Iterable[Rule], silenced: Mapping[str, tuple[str, ...]]) -> None:
        """A table does not read a sentence that holds a phrase which the team has `silenced` for its component."""
        quiet = tuple(phrase for rule in COMPONENT_BARS for phrase in silenced.get(rule, ()))
        self._matcher = Matcher([*rules, Rule(id=DISCLAIMER.id, why="", phrases=quiet)])

    def find(self, script: Script, turns: list[int]) -> list[list[Hit]]:
        """The components, deflections and named feelings of each of the turns."""
        all_hits = [self._matcher.find(script, *script.turn_span(turn)) for turn in turns]
        return [_joined(script, *found) for found in zip(all_hits, _likely(script, turns), strict=True)]


def _likely(script: Script, turns: list[int]) -> list[list[_Likely]]:
    """For each turn, the sentences in which a table sees its component."""
    starts, numbers = script.sentence_bounds, np.array(turns, np.int64)
    sentences, bounds = ranges(*(holders(starts, script.turn_bounds[each]) for each in (numbers, numbers + 1)))
    spoken, word_bounds = script.tokens.within(starts[sentences], starts[sentences + 1])
    seen: list[list[str]] = [[] for _ in sentences]
    for rule, scorer in _scorers().items():
        scores = scorer.scores(scorer.shares(spoken.hashes, word_bounds), word_bounds)
        for passage in where(scores >= COMPONENT_BARS[rule]).tolist():
            seen[passage].append(rule)
    read = list(zip(sentences.tolist(), np.diff(word_bounds).tolist(), seen, strict=True))
    return [
        [(sentence, words, rules) for sentence, words, rules in read[first:last] if rules]
        for first, last in pairwise(bounds.tolist())
    ]


def _joined(script: Script, hits: list[Hit], likely: list[_Likely]) -> list[Hit]:
    """The rules' hits in a turn, with the first sentence for each component that only a table sees."""
    found = [hit for hit in hits if hit[2] != DISCLAIMER.id]
    if not likely:
        return sorted(found)
    by_sentence: dict[int, set[str]] = {}
    for hit in hits:
        by_sentence.setdefault(script.sentence_at(hit[0]), set()).add(hit[2])
    fired = {hit[2] for hit in hits}
    for sentence, words, rules in likely:
        ruled = by_sentence.get(sentence, set())
        is_settled = words < _ROOM_FOR_ONE_MORE and not ruled.isdisjoint(COMPONENT_BARS)
        if not is_settled and DISCLAIMER.id not in ruled and _FEWEST_WORDS <= words <= _MOST_WORDS:
            found += [(*script.sentence_span(sentence), rule) for rule in rules if rule not in fired]
            fired.update(rules)
    return sorted(found)
