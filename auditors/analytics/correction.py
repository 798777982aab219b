"""A rate corrected for the grader's errors, on plain numbers.

This is prediction-powered inference (Angelopoulos et al. 2023): the grader's count on all calls, plus its mean error on
a random sample. The error is measured apart for each of the grader's answers, which keeps a rate between 0 and 1.
The paper's normal interval shrinks to nothing when a sample holds no error, so this one is drawn from Jeffreys' prior.
"""

import math
from typing import NamedTuple

import numpy as np

from auditors.analytics.facts import Floats, Integers

# What a call is to a rate.
OUTSIDE, NO, YES = range(3)
UNKNOWN = -1

_DRAWS = 2000
_MOST_SWAY = 0.25  # of the interval's width, by which the unjudged calls may be able to move a value that is given


class Population(NamedTuple):
    """Sums over all the calls that could have been drawn, by the grader's answer."""

    calls: Floats
    chances: Floats  # of being drawn
    inverse_chances: Floats


class Audited(NamedTuple):
    """One entry for each call that was drawn."""

    machine: Integers
    person: Integers  # UNKNOWN until it is judged
    chances: Floats


class Corrected(NamedTuple):
    value: float  # NaN if it hangs on calls that nobody has judged
    low: float
    high: float


def corrected_rate(population: Population, audited: Audited, *, conditional: bool) -> Corrected:
    """The share of YES among NO and YES, with its 95% interval. Calls can be OUTSIDE only if it is `conditional`.

    A drawn call that nobody has judged may have been skipped for what it holds, so each bound assumes the worst of it.
    """
    is_open = audited.person == UNKNOWN

    def assuming(answers: Integers | int) -> Audited:
        return audited._replace(person=np.where(is_open, answers, audited.person))

    value, least, most = (
        float(rate(_expected_counts(population, assuming(answers)))) for answers in (audited.machine, NO, YES)
    )
    lowest = _plausible_rates(population, assuming(NO), conditional)
    highest = _plausible_rates(population, assuming(YES), conditional) if is_open.any() else lowest
    if not len(lowest) or not len(highest):
        return Corrected(value, math.nan, math.nan)
    low, high = float(np.fmin(np.quantile(lowest, 0.025), least)), float(np.fmax(np.quantile(highest, 0.975), most))
    return Corrected(math.nan if most - least > _MOST_SWAY * (high - low) else value, low, high)


def effective_size(weights: Floats) -> float:
    """How many equally weighted calls would say as much (Kish)."""
    return float(weights.sum() ** 2 / (weights**2).sum()) if weights.any() else 0.0


def evenness(calls: float, chances: float, inverse_chances: float) -> float:
    """What a drawn call is worth: 1 if all the calls had the same chance, and less the more their chances differ."""
    return min(calls**2 / (chances * inverse_chances), 1.0) if chances else 1.0


def _expected_counts(population: Population, audited: Audited) -> Floats:
    counts = np.bincount(audited.person, minlength=3).astype(float)
    for answer in (OUTSIDE, NO, YES):
        unseen, seen = _evidence(population, audited, answer)
        counts += unseen * (seen / seen.sum() if seen.any() else np.eye(3)[answer])
    return counts


def _plausible_rates(population: Population, audited: Audited, conditional: bool) -> Floats:
    chance = np.random.default_rng(0)  # so that the same audit always shows the same interval
    counts = np.tile(np.bincount(audited.person, minlength=3), (_DRAWS, 1))
    prior = np.array([conditional, 1, 1]) / 2
    for answer in (OUTSIDE, NO, YES):
        unseen, seen = _evidence(population, audited, answer)
        if unseen:
            shares = chance.standard_gamma(seen + prior, (_DRAWS, 3))
            counts += chance.multinomial(unseen, shares / shares.sum(axis=1, keepdims=True))
    rates = rate(counts)
    return rates[~np.isnan(rates)]


def _evidence(population: Population, audited: Audited, answer: int) -> tuple[int, Floats]:
    """Of the calls with one answer of the grader's: how many were not drawn, and what people said of the others."""
    drawn = audited.machine == answer
    unseen = round(population.calls[answer]) - int(drawn.sum())
    stands_for = 1 / audited.chances[drawn] - 1
    if not stands_for.any():
        return unseen, np.zeros(3)
    # Many calls from one corner must not pass for knowledge of the rest, even if none of the rest happened to be drawn.
    size = min(effective_size(stands_for), len(stands_for) * evenness(*(sums[answer] for sums in population)))
    return unseen, size * np.bincount(audited.person[drawn], stands_for, 3) / stands_for.sum()


def rate(counts: Floats | Integers) -> Floats:
    """From counts by answer. NaN where all calls are OUTSIDE."""
    with np.errstate(invalid="ignore"):
        return np.asarray(counts[..., YES] / (counts[..., NO] + counts[..., YES]))
