"""How the stored calls would do under settings that are not yet in force."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

import pandas as pd

from auditors.call import Call
from auditors.grader import grader_for
from auditors.rules.checks import Check
from auditors.running import batch
from auditors.running.batch import Progress
from auditors.settings import Settings
from auditors.store import Store, preview_regrade
from auditors.store.database import in_batches


@dataclass
class Trial:
    """The keys of the graded calls that a check applies to, in the order of import."""

    check: Check
    passed: list[int] = field(default_factory=list)
    failed: list[int] = field(default_factory=list)


def try_settings(
    store: Store, settings: Settings, *, jobs: int | None = None, progress: Progress | None = None
) -> tuple[list[Trial], pd.DataFrame]:
    """A trial of each check that is new or changed, and the calls whose figures would change."""

    def half(number: int) -> Progress | None:
        return progress and (lambda done, total: progress(number * total + done, 2 * total))

    in_force = store.settings().checks
    new = [check for check in settings.checks if check not in in_force]
    trials = _try_checks(store, new, jobs, half(0))
    return trials, preview_regrade(store, settings, jobs=jobs, progress=half(1) if new else progress)


def _try_checks(store: Store, checks: Sequence[Check], jobs: int | None, progress: Progress | None) -> list[Trial]:
    settings, trials = Settings(checks=list(checks)), {check.name: Trial(check) for check in checks}
    keys = _keys_in_reach(store, checks)
    batches = (list(store.calls(some)) for some in in_batches(keys))
    done = 0
    with closing(batch.run(partial(_outcomes, settings), batches, jobs=jobs)) as results:
        for outcomes in results:
            for key, passes in outcomes.items():
                for name, passed in passes.items():
                    (trials[name].passed if passed else trials[name].failed).append(key)
            done += len(outcomes)
            if progress:
                progress(done, len(keys))
    return list(trials.values())


def _keys_in_reach(store: Store, checks: Sequence[Check]) -> list[int]:
    campaigns = {campaign for check in checks for campaign in check.campaigns or [""]}
    if "" in campaigns:  # all campaigns, or the calls that have none, which cannot be looked up by name
        return list(store.select().tolist())
    return sorted(key for campaign in campaigns for key in store.select(campaign).tolist())


def _outcomes(settings: Settings, calls: list[tuple[int, Call]]) -> dict[int, dict[str, bool]]:
    cards = grader_for(settings).grade_many(call for _, call in calls)
    return {
        key: {result.name: result.passed for result in card.conduct.checks}
        for (key, _), card in zip(calls, cards, strict=True)
    }
