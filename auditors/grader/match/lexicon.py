"""Rules as one list of wordings, for a `Scanner`."""

from collections.abc import Iterable, Mapping

from auditors.rules.rule import Rule
from auditors.text.patterns import expand_across_commas


class Lexicon:
    """Phrases with no gaps, anchors or negation, of which each wording belongs to one rule.

    `rules[n]` is the rule of `wordings[n]`, or None for a look-alike, which hides the shorter phrases inside it.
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
