"""How often useless coaching of the worst agents is called a success, and how often useful coaching is.

Run it with `python -m tests.analytics.coaching_simulation [NOTES]`. Each draw makes sixteen weeks of calls, notes the
worst tenth of the agents after the twelfth, and asks `coaching_result` itself after each of the last four.
"""

import sys
from collections import Counter
from datetime import timedelta
from typing import NamedTuple, get_args

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from auditors.analytics.coaching_results import coaching_result
from auditors.analytics.estimation import tail
from auditors.card import PolitenessVerdict
from auditors.store.coaching_notes import CoachingNote
from tests.analytics.invented import LAST_DAY, dataset, invented_facts, named, numbered

BEFORE, AFTER = 12, 4
DAY = (LAST_DAY - pd.Timedelta(weeks=AFTER)).date()
_LINGERS = 0.7  # the correlation of one week's form with the next's


class Floor(NamedTuple):
    agents: int = 40
    weekly_calls: int = 25  # for each agent
    rate: float = 0.15
    unlike: float = 0.5  # how agents differ for good: a standard deviation of the log odds
    spells: float = 0.0  # the same for how an agent's form comes and goes
    judged_on: int = 4  # the weeks on which the manager picks the worst
    drift: float = 1.0  # what everyone's rate is multiplied by afterwards


FLOORS = {
    "40 agents who are all alike": Floor(unlike=0),
    "40 agents who differ": Floor(),
    "the same, picked on all twelve weeks": Floor(judged_on=12),
    "the same, with real bad spells of some weeks": Floor(spells=0.4),
    "the same, with spells, picked on all twelve weeks": Floor(spells=0.4, judged_on=12),
    "the same, while everyone's rate falls by 30%": Floor(drift=0.7),
    "40 agents with 100 calls a week, and mild spells": Floor(weekly_calls=100, spells=0.2),
    "40 agents with 5 calls a week": Floor(weekly_calls=5, rate=0.3),
    "5 agents with 100 calls a week, and spells": Floor(agents=5, weekly_calls=100, spells=0.3),
}


def outcomes(floor, notes, effect=1.0, seed=0):
    """The shares of notes that are ever called a success or a harm, and that a plain before and after would credit."""
    rng, shape = np.random.default_rng(seed), (BEFORE + AFTER, floor.agents, floor.weekly_calls)
    week, agent, _ = (places.ravel() for places in np.indices(shape))
    facts = invented_facts(week.size, agents=floor.agents)
    facts["agent"] = numbered(agent, "Agent", floor.agents)
    # Each week's calls are on its last day, and the note's own day has none.
    days = 7 * (week - BEFORE + 1) - (week < BEFORE)
    facts["started_at"] = pd.Timestamp(DAY, tz="UTC") + pd.to_timedelta(days, unit="D")
    counts = Counter()
    while counts["notes"] < notes:
        bald = rng.random(shape) < _chances(floor, rng)[:, :, None]
        recent = bald[BEFORE - floor.judged_on : BEFORE].sum(axis=(0, 2))
        worst = np.argsort(-recent, kind="stable")[: max(floor.agents // 10, 1)]
        bald[BEFORE:, worst] &= rng.random((AFTER, len(worst), floor.weekly_calls)) < effect
        facts["politeness"] = named(np.where(bald.ravel(), 2, 1), get_args(PolitenessVerdict))
        coached = [
            CoachingNote(day=DAY, text="-", measure="bald", dimension="agent", name=f"Agent {n:03}") for n in worst
        ]
        looks = [_look(facts[: (BEFORE + weeks) * bald[0].size], coached) for weeks in range(1, AFTER + 1)]
        for results in zip(*looks, strict=True):
            before, after = results[-1].before, results[-1].after
            assert after.scope.end == DAY + timedelta(weeks=AFTER)
            counts.update({result.verdict for result in results} | {"notes"})
            counts["naive"] += after.value < before.value and tail(after.measure, after.sums, before.sums) < 0.025
    return {name: counts[name] / counts["notes"] for name in ("worked", "worse", "naive")}


def _chances(floor, rng):
    form = rng.normal(size=(BEFORE + AFTER, floor.agents))
    for week in range(1, len(form)):
        form[week] = _LINGERS * form[week - 1] + (1 - _LINGERS**2) ** 0.5 * form[week]
    chances = expit(logit(floor.rate) + floor.unlike * rng.normal(size=floor.agents) + floor.spells * form)
    chances[BEFORE:] *= floor.drift
    return chances


def _look(facts, notes):
    data = dataset(facts)
    data.notes = notes
    return [coaching_result(data, note) for note in notes]


if __name__ == "__main__":
    notes = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    print(f"Of {notes:,} notes. Useless: called a success, a harm, a success by before and after. Halving: a success.")
    for name, floor in FLOORS.items():
        shares = [*outcomes(floor, notes).values(), outcomes(floor, notes // 2, effect=0.5)["worked"]]
        print(*(f"{share:6.1%}" for share in shares), name, sep="  ", flush=True)
