"""How often the Overview raises a false alarm, and how often it finds a real change.

Run it with `python -m tests.analytics.simulation [VISITS]`. Each visit draws fresh calls and asks `overview` itself.
"""

import sys
from typing import NamedTuple

import numpy as np
import pandas as pd

from auditors.analytics import overview
from tests.analytics.invented import LAST_DAY, dataset, invented_facts, numbered

BALD = 0.1


class Scenario(NamedTuple):
    """Two periods of `calls` each. The campaigns are of one size; agents and versions are dealt at random."""

    calls: int
    campaigns: int = 1
    agents: int = 1
    versions: int = 1
    doubled: str | None = None  # "all", or "campaign" for the first campaign alone


NO_CHANGE = {
    "300 calls a period, no slices": Scenario(300),
    "300 calls a period, 20 slices": Scenario(300, 5, 12, 3),
    "3,000 calls a period, 245 slices": Scenario(3000, 40, 200, 5),
    "60 campaigns of 500 calls a period": Scenario(30_000, 60),
}
DOUBLED = {
    "overall, 300 calls a period, 20 slices": Scenario(300, 5, 12, 3, "all"),
    "one of 60 campaigns of 500 calls a period": Scenario(30_000, 60, doubled="campaign"),
}


def visit(scenario, seed):
    """The Overview of one draw of the scenario."""
    places = np.arange(2 * scenario.calls)
    recent, campaign = places >= scenario.calls, places % scenario.campaigns
    changed = {None: False, "all": recent, "campaign": recent & (campaign == 0)}[scenario.doubled]
    facts = invented_facts(
        len(places), seed, agents=scenario.agents, versions=scenario.versions, bald=np.where(changed, 2 * BALD, BALD)
    )
    facts["campaign"] = numbered(campaign, "Campaign", scenario.campaigns)
    facts["started_at"] = LAST_DAY - pd.to_timedelta(places % 28 + 28 * ~recent, unit="D")
    return overview(dataset(facts).select())


def succeeds(scenario, seen):
    """With no change: any alarm at all, for better or worse. With one: the rise in bare orders, where it happened."""
    if scenario.doubled is None:
        return bool(seen.changes)
    if scenario.doubled == "all":
        return seen.headlines["bald"].verdict == "worse"
    return any(c.worse and (c.measure.name, c.name) == ("bald", "Campaign 000") for c in seen.changes)


def share_of_visits(scenario, visits):
    return sum(succeeds(scenario, visit(scenario, seed)) for seed in range(visits)) / visits


if __name__ == "__main__":
    visits = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    for heading, scenarios in (("No change: visits with an alarm", NO_CHANGE), ("10% to 20%: found", DOUBLED)):
        print(f"{heading}, of {visits:,}")
        for name, scenario in scenarios.items():
            print(f"  {share_of_visits(scenario, visits):6.1%}  {name}", flush=True)
