"""A small convolutional network that reads the meaning of passages of speech.

Every matrix product is of whole numbers small enough for float32 to add exactly, in any order. So a passage gets the
same score alone, in any batch and on any processor.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from auditors.text.arrays import Integers

Floats = NDArray[np.float32]

LOUDEST = 255  # no value that enters a layer is further from 0
UNIT = 32  # the value that stands for 1
REACHES = (1, 2, 4)  # how far away the neighbours are that each convolution reads beside a word
_WORDS_AT_ONCE = 768  # so that the work stays in the processor's cache


class Layer(NamedTuple):
    weights: NDArray[np.int8 | np.float32]  # whole numbers from -127 to 127
    scales: Floats
    biases: Floats

    def __call__(self, values: Floats) -> Floats:
        sums: Floats = values @ self.weights
        sums *= self.scales
        sums += self.biases
        return sums


class Network:
    def __init__(self, vectors: NDArray[np.int8], layers: list[Layer]) -> None:
        """`vectors` has a row for each word. The layers are the convolutions, then a hidden one, then the last."""
        self._vectors = vectors
        *self._convolutions, self._hidden, self._last = (
            layer._replace(weights=layer.weights.astype(np.float32)) for layer in layers
        )

    def scores(self, words: Integers, bounds: Integers) -> Floats:
        """The log-odds of each label (columns) for each passage (rows). None may be empty."""
        cuts = np.unique([*bounds.searchsorted(np.arange(0, bounds[-1], _WORDS_AT_ONCE)), len(bounds) - 1]).tolist()
        pooled = [self._pooled(words[bounds[a] : bounds[b]], bounds[a : b + 1] - bounds[a]) for a, b in pairwise(cuts)]
        return self._last(_rectified(self._hidden(np.concatenate(pooled))))

    def _pooled(self, words: Integers, bounds: Integers) -> Floats:
        """For each passage, the highest and the mean of what the convolutions make of its words."""
        count, lengths = len(words), np.diff(bounds)
        starts, ends = bounds[:-1].repeat(lengths)[:, None], bounds[1:].repeat(lengths)[:, None]
        padded = np.zeros((count + 1, self._vectors.shape[1]), np.float32)  # the last row is for what lies outside
        states = padded[:count]
        states[:] = self._vectors[words]
        for reach, convolution in zip(REACHES, self._convolutions, strict=True):
            around: Integers = np.arange(count)[:, None] + np.array([-reach, 0, reach])
            around[(around < starts) | (around >= ends)] = count
            states += _rectified(convolution(padded.take(around, axis=0).reshape(count, -1)))
            np.minimum(states, LOUDEST, out=states)
        means = np.add.reduceat(states, bounds[:-1]) / lengths[:, None].astype(np.float32)
        return np.hstack([np.maximum.reduceat(states, bounds[:-1]), np.rint(means)])


def _rectified(values: Floats) -> Floats:
    return np.rint(values.clip(0, LOUDEST, out=values), out=values)
