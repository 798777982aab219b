"""Tables of facts for invented calls, drawn at random, and a store that holds nothing else."""

import json
from typing import get_args

import numpy as np
import pandas as pd

from auditors.analytics import Dataset
from auditors.card import (
    ApologyVerdict,
    Component,
    ConductVerdict,
    MisconductKind,
    NotGraded,
    PolitenessVerdict,
    SignalKind,
    Strategy,
    Typology,
)
from auditors.rules.checks import Check
from auditors.settings import Settings
from auditors.store.roster import Roster

LAST_DAY = pd.Timestamp("2026-12-27", tz="UTC")
CHECK = Check("Notice: 100% | “said” & *meant*", must_say=["is recorded"])


class FactsOnly:
    def __init__(self, facts, findings=None, settings=None):
        self._facts, self._findings, self._settings = facts, findings, settings or Settings()

    def facts(self):
        return self._facts

    def shares(self):
        return None

    def coaching_notes(self):
        return []

    def roster(self):
        return Roster()

    def findings(self):
        return self._findings

    def settings(self):
        return self._settings

    def find(self, words):
        return self._facts["key"].to_numpy()[:: len(words)]

    def cards_by_key(self, keys):
        return {}


def dataset(facts, findings=None, settings=None):
    return Dataset(FactsOnly(facts, findings, settings))


def named(codes, names):
    return pd.Categorical.from_codes(codes, list(names))


def numbered(codes, prefix, count):
    return named(codes, [f"{prefix} {number:03}" for number in range(count)])


def invented_facts(calls, seed=0, *, campaigns=5, agents=12, versions=3, days=84, bald=0.1, gaps=0.0, incidents=0.0):
    """`bald` is one chance, or one for each call. `gaps` is the share of missing values, and of each odd case.

    `incidents` is the chance of each kind of misconduct and signal, and of a failed check.
    """
    rng = np.random.default_rng(seed)

    def chance(share):
        return rng.random(calls) < share

    def some(count):
        return np.where(chance(gaps), -1, rng.integers(count, size=calls))

    def small(values):
        return np.asarray(values).astype(np.int16)

    not_graded = np.where(chance(gaps), rng.integers(3, size=calls), -1)
    graded = not_graded < 0
    has_bald = chance(bald) & graded
    requests = (has_bald | chance(0.9)) * graded * rng.integers(1, 6, size=calls)
    politeness = np.where(has_bald, 2 + chance(0.3), requests > 0)
    apology = np.where(graded & ~chance(gaps), rng.choice(5, size=calls, p=[0.7, 0.1, 0.1, 0.04, 0.06]), -1)
    apologised, no_chance = np.isin(apology, [1, 2, 3]), (apology == 4) & chance(0.2)
    review = np.where(chance(2 * gaps) & graded, rng.integers(2, size=calls), -1)
    new_politeness = np.where((review == 1) & chance(0.5), (politeness + 1) % 4, politeness)
    new_apology = np.where((review == 1) & (new_politeness == politeness), (apology + 2) % 5, apology)
    seconds = rng.integers(days * 86_400, size=calls)
    started_at = LAST_DAY + pd.Timedelta(seconds=86_399) - pd.to_timedelta(seconds, unit="s")
    weight = np.where(graded, rng.beta(8, 12, size=calls) - 0.05 * has_bald, np.nan).clip(0, 1).astype(np.float32)
    verdicts, answers = get_args(PolitenessVerdict), get_args(ApologyVerdict)
    return pd.DataFrame(
        {
            "key": np.arange(calls) * 2 + 1,
            "campaign": numbered(some(campaigns), "Campaign", campaigns),
            "agent": numbered(some(agents), "Agent", agents),
            "version": numbered(some(versions), "v", versions),
            "outcome": named(some(3), ["booked", "declined", "voicemail"]),
            "not_graded": named(not_graded, get_args(NotGraded)),
            "sides": named(chance(gaps).astype(int), ["stated", "guessed", "doubted", "chosen"]),
            "politeness": named(new_politeness, verdicts),
            "apology": named(new_apology, answers),
            "machine_politeness": named(politeness, verdicts),
            "machine_apology": named(apology, answers),
            "typology": named(np.where(np.isin(apology, [1, 2]), rng.integers(3, size=calls), -1), get_args(Typology)),
            "review": named(review, ["agreed", "overridden"]),
            "started_at": started_at.where(~chance(gaps)),
            "requests": small(requests),
            "bald": small(has_bald * np.where(politeness == 3, 3, 1)),
            **{name: small(requests * chance(0.4)) for name in ("direct", "imperatives", "questions", "statements")},
            **{name: small(requests * chance(0.5 / rank)) for rank, name in enumerate(get_args(Strategy), 1)},
            **{name: apologised & chance(0.7 / rank) for rank, name in enumerate(get_args(Component), 1)},
            **{
                name: small(graded & chance(0.04))
                for name in ("condescension", "possible_grievances", "low_agent_turns", "low_callee_turns")
            },
            "unanswered_episodes": small(((apology == 4) & ~no_chance) | (apologised & chance(0.1))),
            "no_chance_to_reply": no_chance,
            "repair_without_apology": (apology == 4) & ~no_chance & chance(0.3),
            "weight": weight,
            "lowest_weight": weight * np.float32(0.6),
            **{
                name: weight * np.float32(scale)
                for name, scale in {"hedges": 1.5, "formality": 2, "directives": 0.6, "context": -0.1}.items()
            },
            "stale": chance(gaps / 2),
            "instructions": small(requests * chance(0.1)),
            **conduct_facts(chance, graded, review, incidents),
        }
    ).pipe(as_reviewed)


