"""Turns one order into a request, by grammar alone.

"Could you ...?" is used where the order is certain to run to the end of the sentence. Anywhere else "please" goes in
front of the verb, which leaves the sentence as sound as it was.
"""

import re

from auditors.coaching.names import only_names, sort_words
from auditors.coaching.vocabulary import words

_LONGEST = 400  # characters
_LONGEST_UNPUNCTUATED = 22  # words; past this, recognised speech is several sentences run together
_SHORT = 9  # words; after more than this, a closing "please" is too far from its verb


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text.replace("'", "['’]"), re.IGNORECASE | re.VERBOSE)


_DEMAND = _pattern(r"""
    (?: you (?:'ll|'re|'ve|'d|\s+will|\s+are|\s+do|\s+have)? (?:\s+(?:really|also|still|first|now|simply|absolutely))?
            (?:\s+(?:going\s+to|gonna))?
            \s+ (?:must|gotta|(?:have|need|got|required|supposed)\s+to)
      | (?:i|we) (?:'ll|'m|'re|'d|\s+will|\s+am|\s+are|\s+do|\s+would)? (?:\s+(?:really|also|still|first|now))?
            (?:\s+(?:going\s+to|gonna))?
            \s+ (?:need|want|require|expect) (?:\s+for)? \s+you\s+to
    ) \s+""")
# Words before the verb that belong to the order, and so must come after "please".
_PART_OF_ORDER = _pattern(r"""
    \b (?: (?:do\s+not|don'?t|do|never|always|simply|go\s+ahead(?:\s+and)?|(?:be|make)\s+sure\s+(?:to|and)|you
             |gently|carefully|slowly|quickly|firmly|immediately) \s+ )+ $""")
_PADDING = _pattern(r"^(?: (?:you|simply|go\s+ahead\s+and|(?:look|listen)\s*,) \s+ )+")
_HESITATION = _pattern(r",?\s*\b(?:uh|um|erm)\b(?!-),?")
_BRUSQUE_OPENER = _pattern(r"\b(?:look|listen)\b[,\s]*$")
_TAG = _pattern(r",\s*(?:ok|okay|alright|all\s+right|yeah|right|will\s+you)$")

_NEVER_POLITE = _pattern(r"""
    (?: shut\s+(?:up|it|your\s+mouth) | (?:calm|settle|pipe)\s+down | be\s+quiet | hurry | relax$ | chill | grow\s+up
      | get\s+(?:lost|over\s+it|on\s+with\s+it|a\s+grip) | go\s+(?:away|to\s+hell) | deal\s+with\s+it
      | spit\s+it\s+out | take\s+it\s+or\s+leave | pay\s+attention | watch\s+your\s+(?:tone|language|mouth)
      | (?:stop|quit)\s+(?:complaining|whining|moaning|talking|arguing|wasting|interrupting|being|lying)
      | (?:don'?t|do\s+not)\s+(?:you\s+dare|argue|lie|waste|be\s+(?:silly|stupid|ridiculous|difficult|rude))
    ) \b""")
# Orders that read badly as a question: prohibitions, pointers, states of mind and emergencies.
_NOT_A_QUESTION = _pattern(r"""
      ^(?: do|don'?t|never|always|be|see|note|remember|expect|consider|refer|allow|find\s+(?:attached|below)
         | (?:keep|bear)\s+in\s+mind | let\s+(?!me|us) \w+ ) \b
    | \b(?:(?:call|dial|ring)\s+(?:9-?1-?1|999|112)|emergency|ambulance|seek\s+medical)\b""")
_FINITE = (
    r"(?:is|are|was|were|has|will|won'?t|would|should|can|can'?t|cannot|could|may|might|must|does|\w+'(?:ll|re|m|ve|d))"
)
_SUBJECT = r"(?:i|we|you|he|she|they|it|that|there|someone|somebody|ill|well|im|its|thats)"
_NEW_CLAUSE = _pattern(rf"""
      (?:,|\b(?:and|or|but|then|otherwise)\b) \s*
          (?: {_SUBJECT}\b | (?:don'?t|do\s+not|never|if|once|when)\b | (?:the|your|our|an?)\s+\w+\s+\w+s\b
            | (?:(?!\b(?:if|whether|what|when|where|which|how|that|so|until|sure)\b).)*? \b{_FINITE}\b )
    | [;:—–>?!] | \s-+\s | \bbut\b | \.\s""")
