"""The array code against plainer ways of doing the same."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from auditors.card import CardTurn
from auditors.grader.match.scanner import Scanner
from auditors.text.folding import fold, to_lower_words, to_words
from auditors.text.hashes import HashTable, word_hashes
from auditors.text.script import Script


def script_of(*texts):
    return Script([CardTurn(index, "callee", text) for index, text in enumerate(texts)])


def test_no_phrase_runs_into_the_next_turn():
    script = script_of("hold", "on, hold on")
    found = Scanner([b"Hold On ", b"Hold  On "]).scan(script)
    assert found.starts.tolist() == [script.text.index("hold on")]


@pytest.mark.slow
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
