"""Turns one order into a request, by grammar alone.

"Could you ...?" is used where the order is certain to run to the end of the sentence. Anywhere else "please" goes in
front of the verb, which leaves the sentence as sound as it was.
"""

import re

from auditors.coaching import order_patterns as shape
from auditors.coaching.names import only_names, sort_words
from auditors.coaching.vocabulary import words

_LONGEST = 400  # characters
_RUN_ON = 22  # words; past this, speech with no punctuation or with further clauses is several sentences run together
_SHORT = 9  # words; after more than this, a closing "please" is too far from its verb
_VETOES = (shape.RUDE, shape.NOUN_FIRST, shape.NOT_AN_ORDER, shape.CUT_OFF, shape.BROKEN_UP, shape.RUNS_INTO_QUESTION)


def soften(sentence: str, start: int) -> str | None:
    """The sentence as a request, or None if that cannot be done safely. Its verb or demand begins at `start`."""
    unpunctuated = not re.search(r"[.!?,:]", sentence)
    if len(sentence) > _LONGEST or (unpunctuated and len(sentence.split()) > _RUN_ON):
        return None
    if shape.GLUED.search(sentence[:start]):  # a quotation, a heading or a placeholder
        return None
    if sentence.isupper():
        sentence, start = sentence.lower(), len(sentence[:start].lower())
    head, order = _part(sentence, start)
    if not order or shape.RUDE.search(head) or any(veto.search(order) for veto in _VETOES):
        return None
    if len(order.split()) > _RUN_ON and shape.NEW_STATEMENT.search(order):
        return None
    next_sentence = ""
    run_on = shape.RUN_ON.search(order)
    if run_on and (unpunctuated or run_on["plain"]):
        if not (unpunctuated and run_on["plain"]):
            return None
        order, next_sentence = order[: run_on.end()], f" {_capital(order[run_on.end() :].strip())}."
    lead_in = _lead_in(head)
    if lead_in is None:
        return None
    request = _request(order, may_ask=not re.search(r"(?i)\bor $", lead_in))
    if shape.SENTENCE_OVER.search(lead_in):
        request = _capital(request)
    return _capital(lead_in + request + next_sentence)


def _part(sentence: str, start: int) -> tuple[str, str]:
    """What comes before the order, and the order from its verb on."""
    demand = next((found for found in shape.DEMAND.finditer(sentence) if found.start() <= start <= found.end()), None)
    if demand:
        head, order = sentence[: demand.start()], re.sub(r"(?i)^not\b", "do not", sentence[demand.end() :])
    else:
        before = shape.PART_OF_ORDER.search(sentence[:start])
        start = before.start() if before else start
        head, order = sentence[:start], sentence[start:]
    order = shape.PADDING.sub("", shape.CHAINED_DEMAND.sub("", _tidy(order)))
    verb = re.split(r"\W", order, maxsplit=1)[0]
    return _tidy(head), ("DM" if verb.lower() == "dm" else verb.lower()) + order[len(verb) :]


def _lead_in(head: str) -> str | None:
    """The words before the order, with the punctuation that lets a request follow them."""
    shorter = shape.DROPPED_OPENER.sub("", head).strip()
    head = shorter if _is_opener(shorter) else head
    if not head:
        return ""
    if shape.EMBEDS.search(head):
        return None
    clauses = [clause.strip() for clause in head.split(",")]
    if head.endswith(",") and shape.STATEMENT.match(clauses[-2]) and not any(map(shape.OPENS_PHRASE.match, clauses)):
        return head[:-1] + ". "
    if not head[-1].isalnum() or shape.JOINING_WORD.search(head) or shape.SENTENCE_OVER.search(head + " "):
        return head + " "
    if clauses[-1].lower() == "now":
        return head + " "
    said = [token for _, token, _ in sort_words(clauses[-1]) if token not in words("fillers")]
    leads_on = len(said) < 2 or _is_opener(clauses[-1]) or shape.OPENS_PHRASE.match(said[0])
    return head + (", " if leads_on else ". ")


def _request(order: str, may_ask: bool) -> str:
    if shape.NOT_WORDS.search(order):
        return f"please {order}"
    order = shape.TAG.sub("", re.sub(r'[.! ]*(["”]?)[.! ]*$', r"\1", order, count=1))
    asked, *promise = shape.PROMISE.split(order, maxsplit=1)
    if not may_ask or shape.NOT_A_QUESTION.search(asked) or not _is_one_clause(asked):
        return f"please {order}."
    short = len(asked.split()) <= _SHORT and not shape.TRAILING_CLAUSE.search(asked)
    asked = re.sub(r"(?i)\b[ap]\.m$", r"\g<0>.", asked)
    question = f"could you {asked}, please?" if short else f"could you please {asked}?"
    return question + "".join(f" Then {rest}." for rest in promise)


def _is_one_clause(order: str) -> bool:
    """Whether every verb after the first is another order, or hangs on one."""
    body, comma, last = order.rpartition(",")
    if comma and only_names(last):
        order = body
    is_list = "," not in order or re.search(r"(?i)\b(?:and|or|then|so)\b", order.rpartition(",")[2])
    return bool(is_list) and not shape.NEW_CLAUSE.search(order)


def _is_opener(text: str) -> bool:
    return all(sort == "name" or token in words("fillers") for sort, token, _ in sort_words(text))


def _tidy(text: str) -> str:
    """Written as a script would write it."""
    text = " ".join(shape.HESITATION.sub("", text).split())
    text = shape.BARE_CONTRACTION.sub(lambda found: "'".join(filter(None, found.groups())), text)
    return re.sub(r"\bi\b(?!\.e)", "I", re.sub(r"\band ill\b", "and I'll", text))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
