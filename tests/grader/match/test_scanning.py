"""The array code against plainer ways of doing the same."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from auditors.card import CardTurn
from auditors.grader.match.scanner import Scanner
from auditors.grader.models.scorer import Scorer
from auditors.grader.models.table import START, WordWeights, damping
from auditors.text.folding import fold, to_lower_words, to_words
from auditors.text.hashes import HashTable, word_hashes
from auditors.text.script import Script
from auditors.text.words import spelt

WORDS = ["a", "b", "a'b", "'a", "7", "77", "7a", "ab", "abcdefgh", "abcdefghi", "abcdefghijklmnopq"]
gaps = st.sampled_from([" ", " ", " ", ", ", " ... "])


def joined(most):
    pairs = st.lists(st.tuples(st.sampled_from(WORDS), gaps), min_size=1, max_size=most)
    return pairs.map(lambda pairs: "".join(word + gap for word, gap in pairs).strip(" ,."))


def script_of(*texts):
    return Script([CardTurn(index, "callee", text) for index, text in enumerate(texts)])


def test_no_phrase_runs_into_the_next_turn():
    script = script_of("hold", "on, hold on")
    found = Scanner([b"Hold On ", b"Hold  On "]).scan(script)
    assert found.starts.tolist() == [script.text.index("hold on")]


@pytest.mark.slow
@given(st.lists(joined(12) | st.just(""), max_size=4), st.integers(1, 12))
def test_a_scorer_weighs_as_its_table_does(texts, window):
    table = WordWeights(-50, {"a": 30, "ab": -70, "abcdefghi": 110}, {START: {"b": 13}, "a": {"b": 17, "ab": 19}})
    script, scorer = script_of(*texts), Scorer(table, window)
    spoken, bounds = script.tokens.within(script.turn_bounds[:-1], script.turn_bounds[1:])
    expected = [
        [
            table.words.get(word, 0) + table.pairs.get(before, {}).get(word, 0)
            for before, word in pairwise([START, *words])
        ]
        for words in (spelt(to_words(fold(text))).decode().split() for text in texts)
    ]
    shares = scorer.shares(spoken.hashes, bounds)
    assert shares.tolist() == [share for own in expected for share in own]
    assert scorer.scores(shares, bounds).tolist() == [
        (
            table.bias
            + max(sum(own[first : first + window]) for first in range(max(len(own) - window, 0) + 1))
            / damping(min(len(own), window))
        )
        / 100
        for own in expected
    ]


def test_a_hash_table_knows_its_own_words_and_no_others():
    hashes = word_hashes(b"".join(b"word%d " % number for number in range(4000)))
    known = HashTable(hashes[:3000], np.arange(1, 3001))
    assert known[hashes].tolist() == [*range(1, 3001), *[0] * 1000]


@given(st.text())
def test_words_are_in_title_case(text):
    assert to_words(fold(text)) == to_lower_words(fold(text)).title()


def test_a_rewritten_script_is_that_of_the_new_turns():
    script, expected = script_of("Hé. a@b.io", "No.", "5.5 - ok"), script_of("Hé. ######", "No.", "### - ok")
    script.rewrite({2: "### - ok", 0: "Hé. ######"})
    assert all(
        getattr(script, name) == getattr(expected, name) for name in ("turns", "text", "folded", "words", "breaks")
    )
