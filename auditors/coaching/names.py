"""Tells names and numbers from the rest of a sentence.

A name is told by not being a word, never by its capital, so that speech in lower case is read alike.
"""

import re
from collections.abc import Iterator
from typing import Literal

from auditors.coaching.vocabulary import ordinary_words, words

Sort = Literal["word", "name", "number"]

_TOKEN = re.compile(r"[\w#]+(?:['’]\w+)*|,")
_BLANK_RUN = re.compile(r"(\[(?:name|number)\])(?:[ .:-]*\1)+")


def sort_words(sentence: str) -> Iterator[tuple[Sort, str, re.Match[str]]]:
    """Each word's sort, its lower-case spelling and its place."""
    ordinary, numbers, determiners = ordinary_words(), words("numbers"), words("determiners")
    titles, family_names, endearments = words("titles"), words("family_names"), words("endearments")
    given_names = words("given_names")
    places = list(_TOKEN.finditer(sentence))
    tokens = [place[0].lower().replace("’", "'") for place in places]
    sort: Sort = "word"
    is_prefix = False
    for place, before, token, after in zip(places, [",", *tokens], tokens, [*tokens[1:], ","], strict=False):
        stem = token.partition("'")[0]
        follows_prefix, is_prefix = is_prefix, _is_prefix(place, after)
        if token == ",":
            sort = "word"
            continue
        if token in numbers or not stem.isalpha():
            sort = "number"
        elif (
            token in titles
            or before in titles
            or (sort == "name" and token in family_names)
            or (token in endearments and before not in determiners and "," in (before, after))
        ):
            sort = "name"
        elif token in given_names:
            sort = "name" if _names_someone(token, before, after, sort) and not follows_prefix else "word"
        elif stem in ordinary or token.endswith("n't") or (before in determiners and after in (",", "number")):
            sort = "word"
        else:
            sort = "word" if is_prefix else "name"
        yield sort, token, place


def _is_prefix(place: re.Match[str], after: str) -> bool:
    """Whether a letter only opens a word, as in "e-mail" and "X-ray"."""
    is_joined = len(place[0]) == 1 and place[0].isalpha() and place.string.startswith("-", place.end())
    return is_joined and len(after) > 2 and (after in ordinary_words() or after in words("given_names"))


def _names_someone(token: str, before: str, after: str, sort_before: Sort) -> bool:
    """Whether a given name that is also a word, such as Will or Rose, is used as the name."""
    if token in words("mostly_words"):
        opens = before == "," or before in words("fillers")
        ends = after == "," or (after.isalpha() and after not in ordinary_words())
        return sort_before == "name" or (opens and ends)
    return before not in words("determiners")


def only_names(text: str) -> bool:
    """Whether the text is a form of address and nothing else."""
    return {sort for sort, _, _ in sort_words(text)} == {"name"}


def with_blanks(sentence: str) -> str:
    """The sentence with "[name]" and "[number]" in place of what belongs to one call alone."""
    parts, copied_to = [], 0
    for sort, token, place in sort_words(sentence):
        kept = sort == "word" or token in words("numbers") or token in words("calendar")
        if not kept:
            parts += [sentence[copied_to : place.start()], f"[{sort}]"]
            copied_to = place.end()
    return _BLANK_RUN.sub(r"\1", "".join(parts) + sentence[copied_to:])
