"""Words an order, from its verb on, as a request.

"Could you ...?" is used where the order is certain to run to the end of the sentence. Anywhere else "please" goes in
front of the verb, which leaves the sentence as sound as it was.
"""

import re

from auditors.coaching.names import only_names
from auditors.coaching.order_patterns import DO_NOT, FINITE_VERB, SUBJECT, SUBORDINATOR, any_of, pattern

_SHORT = 9  # words; after more than this, a closing "please" is too far from its verb

_NO_PLACE_FOR_A_QUESTION_MARK = pattern(r"""
      https?: | www\. | \[\w+\]\W*$ | \[(link|url)\] \s+ (?-i:[A-Z])  # it would stick to a link, or end what follows
    | \^ | \d/\d\W*$  # a signature or a message's number: "^JB", "1/2"
    | [^\w.!"”’\x27)%#*]$ | [\u2190-\U0001ffff]  # a symbol or an emoji
    """)
_TAG = pattern(rf"(,\s* {any_of('ok, okay, alright, all right, yeah, right, will you')} | \s+already) $")
_BEFORE_PROMISE = pattern(r",?\s+ and \s+ (?:then\s+)? (?= (?:i|we) (?:'ll|\s+will|\s+can) \s)")  # "and we'll call"
_PROHIBITS_OR_POINTS = any_of(r"""do, don'?t, never, always, be, see, note, remember, expect, consider, refer, allow,
    find attached, find below, keep in mind, bear in mind, let (?!me|us)\w+""")
_EMERGENCY = any_of("(call|dial|ring) (9-?1-?1|999|112), emergency, ambulance, seek medical")
_POOR_QUESTION = pattern(rf"^{_PROHIBITS_OR_POINTS}\b | \b{_EMERGENCY}\b")
_TRAILING_CLAUSE = pattern(r", | \b(and|if|so|when|until|till|before|while)\b")


def as_request(order: str, *, may_ask: bool) -> str:
    """The order with "please", and as a question too if it may be one and makes a good one."""
    if _NO_PLACE_FOR_A_QUESTION_MARK.search(order):
        return f"please {order}"
    order = _TAG.sub("", re.sub(r'[.! ]*(["”]?)[.! ]*$', r"\1", order, count=1))
    asked, *promise = _BEFORE_PROMISE.split(order, maxsplit=1)
    if not may_ask or _POOR_QUESTION.search(asked) or not _is_one_clause(asked):
        return f"please {order}."
    short = len(asked.split()) <= _SHORT and not _TRAILING_CLAUSE.search(asked)
    asked = re.sub(r"(?i)\b[ap]\.m$", r"\g<0>.", asked)
    question = f"could you {asked}, please?" if short else f"could you please {asked}?"
    return question + "".join(f" Then {rest}." for rest in promise)


_NEW_CLAUSE = pattern(rf"""
      [;:—–>?!] | \s-+\s | \.\s | \b(but|because)\b
    | (, | \b(and|or|then|otherwise)\b) \s*
        ( ({SUBJECT}|{DO_NOT}|if|once|when) \b
        | (the|your|our|an?) \s+\w+ \s+\w+s\b  # "and the light blinks"
        | ((?!\b{SUBORDINATOR}\b).)*? \b{FINITE_VERB}\b  # a verb that hangs on no "if" or "that"
        )""")


def _is_one_clause(order: str) -> bool:
    """Whether every verb after the first is another order, or hangs on one."""
    body, comma, last = order.rpartition(",")
    if comma and only_names(last):
        order = body
    is_list = "," not in order or re.search(r"(?i)\b(?:and|or|then|so)\b", order.rpartition(",")[2])
    return bool(is_list) and not _NEW_CLAUSE.search(order)
