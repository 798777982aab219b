"""Turns one order into a request, in one of two shapes.

A short order that runs to the end of its sentence becomes "Could you ..., please?". Any other gets "please" in front
of its verb, which leaves the sentence as sound as it was.
"""

import re

from auditors.coaching.names import only_names, sort_words
from auditors.coaching.vocabulary import words
from auditors.rules.rule import any_of

_MOST_WORDS = 45  # in the sentence
_MOST_IN_A_QUESTION = 14
_MOST_BEFORE_PLEASE = 9  # after more words than this, a closing "please" is too far from its verb
_GLUED = tuple('[(*_/"“#@')  # to a verb in a quotation, a heading or a placeholder


def _pattern(text: str) -> re.Pattern[str]:
    """For either letter case and either apostrophe."""
    return re.compile(text.replace("'", "['’]"), re.IGNORECASE)


def _any_pattern(*alternatives: str) -> re.Pattern[str]:
    return _pattern("|".join(alternatives))


_SCOLDING = any_of(
    """shut_up calm_down be_quiet hurry listen relax stop quit interrupt shout swear argue wait_your_turn let_me_finish
    let_me_speak answer_me answer_the answer_my pay_attention pay_up lower_your watch_your mind_your"""
)
_LINK = any_of("and or but then so if when once what which how that until where whether because")
_NEW_SENTENCE = any_of(
    """i'll we'll i_will we_will i_want i_need it's that's there's what_is do_you did_you are_you can_you is_there
    i_am i'm what_about you_know okay bye have_a"""
)
_RUDE = _pattern(rf"\b{any_of('damn bloody stupid idiot hell fucking shit all_day or_else the_last_time')}\b")
_BEYOND_MENDING = _any_pattern(
    rf"(^|, |\b(and|but|so) )(don'?t |do not )?{_SCOLDING}\b",
    rf"\b{any_of('emergency ambulance 911 999')}\b",  # no time for courtesy
    r"(\b(the|an?|your|my|our|and|or|but)|[,-]|\.\.\.|…)\W*$",  # cut off
    r", (you know|i mean|like),",  # begun afresh
    r"\b(?P<stutter>[a-z]+),? (?P=stutter)\b",
    r"\b1/\d \w|>>",  # two messages, joined
    r"(,.*){4}|\band you (must|need|have)\b|, you\b",  # rambling, or advice with its reason
    rf"\b(?!{_LINK}\b)[\w#]+ {_NEW_SENTENCE}\b",  # two sentences, run together
)
_NO_QUESTION = _any_pattern(
    r"^(do|don'?t|never|always)\b",
    r"""[^\w \x27’"“”#$£€%&/@.-]|www\.|\d/\d""",  # a further clause, or a link, signature or emoji
    r"\b(but|because|otherwise|if|unless|sure)\b| - ",
    r"\b(and|or|then) (i|we|you|they|it|that|there|well|the|someone|don'?t|do not)\b",
    r"\b(and|or|then) .*\b(will|would|can|should|is|are|has)\b",
)
_TRAILING_CLAUSE = _pattern(r"\b(and|so|when|until|before|while)\b")


def soften(sentence: str, start: int) -> str | None:
    """The sentence as a request, or None if that cannot be done safely. Its verb or demand begins at `start`."""
    if len(sentence.split()) > _MOST_WORDS or sentence.count('"') % 2 or sentence.endswith(_GLUED, 0, start):
        return None
    if sentence.isupper():
        sentence, start = sentence.lower(), len(sentence[:start].lower())
    head, order = _split_at_order(sentence, start)
    if not order or _BEYOND_MENDING.search(order) or _RUDE.search(f"{head} {order}"):
        return None
    if all(sort == "name" or token in words("fillers") for sort, token, _ in sort_words(head)):
        opening, may_ask = _opener(head), True
    elif _AFTER_A_LABEL.search(head):
        return f"{head} {_capital(_as_request(order, may_ask=True))}"
    elif _AFTER_A_PAUSE.search(head) and not _EMBEDS.search(head):
        opening, may_ask = f"{head} ", bool(_ONE_PHRASE.fullmatch(head))
    else:
        return None
    return _capital(opening + _as_request(order, may_ask=may_ask))


_AFTER_A_LABEL = _pattern(r"(^\w+:|\[link\]|https?:\S+)$")  # or a link, which ends its sentence
_AFTER_A_PAUSE = _pattern(r"[,–—]( (so|but|then))?$")
_EMBEDS = _pattern(r"\b(is|was|says?|said|means?|that),$|\bno (account|circumstances)|^(don'?t|do not|never)\b")
_ONE_PHRASE = _pattern(r"(\w+, )?(if|once|when|before|after|to|for|in)\b[^,:\[]+,")
_CURT_OPENER = _pattern(r"\b(look|listen)\b,? ?")


def _opener(head: str) -> str:
    """An "okay" or a name before the order, with the comma that lets a request follow."""
    head = _CURT_OPENER.sub("", head).strip(" -–—,")
    if not head:
        return ""
    return head + (" " if re.search(r"(?i)(\b(and|so|then|now)|\W)$", head) else ", ")


def _as_request(order: str, *, may_ask: bool) -> str:
    order = re.sub(r"(?i), (ok|okay|alright|all right|yeah|right)(?=\W*$)", "", order)
    asked = re.sub(r'(?i)(?<![ap]\.m)[.!]+("?)$', r"\1", order)
    body, comma, last = asked.rpartition(",")
    clause = body if comma and only_names(last) else asked
    if not may_ask or _NO_QUESTION.search(clause) or len(clause.split()) > _MOST_IN_A_QUESTION:
        return f"please {order}." if re.fullmatch(r"[\w ,'’#]+", order) else f"please {order}"
    if clause == asked and len(asked.split()) <= _MOST_BEFORE_PLEASE and not _TRAILING_CLAUSE.search(asked):
        return f"could you {asked}, please?"
    return f"could you please {asked}?"


_DEMAND = _pattern(r"(you|i|we)\b.{0,30}?\b(must|gotta|to) (?<!going to )")
# These stand before the verb but belong to the order, and so must come after "please".
_START_OF_ORDER = _pattern(rf"\b({any_of('do do_not never always simply go_ahead_and quickly slowly')} |don'?t )+$")
_PADDING = _pattern(r"^(simply |go ahead and )+")


def _split_at_order(sentence: str, start: int) -> tuple[str, str]:
    """What comes before the order, and the order from its verb on."""
    if demand := _DEMAND.match(sentence, start):
        head, order = sentence[:start], sentence[demand.end() :]
    else:
        before = _START_OF_ORDER.search(sentence[:start])
        start = before.start() if before else start
        head, order = sentence[:start], sentence[start:]
    order = _PADDING.sub("", _tidy(order))
    verb = re.split(r"\W", order, maxsplit=1)[0]
    return _tidy(head), ("DM" if verb.lower() == "dm" else verb.lower()) + order[len(verb) :]


_HESITATION = _pattern(r",? ?\b(uh|um|erm)\b(?!-),?")
_LOST_APOSTROPHE = re.compile(r"\b(?:(don|can|won|isn|doesn|didn)(t)|(i)(m|ve)|(you|they)(re|ll)|(that|what)(s))\b")


def _tidy(text: str) -> str:
    """Recognised speech as a script would write it."""
    text = " ".join(_HESITATION.sub("", text).split())
    text = _LOST_APOSTROPHE.sub(lambda found: "'".join(filter(None, found.groups())), text)
    text = re.sub(r"\band (i|we)ll\b", r"and \1'll", text)
    return re.sub(r"\bi\b(?!\.e)", "I", text)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
