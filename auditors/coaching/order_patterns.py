"""How the patterns that take an order apart are written, and the classes of word that they share."""

import re


def pattern(text: str) -> re.Pattern[str]:
    """A verbose pattern, for either letter case and either apostrophe."""
    return re.compile(text.replace("'", "['’]"), re.IGNORECASE | re.VERBOSE)


def any_of(phrases: str) -> str:
    """Phrases with commas between them, as the part of a pattern that matches any one."""
    return "(?:" + "|".join(r"\s+".join(phrase.split()) for phrase in phrases.split(",")) + ")"


FINITE_VERB = any_of(r"""is, are, was, were, has, does, will, won'?t, would, should, can, can'?t, cannot, could, may,
    might, must, \w+'(ll|re|m|ve|d)""")
SUBJECT = any_of("i, we, you, he, she, they, it, that, there, someone, somebody, well, its")  # "we'll" and "it's" too
SUBORDINATOR = any_of(
    "if, whether, what, when, where, which, how, that, so, until, sure, as, before, after, once, because, while"
)
DO_NOT = any_of("do not, don'?t, never")
