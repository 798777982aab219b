"""Runs a team's own checks."""

import re
from collections import defaultdict
from collections.abc import Sequence

from auditors.card import CheckResult, Passage
from auditors.grader.match.matcher import Hit, Matcher
from auditors.rules.checks import Check
from auditors.rules.rule import Rule
from auditors.text.folding import to_ascii
from auditors.text.patterns import literal
from auditors.text.script import Script

_DIGITS = re.compile(rb"\d")


class Checker:
    def __init__(self, checks: Sequence[Check]) -> None:
        self._checks = checks
        phrases = {phrase for check in checks for phrase in check.phrases}
        self._matcher = Matcher(Rule(id=phrase, why="", phrases=(literal(phrase),)) for phrase in sorted(phrases))
        self._wanted = [set(check.phrases) for check in checks]

    def results(self, script: Script, campaigns: Sequence[str | None]) -> list[list[CheckResult]]:
        """For each call, the result of every check that applies to its campaign."""
        if not self._checks:
            return [[] for _ in campaigns]
        hits = self._matcher.find_by_turn(script, "agent")
        return [self._of_call(script, call, campaign, hits) for call, campaign in enumerate(campaigns)]

    def _of_call(
        self, script: Script, call: int, campaign: str | None, hits: dict[int, list[Hit]]
    ) -> list[CheckResult]:
        first = script.first_turns[call]
        spoken = [first + turn.index for turn in script.turns_of(call) if turn.speaker == "agent" and turn.text]
        results = []
        for check, wanted in zip(self._checks, self._wanted, strict=True):
            if check.applies_to(campaign):
                found = (hit for turn in spoken[: check.within_turns] for hit in hits.get(turn, ()))
                results.append(
                    _result(script, check, [hit for hit in found if hit[2] in wanted and _says(script, hit)])
                )
        return results


def _says(script: Script, hit: Hit) -> bool:
    """To the matcher every digit is alike, but "0% interest" is not "9% interest"."""
    start, end, phrase = hit
    return _DIGITS.findall(script.folded, start, end) == _DIGITS.findall(to_ascii(phrase))


def _result(script: Script, check: Check, hits: list[Hit]) -> CheckResult:
    rule = f"check.{check.kind}"
    by_sentence: dict[int, list[Hit]] = defaultdict(list)
    for start, end, _ in hits[:1] if check.must_say else hits:
        by_sentence[script.sentence_at(start)].append((start, end, rule))
    evidence = [script.passage(Passage, sentence, found) for sentence, found in by_sentence.items()]
    return CheckResult(check.name, bool(hits) == bool(check.must_say), check.kind, evidence)