_PROMISE = _pattern(r",?\s+and\s+(?:then\s+)?(?=(?:i|we)(?:'ll|\s+will|\s+can)\s)")
_RUN_ON = _pattern(rf"""
    \b(?:(?!if|whether|what|when|where|which|how|that|so|until|sure|as|before|after|once|because|while)\w)+ \s+
    (?: (?:i|we|they|thanks?|okay|ok|bye|goodbye)\b | (?:it|that|there)'s | {_SUBJECT}\s+{_FINITE}\b | have\s+a\b )""")
_NOT_WORDS = _pattern(r"""https?:|www\.|\[\w+\]\W*$|\S@\S|\^|\d/\d\W*$|[^\w.!"”’\x27)%#*]$|[\u2190-\U0001ffff]""")
_NOUN_FIRST = _pattern(r"""
    ^\w+ (?:\s+(?!(?:me|us|it|them|that|this|the|your|you|a|an|sure|if|what|whether|which|who|where|how|when|there)\b)
             [\w-]+){0,2}
    \s+ (?:still\s+)? (?:is|are|was|were|has|will|needs?\s+to)\b""")
# No order has "you" as its object: these are statements that lost their subject, or set phrases.
_NOT_AN_ORDER = _pattern(r"""
    (?: (?!(?:confirm|check|ensure|verify|remember|say|show|prove)\b) \w+
            (?:\s+(?:it|them|that|this)\s+(?:to|for))? \s+you
      | (?:copy|roger)\s+that\W*$ | say\s+some(?:one|body) | mind\s+\w+ing | take\s+(?:good\s+)?care\s+of\s+yourself
      | \w*_\w* ) \b""")
_CUT_OFF = _pattern(r"(?:\b(?:the|a|an|your|my|our|and|or|but)|[,-]|\.\.\.|…)\W*$")
_OPENS_PHRASE = _pattern(r"""
    (?:if|once|when|whenever|after|before|while|until|unless|as|since|to|for|in|on|at|with|from|by|under|otherwise
      |meanwhile|instead|afterwards|alternatively|today|tomorrow|tonight|next|this)\b""")
_JOINING_WORD = _pattern(r"\b(?:and|but|so|then|or)$")
# Words after which a verb is part of a larger sentence, and no order.
_EMBEDS = _pattern(r"""
    \b(?: because|why|which|what|if|when|as|since|think|said|says?|means?|afraid|to|is|are|was|can|will|i|we|they
        | (?:sa(?:ys?|id)|means?|is|aware|note|know|so|states?|afraid)\s+that | (?<!if\s)not | so\s+no )$""")
_STATEMENT = _pattern(r"(?:i|we|you|it|that|this|there|they)(?:'\w+)?(?:\s+\S+){3}")
_GLUED = _pattern(r"""[\[(*_/"“#@]$""")
_SENTENCE_OVER = _pattern(r"^[\W\d]*$|(?:[.!:\]]|https?:\S+)\s$")
_BARE_CONTRACTION = re.compile(r"\b(?:(don|can|won|isn|doesn|didn)(t)|(i)(m|ve)|(you|they)(re|ll)|(that|what)(s))\b")


def soften(sentence: str, start: int) -> str | None:
    """The sentence as a request, or None if that cannot be done safely. Its verb or demand begins at `start`."""
    unpunctuated = not re.search(r"[.!?,:]", sentence)
    if len(sentence) > _LONGEST or (unpunctuated and len(sentence.split()) > _LONGEST_UNPUNCTUATED):
        return None
    if _GLUED.search(sentence[:start]):  # a quotation, a heading or a placeholder
        return None
    head, order = _part(sentence, start)
    if sentence.isupper():
        head, order = head.lower(), order.lower()
    vetoes = (_NEVER_POLITE, _NOUN_FIRST, _NOT_AN_ORDER)
    if not order or _CUT_OFF.search(order) or any(veto.match(order.rstrip(".! ")) for veto in vetoes):
        return None
    lead_in = _lead_in(head)
    if lead_in is None:
        return None
    request = _request(order, unpunctuated, may_ask=not lead_in.lower().endswith("or "))
    starts_sentence = _SENTENCE_OVER.search(lead_in)
    return _capital(lead_in + (_capital(request) if starts_sentence else request))


