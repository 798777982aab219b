"""Keeps other people's text from steering a terminal."""

import re

# Control characters but for tab and line feed, the marks that reorder text, and the halves of a surrogate pair.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with each control character replaced by U+FFFD. Lines and tabs stay."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """The same on a single line, so that it cannot pass for a line of our own."""
    return printable(" ".join(text.split()))
