"""Runs every finder over one call."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from auditors.call import MaskedKind
from auditors.text.masking import codes, emails, passwords, streets
from auditors.text.masking.answers import Span
from auditors.text.masking.numbers import secret_numbers
from auditors.text.masking.people import callee_names
from auditors.text.masking.reading import Number
from auditors.text.masking.repeats import Secrets
from auditors.text.masking.talk import Cue, Found, Talk

_CUED: dict[MaskedKind, Callable[[Talk, Cue, int], Iterable[Span]]] = {
    **dict.fromkeys(("government", "bank", "postcode", "one_time_code", "pin"), codes.cued_codes),
    **dict.fromkeys(("password", "security_answer"), passwords.cued_secrets),
    "email": emails.cued_names,
    "address": streets.cued_addresses,
}


def find_secrets(talk: Talk, secrets: Secrets, names: bool) -> tuple[list[Found], bool]:
    """All that is to be hidden, the surest kinds first, and whether hiding it may bring more to light.

    `secrets` are those known already, and it learns the new ones.
    """
    found = [Found("email", *span) for span in emails.spoken_and_written(talk)] if talk.domains else []
    found += [Found("address", *span) for span in streets.numbered_streets(talk)] if talk.streets else []
    found += _cued(talk)
    found += codes.shaped_codes(talk) if talk.codes else []
    numbers, others = secret_numbers(talk) if talk.numbers else ([], [])
    found += [*numbers, *(callee_names(talk) if names else ())]
    if not (found or secrets):
        return [], False
    secrets.add(talk, found)
    found += [*secrets.among(talk, others), *secrets.within(talk)]
    has_words = len(found) > len(numbers) or bool(talk.streets or talk.domains)
    return found, has_words or _any_beside(talk, numbers, others)


def _any_beside(talk: Talk, secret: list[Found], others: list[Number]) -> bool:
    spans = sorted([(one.start, one.end, True) for one in secret] + [(one.start, one.end, False) for one in others])
    return any(one[2] != other[2] and talk.only_filler(one[1], other[0]) for one, other in pairwise(spans))


def _cued(talk: Talk) -> Iterator[Found]:
    """A cue reaches no further than the next of its kind, so no stretch is searched over and over."""
    limits: dict[MaskedKind, int] = {}
    for cue in reversed(talk.cues):
        if cue.topic == "other" or (find := _CUED.get(cue.topic)) is None:
            continue
        for start, end in find(talk, cue, limits.get(cue.topic, len(talk.plain))):
            yield Found(cue.topic, start, end)
        limits[cue.topic] = cue.start
