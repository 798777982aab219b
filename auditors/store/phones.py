"""Digests of a call's phone numbers, so that a person's calls can be found although the numbers are masked."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import blake2b

from auditors.call import Call
from auditors.card import Card
from auditors.store.keys import Key
from auditors.text.joining import join_fragments
from auditors.text.masking.names import kind_of_header, phone_numbers_in
from auditors.text.masking.reading import read_numbers
from auditors.text.masking.vocabulary import SHORTEST_RUN

HOW_TO_TYPE = "A phone number is found only in full: with its area code, and without an extension."

_DIGEST_BYTES = 8
_NATIONAL_DIGITS = 10
_LONGEST = 17  # "00" and the longest international number


def digest_of_phone(number: str) -> bytes | None:
    """The same with or without the country code or a leading zero. Stored digests depend on it, so it cannot change."""
    national = _national(number)
    return blake2b(national[-_NATIONAL_DIGITS:].encode(), digest_size=_DIGEST_BYTES).digest() if national else None


def _national(number: str) -> str | None:
    number = number.replace("%2B", "+").replace("%2b", "+").strip()
    digits = "".join(str(int(digit)) for digit in re.findall(r"\d", number))
    if not SHORTEST_RUN <= len(digits) <= _LONGEST:
        return None
    if "+" in number or digits.startswith("00") or (len(digits) > _NATIONAL_DIGITS and digits[0] != "0"):
        import phonenumbers  # slow to load, and most calls hold no such number

        with suppress(phonenumbers.NumberParseException):
            return str(phonenumbers.parse(f"+{digits.lstrip('0')}").national_number)
    return digits.lstrip("0")


def spellings_of(number: str) -> set[str]:
    """The likely ways in which it stood as a whole id."""
    digits = re.sub(r"\D", "", number)
    return {number.strip(), digits, f"+{digits}", *([f"+1{digits}"] if len(digits) == _NATIONAL_DIGITS else [])}


def phones_of(call: Call, card: Card) -> bytes | None:
    """The digests end to end, not yet keyed."""
    names = [call.call_id, call.source, *call.fields.values(), *{turn.name for turn in call.turns if turn.name}]
    headed = [value for header, value in call.fields.items() if kind_of_header(header) == "phone"]
    return united_phones(phones_in_names(names), *map(digest_of_phone, (*headed, *_spoken(call, card))))


def phones_in_names(names: Iterable[str]) -> bytes | None:
    return united_phones(*(digest_of_phone(number) for name in names for number in phone_numbers_in(name)))


def _spoken(call: Call, card: Card) -> Iterator[str]:
    """Each stretch that masking took for a phone number, and each side's stretches together, as they may be groups."""
    if hidden := [each for each in card.masked if each.kind in ("phone", "number")]:
        turns = join_fragments([call.turns])[0]
        groups: dict[str, str] = defaultdict(str)
        for each in hidden:
            turn = turns[each.turn_index]
            said = turn.text[each.start : each.end].lower()
            plain = f"\n{said}\n"
            words = [word.start() for word in re.finditer(r"\w+", plain)]
            number = "+" * said.startswith("+") + "".join(found.digits for found in read_numbers(plain, words))
            groups[turn.speaker] += number
            yield number
        yield from groups.values()


def keyed_phones(phones: bytes | None, key: Key) -> bytes | None:
    return united_phones(*map(key.keyed, _apart(phones)))


def united_phones(*phones: bytes | None) -> bytes | None:
    return b"".join(sorted({digest for some in phones for digest in _apart(some)})) or None


def _apart(phones: bytes | None) -> list[bytes]:
    return [phones[at : at + _DIGEST_BYTES] for at in range(0, len(phones), _DIGEST_BYTES)] if phones else []
