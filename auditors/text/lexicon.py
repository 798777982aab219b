"""The quick matcher, for rules that scan every word of every call."""

from collections.abc import Iterable, Mapping

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

from auditors.text.patterns import expand_across_commas
from auditors.text.rule import Rule


class Lexicon:
    """Finds the longest phrase at each place, so a stretch of words counts once. No gaps, anchors or negation.

    `scan(script.words)` gives `(phrase, start, end)`, where `end` is one past the space after the phrase.
    `rules[phrase]` is its rule, or None for a look-alike, which hides the shorter phrases inside it.
    """

    def __init__(self, rules: Iterable[Rule], preferred: Mapping[str, Iterable[str]] | None = None) -> None:
        """`preferred` phrases, by rule id, belong to that rule even where another has the same wording."""
        rules = list(rules)
        owners: dict[bytes, Rule | None] = {}
        for rule in reversed(rules):  # the first rule to claim a wording keeps it
            for phrase in rule.phrases:
                owners.update(dict.fromkeys(expand_across_commas(phrase), rule))
        for rule in rules:
            for phrase in rule.unless:
                owners.update(dict.fromkeys(expand_across_commas(phrase)))
        claimed = {
            wording: rule
            for rule in rules
            for phrase in (preferred or {}).get(rule.id, ())
            for wording in expand_across_commas(phrase)
        }
        owners.update(claimed)
        self.wordings = list(owners)
        self.preferred = {self.wordings.index(wording) for wording in claimed}
        self.rules = list(owners.values())
        self.scan = BytesAhoCorasick(
            self.wordings, MatchKind.LeftmostLongest, Implementation.DFA
        ).find_matches_as_indexes
