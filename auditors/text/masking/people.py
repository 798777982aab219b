"""Finds the callee's name, for a team that chooses to hide it."""

import re
from collections.abc import Iterator

from auditors.text.masking.answers import Span
from auditors.text.masking.lazy import LazyPattern
from auditors.text.masking.spelling import read_spelling
from auditors.text.masking.talk import Found, Talk
from auditors.text.masking.vocabulary import COMMON, HESITATIONS, MONTHS, SPOKEN, either, listed

_TITLE = r"(?:mr|mrs|ms|miss|mx|mister|dr|doctor)\.? "
# After a `sure` lead any uncommon word is a name. After the others it needs a capital.
_OWN_NAME = LazyPattern(
    rf"\b(?:(?P<sure>(?:my (?:\w+ )?|the |first |last |full )(?:sur)?name(?:'s| is| was)"
    r"|surname is|(?<![^\n])name(?:'s| is))"
    rf"|this is|i'm|i am|it's|call me|you(?:'re| are) speaking (?:to|with)),? "
    rf"(?:{either(HESITATIONS)},? )?(?:{_TITLE})?"
)
_ADDRESSED = LazyPattern(
    r"\b(?:(?P<sure>(?:am i (?:speaking|talking)|(?:may|can|could) i (?:please )?(?:speak|talk)) (?:to|with)"
    r"|mr\.?|mrs\.?|ms\.?|mister|your name as)|is (?:this|that)|hi|hello|hey|thanks|thank you|morning|afternoon"
    rf"|evening|goodbye|bye|sorry|miss|calling for),? (?:{_TITLE})?"
)
_ANSWERS = LazyPattern(r"(?:^|(?<=[\n,.] )|(?<=\n))(?=[a-z'-]+(?: [a-z'-]+)? (?:speaking|here)[,.\n])")
_ASKS = LazyPattern(
    r"\byour (?:\w+ ){0,3}(?:sur)?name\b|\bwho(?:m| am i|'s| is) (?:speaking|calling|talking)|\bwhat name"
)
_NAME = re.compile(r"[a-z]+(?:['-][a-z]{2,})*")
_NO_NAMES = (COMMON | set(SPOKEN) | listed("mr mrs ms miss dr doctor calling customer support team")) - {"will", "may"}
_MOST_WORDS = 3


def callee_names(talk: Talk) -> Iterator[Found]:
    """Each word of the name, where it is given or used to address the callee."""
    own: set[str] = set()  # the agent's
    spans: list[Span] = []
    asked = False
    for turn, said in enumerate(talk.turns):
        start, end = talk.starts[turn], talk.turn_end(turn)
        introduced = _after(talk, _OWN_NAME, start, end)
        if said.speaker == "agent":
            own.update(talk.plain[first:last] for first, last in introduced)
            spans += _after(talk, _ADDRESSED, start, end)
            asked = _ASKS.search(talk.plain, start, end) is not None
            continue
        spans += introduced
        for found in _ANSWERS.finditer(talk.plain, start, end + 1):
            spans += _name_at(talk, found.start(), is_sure=turn < 2)
        if asked:
            first = next(
                (word.start() for word in talk.words(start, end) if word[0] not in COMMON or len(word[0]) == 1), end
            )
            spans += _name_at(talk, first, is_sure=True) if talk.only_filler(start, first) else []
    return (Found("name", start, end) for start, end in spans if talk.plain[start:end] not in own)


def _after(talk: Talk, leads: LazyPattern, start: int, end: int) -> list[Span]:
    found = leads.finditer(talk.plain, start, end)
    return [span for lead in found for span in _name_at(talk, lead.end(), is_sure=bool(lead["sure"]))]


def _name_at(talk: Talk, at: int, is_sure: bool) -> list[Span]:
    if is_sure and (spelling := read_spelling(talk, at)) and spelling.pieces > 2 and not spelling.digits:
        return [(at, spelling.end)]
    spans: list[Span] = []
    while len(spans) < _MOST_WORDS and (word := _NAME.match(talk.plain, at)) and word[0] not in _NO_NAMES:
        has_capital = talk.text[at].isupper() and not talk.text[at : word.end()].isupper()
        needs_capital = (
            not is_sure or word[0] in COMMON or word[0] in MONTHS or (spans and talk.text[spans[0][0]].isupper())
        )
        if needs_capital and not has_capital:
            break
        spans.append(word.span())
        if talk.plain[word.end()] != " ":
            break
        at = word.end() + 1
    return spans
