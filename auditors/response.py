"""Marks an agent's answer to a grievance: by the rules first, then by fitted tables for wording that no rule lists."""

from collections.abc import Iterable, Mapping
from functools import cache

from auditors.rules.component_tables import load_component_tables
from auditors.rules.components import DISCLAIMER
from auditors.rules.confidence import COMPONENT_BARS
from auditors.rules.table import tokens
from auditors.text.matcher import Hit, Matcher
from auditors.text.rule import Rule
from auditors.text.script import Script

_FEWEST_WORDS, _MOST_WORDS = 4, 60  # the tables know nothing of shorter or longer sentences
_ROOM_FOR_ONE_MORE = 14  # words; in a shorter sentence, what a rule found is all that there is
_tables = cache(load_component_tables)


class ResponseReader:
    def __init__(self, rules: Iterable[Rule], silenced: Mapping[str, tuple[str, ...]]) -> None:
        """A table does not read a sentence that holds a phrase which the team has `silenced` for its component."""
        quiet = tuple(phrase for rule in COMPONENT_BARS for phrase in silenced.get(rule, ()))
        self._matcher = Matcher([*rules, Rule(id=DISCLAIMER.id, why="", phrases=quiet)])

    def find(self, script: Script, start: int, end: int) -> list[Hit]:
        """The components, deflections and named feelings of the turn between two offsets."""
        hits = self._matcher.find(script, start, end)
        by_sentence: dict[int, set[str]] = {}
        for hit in hits:
            by_sentence.setdefault(script.sentence_at(hit[0]), set()).add(hit[2])
        fired = {hit[2] for hit in hits}
        hits = [hit for hit in hits if hit[2] != DISCLAIMER.id]
        for sentence in range(script.sentence_at(start), script.sentence_at(end - 1) + 1):
            first, last = script.sentence_span(sentence)
            words, ruled = tokens(script.words[first:last]), by_sentence.get(sentence, set())
            is_settled = len(words) < _ROOM_FOR_ONE_MORE and not ruled.isdisjoint(COMPONENT_BARS)
            if is_settled or DISCLAIMER.id in ruled or not _FEWEST_WORDS <= len(words) <= _MOST_WORDS:
                continue
            for rule, table in _tables().items():
                if rule not in fired and table.log_odds(sum(table.shares(words)), len(words)) >= COMPONENT_BARS[rule]:
                    hits.append((first, last, rule))
                    fired.add(rule)
        return sorted(hits)
