"""The words of a folded text, as arrays."""

import numpy as np

from auditors.text.arrays import Integers, byte_codes, where
from auditors.text.hashes import Hashes, pair_hashes, span_hashes

_LAST_WORD = b"@ "  # is in no phrase, and gives every real word one that follows it


class Tokens:
    """Each place in `Script.words` where a phrase can start, with the rest of the word that it stands in.

    Those are the starts of words, and inside a word each apostrophe, each digit and the letter after either.
    """

    def __init__(self, words: bytes) -> None:
        words += _LAST_WORD
        codes = byte_codes(words)
        is_space = codes == ord(" ")
        self.starts = where((codes < ord("a")) ^ is_space)
        opens_word = is_space.take(self.starts - 1)
        self._word = opens_word.cumsum() - 1
        self.words = where(opens_word)  # the token that is the whole of each word
        self.word_starts = self.starts.take(self.words)
        self.ends = where(is_space[1:] > is_space[:-1]).take(self._word) + 1
        self.hashes = span_hashes(words, self.starts, self.ends)

    def after(self, tokens: Integers) -> tuple[Integers, Hashes]:
        """The word after each token, and one hash of that word and the number of spaces before it."""
        following = self.words.take(self._word.take(tokens) + 1, mode="clip")
        gaps = self.starts.take(following) - self.ends.take(tokens)
        return following, pair_hashes(gaps.view(np.uint64), self.hashes.take(following))
