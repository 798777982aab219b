"""A rule: phrases as data, with its reason and its own proof."""

from msgspec import Struct

# For a rule that is not `negatable`, since a "not" further back means nothing: "if you don't pay we'll...".
DENIED = (
    "(not|never|won't|can't|wouldn't|don't|haven't|no need to) [ever|really] [going to|gonna|want to|need to|about to]"
)
DIGIT = "(0|one|two|three|four|five|six|seven|eight|nine)"  # 0 stands for any figure
WEEKDAY = "(monday|tuesday|wednesday|thursday|friday|saturday|sunday)"


class Rule(Struct, frozen=True, kw_only=True):
    id: str
    why: str  # shown beside the marked words
    phrases: tuple[str, ...] = ()  # in the language of `auditors.text.patterns`
    unless: tuple[str, ...] = ()  # harmless look-alikes: a match that overlaps one is dropped
    negatable: bool = False  # whether "not", "never" and the like, just before or inside it, cancel a match
    matches: tuple[str, ...] = ()
    ignores: tuple[str, ...] = ()


def any_of(words: str) -> str:
    """A pattern for any of these words, with "_" joining those of a phrase."""
    return "(" + "|".join(words.split()).replace("_", " ") + ")"


def word_set(words: str) -> frozenset[bytes]:
    """Words to compare with `Script.words_before` and `Script.words_after`, so without apostrophes."""
    return frozenset(words.encode().split())
