"""Finds and hides e-mail addresses, written or spoken."""

import re

_PROVIDERS = [
    "gmail",
    "googlemail",
    "hotmail",
    "yahoo",
    "outlook",
    "icloud",
    "aol",
    "protonmail",
    "btinternet",
    "bigpond",
]
_ENDINGS = ["com", "org", "net", "edu", "gov", "co", "io", "uk", "ca", "au", "nz", "de", "biz"]
# An address with no "@" holds one of these words.
ADDRESS_WORDS = ["dot", "dotcom", *_PROVIDERS, *_ENDINGS]

_PAUSE = r"(?:[\s,.]{1,3}(?:um+|uh+|erm?)\b)?[\s,.]{1,3}"
_SIGN = rf"(?:\s?[@＠]\s?|%40|\s?[(\[]at[)\]]\s?|{_PAUSE}at(?: the rate(?: of)?)?{_PAUSE})"
_SAID_DOT = r"(?:,?\s(?:dot|period)\s?|\s?[(\[]dot[)\]]\s?)"
_LABEL = r"[\w-]{1,40}+"
_NAME_PART = r"(?:(?:\w[ ,.-]{1,2}){1,30}\w\b|[\w.+%'’-]{1,64}+)"
_NAME = rf"(?<![\w.+%'’-])(?:{_NAME_PART},?\s(?:dot|underscore|dash|hyphen)\s){{0,4}}{_NAME_PART}(?:\s\d{{1,6}})?"
_ENDING = rf"(?:{_SAID_DOT}[a-z]{{2,4}}|(?:\.| \. )(?:{'|'.join(_ENDINGS)}))\b"
_DOMAIN = (
    rf"(?:(?:{'|'.join(_PROVIDERS)})\b(?: com\b|(?:{_ENDING}){{0,2}})"
    rf"|(?:{_LABEL} )??{_LABEL}(?:(?:{_SAID_DOT}|\.){_LABEL}){{0,2}}{_ENDING})"
)
_WRITTEN = r"(?<![\w.+%'’-])[\w.+%'’-]++(?:[@＠][\w-]++(?:\.[\w-]++)*+|\s?@\s?[\w-]++(?:\.[\w-]++)++)"
_WRITTEN_ADDRESS = re.compile(_WRITTEN)
_ANY_ADDRESS = re.compile(rf"{_NAME}{_SIGN}{_DOMAIN}(?:\.\w+)*", re.IGNORECASE)
_HAS_SIGN = re.compile(rf"(?:[@＠]|%40|\bat\b)(?s:.){{0,170}}?\b(?:{'|'.join(ADDRESS_WORDS)})\b")
# "Visit us at example.com" names a site, not a mailbox.
_BEFORE_A_SITE = re.compile(
    r"(?:us|online|website|site|page|portal|it|them|out|in|on|up|more|look|available|found|account|form|is|or|work"
    r"|works|support|team|here),? at ",
    re.IGNORECASE,
)
_NOT_A_LINE_BREAK = re.compile(".")


def _hidden(found: re.Match[str]) -> str:
    return _NOT_A_LINE_BREAK.sub("#", found[0])


def hide_written_addresses(text: str) -> str:
    return _WRITTEN_ADDRESS.sub(_hidden, text) if "@" in text or "＠" in text else text


def hide_addresses(text: str) -> str:
    if _HAS_SIGN.search(text.lower()):
        text = _ANY_ADDRESS.sub(lambda found: found[0] if _BEFORE_A_SITE.match(found[0]) else _hidden(found), text)
    return hide_written_addresses(text)