def conduct_facts(chance, graded, review, share):
    kinds = {kind: graded & chance(share) for kind in get_args(MisconductKind)}
    signals = {kind: chance(share) for kind in get_args(SignalKind)}
    verdict = np.select([~graded, kinds["insult"] | kinds["threat"], kinds["blame"] | kinds["dismissal"]], [-1, 2, 1])
    seen = (review >= 0) & chance(0.8)
    overruled = seen & (review == 1) & chance(share)
    checked = graded & chance(0.7 * bool(share))
    failed = checked & chance(share)
    return {
        **kinds,
        **{f"machine_{kind}": found for kind, found in signals.items()},
        **{kind: found & ~overruled for kind, found in signals.items()},
        "machine_conduct": named(verdict, get_args(ConductVerdict)),
        "conduct": named(np.where(overruled, (verdict + 1) % 3, verdict), get_args(ConductVerdict)),
        "checks": checked.astype(np.int16),
        "failed_checks": failed.astype(np.int16),
        "check_results": named(
            checked.astype(int) + failed - 1, [json.dumps({CHECK.name: ok}) for ok in (True, False)]
        ),
        "conduct_reviewed": seen,
        "failed_check_reviewed": seen & failed,
    }


def as_reviewed(facts):
    """With the columns of reviews that saw today's verdicts."""
    for name in ("politeness", "apology", "conduct"):
        saw = facts["conduct_reviewed"] if name == "conduct" else facts["review"].notna()
        own, machine = (facts[column].astype(object).fillna("") for column in (name, f"machine_{name}"))
        facts[f"seen_{name}"] = facts[f"machine_{name}"].where(saw)
        facts[f"{name}_overridden"] = own != machine
    return facts.assign(changed_since_review=False, disputed=False)


_REVIEWED = ("politeness", "apology", "conduct", *get_args(SignalKind))
_CALM = {
    "started_at": LAST_DAY,
    "requests": 1,
    "weight": 0.5,
    "lowest_weight": 0.3,
    "politeness": "COURTEOUS",
    "apology": "NO_GRIEVANCE",
    "conduct": "CIVIL",
    "sides": "stated",
}


def calls_like(*batches):
    """A selection of so many calls of each kind, given as (count, how they differ from a calm, courteous call)."""
    types = invented_facts(0).dtypes
    blank = {name: None if kind == "category" else 0 for name, kind in types.items()}
    rows = []
    for count, changes in batches:
        row = blank | _CALM | changes
        rows += [row | {f"machine_{n}": changes.get(f"machine_{n}", row[n]) for n in _REVIEWED}] * count
    facts = pd.DataFrame(rows).astype(
        {name: "category" if kind == "category" else kind for name, kind in types.items()}
    )
    return dataset(as_reviewed(facts).assign(key=facts.index + 1)).select()
