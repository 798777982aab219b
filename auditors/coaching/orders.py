"""Turns one order into a request, by grammar alone: finds where it starts and ends, and words it anew."""

import re

from auditors.coaching.order_lead_ins import ends_sentence, lead_in
from auditors.coaching.order_patterns import DO_NOT, FINITE_VERB, SUBJECT, SUBORDINATOR, any_of, pattern
from auditors.coaching.order_requests import as_request
from auditors.coaching.order_vetoes import is_beyond_mending

_LONGEST = 400  # characters
_MOST_WORDS = 22  # past this, speech with no punctuation or with further clauses is several sentences run together
_GLUED_TO_THE_VERB = tuple('[(*_/"“#@')  # in a quotation, a heading or a placeholder

# In speech with no punctuation, a sentence may end on any word but these.
_LAST_WORD = rf"\b (?!({SUBORDINATOR}|and|or|but|then|to|you|say|me|us)\b) [\w#]+"
_SURELY_A_NEW_SENTENCE = any_of(r"(i|we)'ll, (i|we) will, (it|that)'s for, (it|that) is for, have a \w+ day")
_PERHAPS_A_NEW_SENTENCE = any_of(
    f"i, we, they, okay, ok, bye, goodbye, (it|that|there|what)'s, ({SUBJECT}|what) {FINITE_VERB}"
)
_RUN_ON = pattern(rf"{_LAST_WORD} (?=\s+ ((?P<sure>{_SURELY_A_NEW_SENTENCE}) | {_PERHAPS_A_NEW_SENTENCE}) \b)")
_NEW_STATEMENT = pattern(rf"(,|{_LAST_WORD}) \s+ (i|we|they|(it|that|there)'s) \b")


def soften(sentence: str, start: int) -> str | None:
    """The sentence as a request, or None if that cannot be done safely. Its verb or demand begins at `start`."""
    unpunctuated = not re.search(r"[.!?,:]", sentence)
    if len(sentence) > _LONGEST or (unpunctuated and len(sentence.split()) > _MOST_WORDS):
        return None
    if sentence[:start].endswith(_GLUED_TO_THE_VERB):
        return None
    if sentence.isupper():
        sentence, start = sentence.lower(), len(sentence[:start].lower())
    head, order = _split_at_order(sentence, start)
    if not order or is_beyond_mending(head, order):
        return None
    if len(order.split()) > _MOST_WORDS and _NEW_STATEMENT.search(order):
        return None
    next_sentence = ""
    run_on = _RUN_ON.search(order)
    if run_on and (unpunctuated or run_on["sure"]):
        if not (unpunctuated and run_on["sure"]):
            return None
        order, next_sentence = order[: run_on.end()], f" {_capital(order[run_on.end() :].strip())}."
    if (opening := lead_in(head)) is None:
        return None
    request = as_request(order, may_ask=not re.search(r"(?i)\bor $", opening))
    return _capital(opening + (_capital(request) if ends_sentence(opening) else request) + next_sentence)


_GOING_TO = any_of("going to, gonna")
_DEMAND = pattern(rf"""\b(
      you ('ll|'re|'ve|'d | \s+(will|are|do|have))? (\s+(really|also|still|first|now|then|simply))? (\s+{_GOING_TO})?
          \s+ {any_of("must, gotta, have to, need to, got to, required to, supposed to")}
    | (i|we) ('ll|'m|'re|'d | \s+(will|am|are|do|would))? (\s+(really|also|still|first|now|then))? (\s+{_GOING_TO})?
          \s+ (need|want|require|expect) (\s+for)? \s+you\s+to
    ) \s+""")
_FURTHER_DEMAND = re.compile(rf"(?<=\band\s){_DEMAND.pattern}", _DEMAND.flags)
# These stand before the verb but belong to the order, and so must come after "please".
_ORDER_WORD = any_of("""do, always, simply, you, go ahead and, go ahead, (be|make) sure (to|and), gently, carefully,
    slowly, quickly, firmly, immediately""")
_PROHIBITION = rf"{DO_NOT} (\s*,[^,]+, | \s+{any_of('ever, under any circumstances')})?"  # "never, I repeat, press"
_START_OF_ORDER = pattern(rf"\b (({_PROHIBITION} | {_ORDER_WORD}) \s+)+ $")
_NUDGE = any_of("look, listen to me, listen, come on")
_PADDING = pattern(rf"^(({any_of('you, simply, go ahead and')} | {_NUDGE}\s*,) \s+)+")


def _split_at_order(sentence: str, start: int) -> tuple[str, str]:
    """What comes before the order, and the order from its verb on."""
    demand = next((found for found in _DEMAND.finditer(sentence) if found.start() <= start <= found.end()), None)
    if demand:
        head, order = sentence[: demand.start()], re.sub(r"(?i)^not\b", "do not", sentence[demand.end() :])
    else:
        before = _START_OF_ORDER.search(sentence[:start])
        start = before.start() if before else start
        head, order = sentence[:start], sentence[start:]
    order = _PADDING.sub("", _FURTHER_DEMAND.sub("", _tidy(order)))
    verb = re.split(r"\W", order, maxsplit=1)[0]
    return _tidy(head), ("DM" if verb.lower() == "dm" else verb.lower()) + order[len(verb) :]


_HESITATION = pattern(r",?\s* \b(uh|um|erm)\b (?!-) ,?")
_LOST_APOSTROPHE = re.compile(r"\b(?:(don|can|won|isn|doesn|didn)(t)|(i)(m|ve)|(you|they)(re|ll)|(that|what)(s))\b")


def _tidy(text: str) -> str:
    """Recognised speech as a script would write it."""
    text = " ".join(_HESITATION.sub("", text).split())
    text = _LOST_APOSTROPHE.sub(lambda found: "'".join(filter(None, found.groups())), text)
    return re.sub(r"\bi\b(?!\.e)", "I", re.sub(r"\band ill\b", "and I'll", text))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