def _part(sentence: str, start: int) -> tuple[str, str]:
    """What comes before the order, and the order from its verb on."""
    demand = next((found for found in _DEMAND.finditer(sentence) if found.start() <= start <= found.end()), None)
    if demand:
        head, order = sentence[: demand.start()], re.sub(r"(?i)^not\b", "do not", sentence[demand.end() :])
    else:
        before = _PART_OF_ORDER.search(sentence[:start])
        start = before.start() if before else start
        head, order = sentence[:start], sentence[start:]
    order = _PADDING.sub("", _tidy(order))
    verb = re.split(r"\W", order, maxsplit=1)[0]
    is_initials = len(verb) == 2 and verb.isupper() and verb not in ("GO", "DO", "BE")  # as in "DM us"
    return _tidy(head), order if is_initials else verb.lower() + order[len(verb) :]


def _lead_in(head: str) -> str | None:
    """The words before the order, with the punctuation that lets a request follow them."""
    head = _BRUSQUE_OPENER.sub("", head).strip() if _is_opener(head) else head
    if not head:
        return ""
    if _EMBEDS.search(head):
        return None
    clauses = [clause.strip() for clause in head.split(",")]
    if head.endswith(",") and _STATEMENT.match(clauses[-2]) and not any(map(_OPENS_PHRASE.match, clauses)):
        return head[:-1] + ". "
    if not head[-1].isalnum() or _JOINING_WORD.search(head) or _SENTENCE_OVER.search(head + " "):
        return head + " "
    last_clause = re.split(r"[,;:]", head)[-1].strip()
    if _is_opener(last_clause):
        return head + (" " if last_clause.lower() == "now" else ", ")
    clause = re.sub(r"(?i)^(?:(?:ok|okay|and|but|so|now|then|well|right)\s+)+", "", last_clause)
    return head + (", " if _OPENS_PHRASE.match(clause) else ". ")


def _request(order: str, unpunctuated: bool, may_ask: bool) -> str:
    if _NOT_WORDS.search(order):  # a question mark would stick to a link, a signature or an emoji
        return f"please {order}"
    order = _TAG.sub("", order.rstrip(".! "))
    asked, *promise = _PROMISE.split(order, maxsplit=1)
    if not may_ask or _NOT_A_QUESTION.search(asked) or not _is_one_clause(asked, unpunctuated):
        return f"please {order}" + ("" if order.endswith(('."', ".”", '!"')) else ".")
    short = len(asked.split()) <= _SHORT and not re.search(r"(?i),|\b(?:and|if|so|when|until|before)\b", asked)
    asked = re.sub(r"(?i)\b[ap]\.m$", r"\g<0>.", asked)
    question = f"could you {asked}, please?" if short else f"could you please {asked}?"
    return question + "".join(f" Then {rest}." for rest in promise)


def _is_one_clause(order: str, unpunctuated: bool) -> bool:
    """Whether every verb after the first is another order, or hangs on one."""
    body, comma, last = order.rpartition(",")
    if comma and only_names(last):
        order = body
    is_list = "," not in order or re.search(r"(?i)\b(?:and|or|then|so)\b", order.rpartition(",")[2])
    return bool(is_list) and not _NEW_CLAUSE.search(order) and not (unpunctuated and _RUN_ON.search(order))


def _is_opener(text: str) -> bool:
    return all(sort == "name" or token in words("fillers") for sort, token, _ in sort_words(text))


def _tidy(text: str) -> str:
    """Written as a script would write it."""
    text = " ".join(_HESITATION.sub("", text).split())
    text = _BARE_CONTRACTION.sub(lambda found: "'".join(filter(None, found.groups())), text)
    return re.sub(r"\bi\b(?!\.e)", "I", re.sub(r"\band ill\b", "and I'll", text))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
