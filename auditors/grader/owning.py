"""Finds where an agent owns the fault behind a complaint, with or without saying sorry."""

from collections.abc import Container, Iterable, Sequence

from auditors.grader.match.matcher import Hit
from auditors.grader.rulebook import Rulebook
from auditors.rules.apologies import ASIDE, SUBJECTS
from auditors.text.folding import word_list
from auditors.text.script import Script


def find_owning(
    script: Script,
    rulebook: Rulebook,
    turns: Iterable[int],
    complaints: Sequence[int],
    stretch: range,
    all_complaints: Container[int],
) -> Hit | None:
    """The first admission in `turns` of the fault that `complaints` are about. The script numbers all turns.

    In `stretch`, from these complaints to the next episode, an admission is taken to be about them. Elsewhere it must
    not be plainly about something else.
    """
    complained_of = None
    for turn in turns:
        admissions, asides = _admissions(script, turn, rulebook)
        if not admissions:
            continue
        if complained_of is None:
            complained_of = _subjects(script, complaints)
        prompt = turn - 1 if script.turns[turn].index else turn
        named = _subjects(script, (prompt, turn))
        is_same = not named.isdisjoint(complained_of)
        if not is_same and turn not in stretch:
            if named and complained_of:
                continue
            if turn >= stretch.stop and rulebook.sorry.find(script, *script.turn_span(turn)):
                continue  # a fresh apology belongs to the later grievance
        for hit in admissions:
            # "Sorry to keep you waiting" may open the answer to a complaint, but before one it is only a greeting.
            is_aside = _overlaps(hit, asides) if turn in stretch else bool(asides)
            if is_same or prompt in all_complaints or not is_aside:
                return hit
    return None


def owns_a_fault(script: Script, turn: int, rulebook: Rulebook) -> bool:
    """Whether an agent's turn owns any fault, in more than an aside."""
    admissions, asides = _admissions(script, turn, rulebook)
    return any(not _overlaps(hit, asides) for hit in admissions)


def _admissions(script: Script, turn: int, rulebook: Rulebook) -> tuple[list[Hit], list[Hit]]:
    """A turn's admissions, and its asides."""
    hits = rulebook.owning.find(script, *script.turn_span(turn))
    return [hit for hit in hits if hit[2] != ASIDE.id], [hit for hit in hits if hit[2] == ASIDE.id]


def _overlaps(hit: Hit, others: Iterable[Hit]) -> bool:
    return any(start < hit[1] and hit[0] < end for start, end, _ in others)


def _subjects(script: Script, turns: Iterable[int]) -> set[str]:
    words = {word for turn in turns for word in word_list(script.words[slice(*script.turn_span(turn))])}
    return {subject for subject, its_words in SUBJECTS.items() if not its_words.isdisjoint(words)}
