"""A fitted model: a table that chooses the passages worth reading, and a network that reads them."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from auditors.grader.models.network import REACHES, Layer, Network
from auditors.grader.models.table import LONGEST_PASSAGE, WordTable
from auditors.text.arrays import Integers, bounds_of, ranges, where
from auditors.text.hashes import HashTable, word_hashes
from auditors.text.script import Script

Scores = NDArray[np.float64]

_NO_WORDS = -20.0  # the log-odds of a span without a word
_STRIDE = LONGEST_PASSAGE // 2


class Model:
    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        """`arrays` are as training/refit.py saves them."""
        self.labels: list[str] = arrays["labels"].tolist()
        vocabulary = word_hashes(arrays["vocabulary"].tobytes())
        self._places = HashTable(vocabulary, np.arange(len(vocabulary)))
        self._table = WordTable(vocabulary, arrays["pairs"], arrays["weights"], arrays["biases"])
        layers = [Layer(*(arrays[f"{name}_{n}"] for name in Layer._fields)) for n in range(len(REACHES) + 2)]
        self._network = Network(arrays["vectors"], layers)

    def scores(self, script: Script, starts: Integers, ends: Integers, least: float = -np.inf) -> Scores:
        """The log-odds of each label (columns) for each span of text (rows). A long span scores as its worst stretch.

        The network reads only the stretches in which the table gives some label at least `least`. Elsewhere
        the table's score stands.
        """
        words = script.tokens
        firsts, lasts = words.starts.searchsorted(starts), words.starts.searchsorted(ends)
        scores = np.full((len(starts), len(self.labels)), _NO_WORDS)
        spans, firsts, lasts = _stretches(firsts, lasts)
        chosen, bounds = ranges(firsts, lasts)
        hashes = words.hashes[chosen]
        places = self._places[hashes].astype(np.int64)
        own = self._table.scores(self._table.shares(hashes, places, bounds), bounds)
        if (read := where(own.max(axis=1) >= least)).size:
            chosen, bounds = ranges(bounds[read], bounds[read + 1])
            # The two err in different places, so together they beat either.
            own[read] = (own[read] + self._network.scores(places[chosen], bounds)) / 2
        np.maximum.at(scores, spans, own)
        return scores

    def turn_scores(self, script: Script, turns: Integers, least: float = -np.inf) -> Scores:
        return self.scores(script, script.turn_bounds[turns], script.turn_bounds[turns + 1], least)

    def sentence_scores(self, script: Script, sentences: Integers, least: float = -np.inf) -> Scores:
        return self.scores(script, script.sentence_bounds[sentences], script.sentence_bounds[sentences + 1], least)


@cache
def shipped(name: str) -> Model:
    """One of the models in this folder, loaded once."""
    return Model(shipped_arrays(name))


def shipped_arrays(name: str) -> dict[str, NDArray[Any]]:
    with (files("auditors.grader.models") / f"{name}.npz").open("rb") as file:
        return dict(np.load(file))


def _stretches(firsts: Integers, lasts: Integers) -> tuple[Integers, Integers, Integers]:
    """Cuts spans of words into overlapping stretches: each one's span, first word and end. An empty span has none."""
    lengths = lasts - firsts
    counts = np.maximum((lengths - 1) // _STRIDE, lengths > 0)
    spans = np.arange(len(firsts)).repeat(counts)
    starts = firsts[spans] + _STRIDE * (np.arange(len(spans)) - bounds_of(counts)[spans])
    return spans, starts, np.minimum(starts + LONGEST_PASSAGE, lasts[spans])
