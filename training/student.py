"""The student: `auditors.grader.models.network` in a form that can be fitted."""

from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm import trange

from auditors.grader.models.network import LOUDEST, REACHES, UNIT, Layer
from training.teacher import batches_by_length

_WIDTH = 96
_BATCH = 96
_RATE = 3e-3
_FORGOTTEN_WORDS = 0.05  # stand-ins for the names and misspellings that the vocabulary lacks
_DROPOUT = 0.1
_LARGEST = 127  # of a stored number
_STEP = 4  # coarser word vectors make a smaller file


class Student(nn.Module):
    def __init__(self, meanings: Tensor, labels: int, width: int = _WIDTH) -> None:
        """`meanings` has a row for each word. They stay fixed, so a word never met is read like its synonyms."""
        super().__init__()
        self.meanings = meanings
        self.narrow = nn.Sequential(nn.Linear(meanings.shape[1], 2 * width), nn.GELU(), nn.Linear(2 * width, width))
        self.convolutions = nn.ModuleList(nn.Linear(3 * width, width) for _ in REACHES)
        self.hidden, self.last = nn.Linear(2 * width, width), nn.Linear(width, labels)
        self.drop = nn.Dropout(_DROPOUT)

    def forward(self, words: Tensor) -> Tensor:
        """`words` has a row for each passage, padded with -1."""
        real = (words >= 0)[..., None]
        different, places = words.clamp(min=0).unique(return_inverse=True)
        states = nn.functional.embedding(places, self._vectors(self.drop(self.meanings[different]))) * real
        for reach, convolution in zip(REACHES, self.convolutions, strict=True):
            padded = nn.functional.pad(states, (0, 0, reach, reach))
            around = torch.cat([padded[:, : -2 * reach], states, padded[:, 2 * reach :]], dim=2)
            states = (states + convolution(around).relu()).clamp(max=LOUDEST / UNIT) * real
        highest = states.masked_fill(~real, -LOUDEST).max(1).values
        pooled = torch.cat([highest, states.sum(1) / real.sum(1)], dim=1)
        scores: Tensor = self.last(self.hidden(self.drop(pooled)).clamp(0, LOUDEST / UNIT))
        return scores

    def _vectors(self, meanings: Tensor) -> Tensor:
        vectors: Tensor = self.narrow(meanings).clamp(-_LARGEST / UNIT, _LARGEST / UNIT)
        return vectors

    def learn(self, passages: Sequence[list[int]], targets: Tensor, passes: int, chance: Random) -> None:
        rows, lengths = list(map(torch.tensor, passages)), list(map(len, passages))
        optimiser = torch.optim.AdamW(self.parameters(), weight_decay=0.05, fused=True)
        steps = passes * (len(rows) // _BATCH + 1)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, steps, pct_start=0.1)
        for _ in trange(passes, desc="student"):
            for batch in batches_by_length(lengths, _BATCH, chance):
                words = nn.utils.rnn.pad_sequence([rows[place] for place in batch], True, -1)
                words[(torch.rand(words.shape) < _FORGOTTEN_WORDS) & (words > 0)] = 0
                nn.functional.binary_cross_entropy_with_logits(self(words), targets[batch]).backward()
                optimiser.step()
                schedule.step()
                optimiser.zero_grad()
        self.eval()

    @torch.no_grad()
    def in_whole_numbers(self) -> tuple[NDArray[np.int8], list[Layer]]:
        """What a `Network` is made from."""
        stepped = (self._vectors(self.meanings) * UNIT / _STEP).round() * _STEP
        vectors = stepped.clamp(-_LARGEST, _LARGEST).to(torch.int8).numpy()
        return vectors, [*(_layer(each, UNIT) for each in (*self.convolutions, self.hidden)), _layer(self.last, 1)]


def _layer(linear: nn.Module, unit: int) -> Layer:
    """The layer for inputs in which UNIT stands for 1, and outputs in which `unit` does."""
    weights, biases = (parameter.detach().numpy() for parameter in linear.parameters())
    steps = np.abs(weights).max(1) / _LARGEST
    return Layer(np.rint(weights.T / steps).astype(np.int8), steps * np.float32(unit / UNIT), biases * np.float32(unit))
