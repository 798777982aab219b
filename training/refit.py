"""Refits the tables to the sentences in invented/: `python -m training.refit`."""

import random
from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib.resources.abc import Traversable
from itertools import pairwise
from pathlib import Path

import msgspec
import numpy as np
import snowballstemmer
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from auditors.grader.models.component_tables import COMPONENT_TABLES_FILE
from auditors.grader.models.table import START, TABLE_FILE, WordWeights, damping
from auditors.text.folding import fold, to_words
from auditors.text.words import spelt

Example = tuple[list[str], bool]

TRAINING = Path(__file__).with_name("invented")
_LETTERS = {
    "A": "component.acknowledgment",
    "R": "component.repair",
    "E": "component.explanation",
    "F": "component.forbearance",
}
_MIXTURES = 1
_FREEDOM = 3.0  # the inverse of the penalty on large weights
_LIGHTEST = 15  # hundredths; lighter entries would double the table and change next to nothing
_stem = cache(snowballstemmer.stemmer("english").stemWord)


def _labelled(folder: Path) -> Iterator[tuple[str, list[str]]]:
    lines = (line for path in sorted(folder.glob("*.tsv")) for line in path.read_text("utf-8").splitlines()[1:])
    for line in lines:
        label, text = line.split("\t")
        yield label, spelt(to_words(fold(text))).decode().split()


def fit_grievances() -> WordWeights:
    return fit([(words, {"complaint": True, "calm": False}[label]) for label, words in _labelled(TRAINING / "callees")])


def fit_components() -> dict[str, WordWeights]:
    replies = list(_labelled(TRAINING / "replies"))
    return {rule: fit([(words, letter in label) for label, words in replies]) for letter, rule in _LETTERS.items()}


def _mixtures(examples: list[Example]) -> Iterator[Example]:
    """Each example beside a calm one: calm words must not cancel a complaint, nor chance words add up to one."""
    chance = random.Random(0)
    calm = [words for words, complains in examples if not complains]
    for words, complains in examples * _MIXTURES:
        other = chance.choice(calm)
        yield (words + other if chance.random() < 0.5 else other + words), complains


def _features(words: list[str]) -> list[str]:
    # A stem lets "charged" learn from "charging". Its weight is folded into each of its words afterwards.
    return [*words, *(f"~{_stem(word)}" for word in words), *map(" ".join, pairwise([START, *words]))]


def fit(examples: list[Example]) -> WordWeights:
    """Logistic regression, in which a feature is freer to take weight the more one-sided its counts are."""
    seen = {label: Counter[str]() for label in (True, False)}
    for words, complains in examples:
        seen[complains].update(set(_features(words)))
    in_all = seen[True] + seen[False]
    known = {name for name, count in in_all.items() if count > 1 or " " not in name}
    prior = seen[False].total() / seen[True].total()
    freedom = {name: 0.5 + abs(np.log(prior * (seen[True][name] + 1) / (seen[False][name] + 1))) / 2 for name in known}

    examples = [*examples, *_mixtures(examples)]
    rows = (
        {
            name: count * freedom[name] / damping(len(words))
            for name, count in Counter(_features(words)).items()
            if name in known
        }
        for words, _ in examples
    )
    vectoriser = DictVectorizer()
    model = LogisticRegression(C=_FREEDOM, solver="newton-cg", tol=1e-9)
    model.fit(vectoriser.fit_transform(rows), [complains for _, complains in examples])
    weights = {
        name: 100 * weight * freedom[name]
        for name, weight in zip(vectoriser.feature_names_, model.coef_[0], strict=True)
    }
    return _as_table(round(100 * model.intercept_[0]), weights)


def _as_table(bias: int, weights: dict[str, float]) -> WordWeights:
    table = WordWeights(bias, {}, {})
    for name, weight in weights.items():
        first, _, second = name.partition(" ")
        if second and abs(weight) >= _LIGHTEST:
            table.pairs.setdefault(first, {})[second] = round(weight)
        elif not second and name[0] != "~" and abs(whole := weight + weights[f"~{_stem(name)}"]) >= _LIGHTEST:
            table.words[name] = round(whole)
    return table


def _write(file: Traversable, tables: WordWeights | dict[str, WordWeights]) -> None:
    Path(str(file)).write_bytes(msgspec.json.encode(tables).replace(b"},", b"},\n") + b"\n")


if __name__ == "__main__":
    _write(TABLE_FILE, fit_grievances())
    _write(COMPONENT_TABLES_FILE, fit_components())
