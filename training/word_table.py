"""Fits the table of weights for words and word pairs."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
import snowballstemmer
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from auditors.grader.models.table import DAMPINGS

_FREEDOM = 3.0  # the inverse of the penalty on large weights
_LIGHTEST_PAIR = 20  # hundredths; lighter ones would double the table and change next to nothing
_stem = cache(snowballstemmer.stemmer("english").stemWord)


def fit_table(
    vocabulary: Sequence[str], passages: Sequence[list[int]], targets: NDArray[np.float32]
) -> dict[str, NDArray[Any]]:
    """What a `WordTable` is made from. A passage lists places in the vocabulary, with 0 for an unknown word."""

    def features(words: list[int]) -> list[str]:
        # A stem lets "charged" learn from "charging". Its weight is folded into each of its words afterwards.
        singles = [name for word in words if word for name in (str(word), f"~{_stem(vocabulary[word])}")]
        pairs = pairwise([0, *(word or None for word in words)])
        return singles + [f"{first} {second}" for first, second in pairs if first is not None and second]

    counter = CountVectorizer(analyzer=features, min_df=2)
    counts = counter.fit_transform(passages)
    fits = [_regression(counts, DAMPINGS[list(map(len, passages))], column) for column in targets.T]
    weights = dict(zip(counter.get_feature_names_out(), 100 * np.array([fit[0] for fit in fits]).T, strict=True))
    none = np.zeros(len(fits))
    words = [
        weights.get(str(place), none) + weights.get(f"~{_stem(word)}", none) for place, word in enumerate(vocabulary)
    ]
    pairs = {name: weight for name, weight in weights.items() if " " in name and max(abs(weight)) >= _LIGHTEST_PAIR}
    return {
        "pairs": np.array([name.split() for name in pairs], np.uint16).reshape(-1, 2),
        "weights": np.rint([*words, *pairs.values()]).astype(np.int16),
        "biases": np.array([fit[1] for fit in fits], np.float32),
    }


def _regression(counts: Any, dampings: NDArray[Any], targets: NDArray[np.float32]) -> tuple[NDArray[Any], float]:
    """Logistic regression, in which a feature is freer to take weight the more one-sided its counts are."""
    present = (counts > 0).T
    seen_in, seen_out = present @ targets + 1, present @ (1 - targets) + 1
    freedom = 0.5 + abs(np.log(seen_in / seen_in.sum() * seen_out.sum() / seen_out)) / 2
    rows = sparse.diags(1 / dampings) @ counts @ sparse.diags(freedom)
    # A target between 0 and 1 is an example of each kind, in that proportion.
    shares = np.concatenate([targets, 1 - targets])
    both, kinds, counted = sparse.vstack([rows, rows]).tocsr(), np.repeat([1, 0], len(targets)), shares > 0
    model = LogisticRegression(C=_FREEDOM, solver="newton-cg", tol=1e-6)
    model.fit(both[counted], kinds[counted], sample_weight=shares[counted])
    return model.coef_[0] * freedom, model.intercept_[0]
