"""Bytes to text, and the repair of text that was decoded wrongly before it reached us."""

import re

from auditors.errors import InputError

NOT_TEXT = "this is not text, JSON, a table or an archive of them"

_ENCODINGS = ("utf-8", "utf-8-sig", "cp1252")
# The first character of UTF-8 read as Windows-1252 or Mac Roman. It spares clean text the import of ftfy.
_MAY_BE_GARBLED = re.compile("[ÃÂðï√¬\ud800-\udfff]|â[€\x80-\x9f‚„]|‚[ÄÇ]|[ÄÅ][^\x00-\x7f]")


def decode(data: bytes) -> str:
    """The text that UTF-8 or Windows-1252 bytes spell. `Source.open` has already recoded UTF-16."""
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(NOT_TEXT)
    return data.decode(encoding, "replace")


def repair(text: str) -> str:
    """Undo garbling such as Excel's "Iâ€™m", and replace lone surrogates, which no encoder accepts."""
    if text.isascii() or not _MAY_BE_GARBLED.search(text):
        return text
    import ftfy.fixes

    return ftfy.fix_encoding(ftfy.fixes.fix_surrogates(text))
