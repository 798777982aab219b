"""The array code of the models, against plain ways of doing the same."""

from importlib.resources import files
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from auditors.card import CardTurn
from auditors.grader.models.model import shipped
from auditors.grader.models.network import LOUDEST, REACHES
from auditors.grader.models.table import DAMPINGS, LONGEST_PASSAGE
from auditors.text.script import Script

FILES = [file for file in files("auditors.grader.models").iterdir() if file.name.endswith(".npz")]
ARRAYS = dict(np.load(files("auditors.grader.models") / "complaints.npz"))
PLACES = {word: place for place, word in enumerate(ARRAYS["vocabulary"].tobytes().decode().split())}
PAIRS = {(first, second): len(PLACES) + row for row, (first, second) in enumerate(ARRAYS["pairs"].tolist())}
WORDS = ["you", "never", "called", "back", "thanks", "still", "waiting", "the", "bill", "is", "wrong", "zqxjv"]
passages = st.lists(st.sampled_from(WORDS), min_size=1, max_size=LONGEST_PASSAGE)


def scores(texts, least=-np.inf):
    script = Script(*([CardTurn(0, "callee", text)] for text in texts))
    return shipped("complaints").turn_scores(script, np.arange(len(texts)), least)[:, 0].tolist()


def by_the_table(words):
    pairs = pairwise([0, *(PLACES.get(word) for word in words)])
    rows = [PLACES.get(word, 0) for word in words] + [PAIRS.get(pair, 0) for pair in pairs]
    return sum(ARRAYS["weights"][rows, 0].tolist()) / DAMPINGS[len(words)] / 100 + ARRAYS["biases"][0]


def by_the_network(words):
    def layer(number, values):
        sums = values.astype(np.int64) @ ARRAYS[f"weights_{number}"].astype(np.int64)
        return sums.astype(np.float32) * ARRAYS[f"scales_{number}"] + ARRAYS[f"biases_{number}"]

    states = ARRAYS["vectors"][[PLACES.get(word, 0) for word in words]].astype(np.float32)
    for number, reach in enumerate(REACHES):
        padded = np.pad(states, ((reach, reach), (0, 0)))
        around = np.hstack([padded[: -2 * reach], states, padded[2 * reach :]])
        states = np.minimum(states + layer(number, around).clip(0, LOUDEST).round(), LOUDEST)
    pooled = np.concatenate([states.max(0), states.mean(0).round()])
    return layer(len(REACHES) + 1, layer(len(REACHES), pooled).clip(0, LOUDEST).round())[0]


@given(passages)
def test_a_score_is_that_of_the_table_and_the_network_together(words):
    assert scores([" ".join(words)]) == [pytest.approx((by_the_network(words) + by_the_table(words)) / 2, abs=1e-4)]


@given(st.lists(passages.map(" ".join) | st.just("42"), min_size=1, max_size=8), st.sampled_from([-np.inf, 0]))
def test_a_score_is_exactly_the_same_alone_and_in_any_batch(texts, least):
    assert scores(texts * 9, least) == [scores([text], least)[0] for text in texts] * 9


def test_the_network_reads_only_what_the_table_chooses():
    texts = ["Thanks, that is all.", "You never called back and the bill is still wrong."]
    assert scores(texts, least=0) == [pytest.approx(by_the_table(["thanks", "that", "is", "all"])), scores(texts)[1]]
    assert scores(texts)[0] != scores(texts, least=0)[0]


def test_a_long_passage_scores_as_its_worst_stretch():
    words = ["thanks"] * 200 + ["you", "never", "called", "back"] * 5 + ["thanks"] * 7
    stretches = [" ".join(words[first : first + LONGEST_PASSAGE]) for first in range(0, 200, LONGEST_PASSAGE // 2)]
    assert scores([" ".join(words)]) == [max(scores(stretches))]


@pytest.mark.parametrize("file", [file for file in FILES if "encoder" not in file.name], ids=lambda file: file.name)
def test_no_sum_is_too_large_to_be_exact(file):
    arrays = np.load(file)
    layers = (arrays[f"weights_{number}"].astype(np.int64) for number in range(len(REACHES) + 2))
    assert max(abs(weights).sum(0).max() for weights in layers) * LOUDEST < 2**24


def test_the_models_are_small():
    assert 0 < sum(len(file.read_bytes()) for file in FILES) < 25_000_000
