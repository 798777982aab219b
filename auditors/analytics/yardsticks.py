"""What a rate would have done had nobody acted, from plain counts.

People are coached after a bad spell, and a bad spell ends by itself. So the weeks before are not the yardstick. An
agent's usual rate is estimated as an insurer estimates a driver's (Bühlmann-Straub credibility): their own record,
which counts for less the more it swings, is pulled toward the floor's.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import special

from auditors.analytics.facts import Floats

SPELL = 4  # weeks
WEEKS_BEFORE = 3 * SPELL
_UNDERSTATED = 0.25  # the chance that a swing is larger than we allow for
_NO_SWING = 1e-7
_FLOOR_SWING = 0.04  # how far a whole floor may be thought to move in a month: 7 points either way from 15%


class Counts(NamedTuple):
    """A row for each agent, campaign or team, and a column for each stretch of time."""

    hits: Floats
    calls: Floats

    def joined(self, columns: int) -> "Counts":
        """With each run of so many columns made one."""
        return Counts(*(part.reshape(len(part), -1, columns).sum(axis=2) for part in self))

    def within(self, columns: slice) -> "Counts":
        return Counts(self.hits[:, columns], self.calls[:, columns])


class Yardstick(NamedTuple):
    rate: float
    doubt: float  # its variance, as a share of rate * (1 - rate)
    follows_others: bool = False

    def fewest(self, calls: int, chance: float) -> int:
        """Luck gives fewer hits than this, in so many calls, with no more than this chance (beta-binomial, mid-p)."""
        strength = max(1 / self.doubt - 1, 1e-3)
        alpha, beta, hits = self.rate * strength, (1 - self.rate) * strength, np.arange(calls)
        steps = np.log((calls - hits) * (hits + alpha) / ((hits + 1) * (calls - hits - 1 + beta)))
        logs = np.concatenate([[0], np.cumsum(steps)])
        chances = special.softmax(logs)
        return int(np.searchsorted(np.cumsum(chances) - chances / 2, chance, side="right"))

    def mirrored(self) -> "Yardstick":
        """The same for the calls that are no hits."""
        return self._replace(rate=1 - self.rate)


def yardsticks(before: Counts, after: Counts, row: int, others: list[int]) -> list[Yardstick]:
    """Each fair guess at one row's rate in the weeks `after`. An effect has to beat them all.

    The guesses take the last spell in or leave it out, and do or do not follow the `others`, whom nobody coached.
    """
    spells, weeks = before.joined(SPELL), after.calls.shape[1]
    weekly, lasting = _swing(before), _swing(spells)
    hits, calls = (part.sum(axis=1) for part in after)
    found = []
    for record in (spells, spells.within(slice(-1))):
        rates, worth = _usual_rates(record, max(lasting, weekly / SPELL))
        doubts = 1 / (worth + 1) + max(lasting, weekly / weeks)
        found.append(Yardstick(float(rates[row]), float(doubts[row])))
        if seen := calls[others].sum():
            shares = calls[others] / seen
            foreseen, noise = shares @ rates[others], shares**2 @ doubts[others] + 1 / seen
            moved = _in_step(rates[row], foreseen, (hits[others].sum() + foreseen) / (seen + 1))
            trust = _FLOOR_SWING / (_FLOOR_SWING + noise)  # one erratic colleague says little about the floor
            rate, doubt = rates[row] + trust * (moved - rates[row]), doubts[row] + trust * noise
            found.append(Yardstick(float(rate), float(doubt), follows_others=True))
    return found


def _in_step(rate: float, was: float, now: float) -> float:
    """A rate that has gone the same part of the way to 0, or to 1, as another."""
    return rate * now / was if now < was else 1 - (1 - rate) * (1 - now) / (1 - was)


def _usual_rates(spells: Counts, swing: float) -> tuple[Floats, Floats]:
    """Each row's rate in the long run, and how many calls that estimate is worth."""
    discount = 1 / (1 + swing * spells.calls)
    hits, calls = ((part * discount).sum(axis=1) for part in spells)
    floor = (hits.sum() + 0.5) / (calls.sum() + 1)
    # The more alike the rows are, the more the floor says about each: at most, all that the other rows are worth.
    unlike = _swing(Counts(hits[None], calls[None]))
    pull = np.clip(np.minimum(1 / unlike - 1, calls.sum() - calls), 1, math.inf)
    return (hits + pull * floor) / (calls + pull), calls + pull


def _swing(counts: Counts) -> float:
    """How much rates differ along a row beyond the luck of the calls, as a share of rate * (1 - rate).

    It is the moment estimate of the intraclass correlation, from Pearson's statistic, and errs on the high side.
    """
    varied = (counts.hits.sum(axis=1) > 0) & ((counts.calls - counts.hits).sum(axis=1) > 0)
    hits, calls = counts.hits[varied], counts.calls[varied]
    totals = calls.sum(axis=1)
    rates = (hits.sum(axis=1) / totals)[:, None]
    freedom = np.count_nonzero(calls) - len(calls)
    room = (totals - (calls**2).sum(axis=1) / totals).sum() - freedom
    if not freedom or room <= 0:
        return _NO_SWING
    distance = ((hits - calls * rates) ** 2 / (calls * rates * (1 - rates)).clip(1e-12)).sum()
    distance *= freedom / special.chdtri(freedom, 1 - _UNDERSTATED)
    return float(np.clip((distance - freedom) / room, _NO_SWING, 1))
