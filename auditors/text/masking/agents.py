"""Masks an agent's id so that two agents stay two.

The letters after the mask follow from the id alone, so a roster, an export and a store all agree on them. Very many ids
share the same letters, so the id cannot be read back from them.
"""

import re
from hashlib import blake2b

from auditors.text.masking.emails import WRITTEN
from auditors.text.masking.names import mask_name, phone_numbers_in

_LETTERS = "bcdfghjklmnpqrstvwxz"  # they spell no word
_PRIME = 7993  # the last below 20 ** 3. With the two digits, it keeps apart any numbers of one block.
_OWN_DIGITS = 9  # the same with or without a country code
_ALL_HIDDEN = re.compile(r"##+\d{0,2}")


def mask_agent(name: str) -> str:
    """As `mask_name`, but jo@example.com gives the like of j###-kqvxz, and 555-010-4477 the like of ###77-kqv."""
    if mask_name(name) == name:
        return name
    name = WRITTEN.sub(lambda address: _for_address(address[0]), name)
    for number in phone_numbers_in(name):
        name = name.replace(number, _for_number(number), 1)
    return mask_name(name)


def unless_hidden(name: str | None) -> str | None:
    """None for a name of which masking left too little to tell whose it is."""
    return None if name and _ALL_HIDDEN.fullmatch(name) else name


def _for_address(address: str) -> str:
    address = re.sub(r" ?(?:[@＠]|%40) ?", "@", address.casefold())
    digest = int.from_bytes(blake2b(address.encode(errors="replace"), digest_size=8).digest())
    return f"{address[0] if address[0].isalpha() else ''}###-{_in_letters(digest, 5)}"


def _for_number(number: str) -> str:
    digits = re.sub(r"%2[Bb]|\D", "", number)[-_OWN_DIGITS:]
    return f"###{digits[-2:]}-{_in_letters(int(digits) % _PRIME, 3)}"


def _in_letters(value: int, length: int) -> str:
    base = len(_LETTERS)
    return "".join(_LETTERS[value // base**place % base] for place in range(length))
