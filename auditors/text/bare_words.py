"""What counts as a word, for searching and for telling calls apart.

Stored identities and the search index depend on these functions, so changing one takes a migration.
"""

import re
import unicodedata
from collections.abc import Iterable

from auditors.errors import StoreError

_MOST_WORDS_IN_A_SEARCH = 100

_BREAK = b"\f"  # between turns; white space to `bytes.split`
_BREAK_AS_A_WORD = b" 0turn0 "  # keeps a phrase from matching across two turns
_ONLY_WORDS = bytes(b if b > 127 or b in _BREAK or chr(b).isalnum() else ord(" ") for b in range(256)).lower()

# Fixed ranges, because what `\w` matches changes from one Python to the next.
_ACCENTS = re.compile("[\u0300-\u036f]")
_SIGNS = re.compile(
    "[\x80-\xbf\xd7\xf7\u02b9-\u02ff\u2000-\u2bff\u3000-\u303f\ud800-\udfff\ufe00-\ufeff\ufffd\U0001f000-\U0001faff]"
)
_PHRASE_OR_WORD = re.compile(r'["“”]([^"“”]*)["“”]|([^\s"“”]+)')


def _bare(texts: Iterable[str]) -> bytes:
    unaccented = [text if text.isascii() else _unaccented(text) for text in texts]
    return _BREAK.decode().join(unaccented).encode().translate(_ONLY_WORDS)


def _unaccented(text: str) -> str:
    text = text.replace("’", " ")  # often all that stands between English and the quick way
    return text if text.isascii() else _SIGNS.sub(" ", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold())


def spoken_words(texts: Iterable[str]) -> bytes:
    """The words alone, whatever their case, accents, punctuation and division into turns."""
    words = _bare(texts).replace(_BREAK, b" ").replace(b"  ", b" ")
    while b"  " in words:  # twice as fast as a pattern, or as splitting
        words = words.replace(b"  ", b" ")
    return words.strip()


def indexed_words(texts: Iterable[str]) -> str:
    """A call's text as the search index takes it."""
    return _bare(texts).replace(_BREAK, _BREAK_AS_A_WORD).decode()


def phrases_of(search: str) -> list[str]:
    """What a call must hold to match. Words joined by punctuation, like those in quotes, must stand together."""
    found = (spoken_words([quoted or word]).decode() for quoted, word in _PHRASE_OR_WORD.findall(search))
    phrases = list(dict.fromkeys(filter(None, found)))
    if sum(phrase.count(" ") + 1 for phrase in phrases) > _MOST_WORDS_IN_A_SEARCH:
        raise StoreError(f"A search can hold at most {_MOST_WORDS_IN_A_SEARCH} words.")
    return phrases
