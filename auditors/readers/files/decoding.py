"""Bytes to text, and the repair of text that was decoded wrongly before it reached us."""

import re

from auditors.errors import InputError

NOT_TEXT = "this is not text, JSON, a table or an archive of them"

# A terminal's colours, and the padding of fixed-width fields.
TERMINAL_CODES = r"\x1b\[[\d;]{0,20}m|\0"
_CODES = re.compile(TERMINAL_CODES.encode())
_ENCODINGS = ("utf-8", "utf-8-sig", "cp1252")
# The first character of UTF-8 read as Windows-1252 or Mac Roman. It spares clean text the import of ftfy.
_GARBLING = re.compile("[ÃÂ√¬]|ð[Ÿ\x9f]|ï[»¿¸]|â[€\x80-\x9f‚„]|‚[ÄÇ]|[ÄÅ][^\x00-\x7f]")
_NO_LEAD = bytes(set(range(256)) - set("ÃÂ¬ðïâÄÇÅ".encode("latin-1")))


def decode(data: bytes) -> str:
    """The text that UTF-8 or Windows-1252 bytes spell. `InputFile.open` has already recoded UTF-16."""
    import chardet

    if b"\x1b" in data or b"\0" in data:
        data = _CODES.sub(b"", data)
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(NOT_TEXT)
    return data.decode(encoding, "replace")


def is_binary(head: bytes) -> bool:
    """Whether a file that opens so is audio, a PDF or the like, and not worth reading further."""
    return head.startswith(b"%PDF") or (b"\0" in head and sum(map(head.count, range(1, 9))) > len(head) // 200)


def may_be_garbled(text: str) -> bool:
    """Whether a text has the marks of a wrong decoding. Most accents and all curly quotes are dismissed at once."""
    has_lead = "√" in text or text.encode("latin-1", "ignore").translate(None, _NO_LEAD)
    return bool(has_lead) and _GARBLING.search(text) is not None


def repair(text: str) -> str:
    """Undo garbling such as Excel's "Iâ€™m", and replace lone surrogates, which no encoder accepts."""
    if text.isascii():
        return text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if not may_be_garbled(text):
        return text
    import ftfy

    return ftfy.fix_encoding(text)
