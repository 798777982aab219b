"""The words before an order, and whether a request can follow them."""

from auditors.coaching.names import sort_words
from auditors.coaching.order_patterns import DO_NOT, FINITE_VERB, any_of, pattern
from auditors.coaching.vocabulary import words

_CURT_OPENER = pattern(r"\b (look|listen|unfortunately|obviously) \b [,\s]*$")
_JOINING_WORD = pattern(r"\b (and|but|so|then|or) $")
_PHRASE_OPENER = any_of("""if, once, when, whenever, after, before, while, until, unless, as, since, to, for, in, on,
    at, with, from, by, under, next, this""")
_OPENS_PHRASE = pattern(rf"{_PHRASE_OPENER}\b")
_STATEMENT = pattern(rf"""
      (i|we|you|it|that|this|there|they) ('\w+)? (\s+\S+){{3}}  # "we did all that"
    | (the|our|your|my) (\s+\w+){{1,2}} \s+ ({FINITE_VERB}\s+\w | \w+s \s+ (at|in|on)\b)  # "our office shuts at five"
    """)
_EMBEDDING_WORD = any_of("""because, why, which, what, if, when, as, since, think, said, says?, means?, afraid, to, is,
    are, was, can, will, i, we, they, so no, (says?|said|means?|is|aware|note|know|so|states?|afraid) that""")
_EMBEDS_OR_FORBIDS = pattern(rf"""
      \b ({_EMBEDDING_WORD} | (?<!if\s)not) $  # the verb is part of a larger sentence: "that means call us"
    | \b (under|on|at) \s+ no \s  # "on no account"
    | (^|,\s*) {DO_NOT} \b (?!\s+(worry|panic|mind))""")
_SENTENCE_OVER = pattern(r"""
      ^[\W\d]*$  # no word yet, as after a bullet
    | ([.!:\]] | https?:\S+) \s$""")


def lead_in(head: str) -> str | None:
    """The words before the order, with the punctuation that lets a request follow them. None if none can."""
    shorter = _CURT_OPENER.sub("", head).strip()
    head = shorter if _is_opener(shorter) else head
    if not head:
        return ""
    if _EMBEDS_OR_FORBIDS.search(head):
        return None
    clauses = [clause.strip() for clause in head.split(",")]
    if head.endswith(",") and _STATEMENT.match(clauses[-2]) and not any(map(_OPENS_PHRASE.match, clauses)):
        return head[:-1] + ". "
    if not head[-1].isalnum() or _JOINING_WORD.search(head) or ends_sentence(head + " "):
        return head + " "
    if clauses[-1].lower() == "now":
        return head + " "
    said = [token for _, token, _ in sort_words(clauses[-1]) if token not in words("fillers")]
    leads_on = len(said) < 2 or _is_opener(clauses[-1]) or _OPENS_PHRASE.match(said[0])
    return head + (", " if leads_on else ". ")


def ends_sentence(text: str) -> bool:
    """Whether the next word takes a capital."""
    return bool(_SENTENCE_OVER.search(text))


def _is_opener(text: str) -> bool:
    return all(sort == "name" or token in words("fillers") for sort, token, _ in sort_words(text))
