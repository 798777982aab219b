"""Masks ids, file names and other short names, where most digits are no secret."""

import re

from auditors.call import MaskedKind
from auditors.text.field_names import words_of
from auditors.text.folding import fold, to_words
from auditors.text.masking.cues import HEADING, NAMING
from auditors.text.masking.emails import WRITTEN
from auditors.text.patterns import expand

_WORTH_A_LOOK = re.compile(r"[@＠%]|\d(?:\D{0,2}\d){5}")
_ABOUT_A_VALUE = re.compile(
    rb"Verified |Confirmed |Sent |Type |Status |Count |Body |Text |Subject |Transcript |^Has |^Is "
)
_CALLEE_NAME = re.compile(
    r"(?:(?:callee|caller|customer|client|contact|patient|lead|member|recipient|debtor|user) ?)?"
    r"(?:(?:(?:first|last|full|given|family|middle) ?)?name|surname|forename)|callee|caller|customer|contact|patient"
)
_LONGEST_HEADER = 60
_PHONE = re.compile(
    r"""(?P<uuid>[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})
    | (?:\+|%2B)\d[\d ().-]{5,}\d
    | (?<![^\W_])(?<!\d-)  # in groups
      (?: (?:1[ ._-])?\(?\d{3}\)?[ ._-]\d{3}[ ._-]\d{4} | 0\d{2,4}[ -]\d{3,4}[ -]?\d{3,4} | \d{4}(?:\ \d{4}){3} )
      (?![^\W_]|-\w)
    | (?<![^\W_])
      (?: (?:1[ ._-])?(?:\([2-9]\d\d\)\ ?|[2-9]\d\d[ ._-])\d{3}[ ._-]\d{4}
        | 0[1-9]\d{0,3}[ _-]\d{3,4}[ _-]?\d{3,4}(?<=\d{3}.\d{3}|\d{7}|\d\d.\d{4})
        | [6-9]\d{4}[ -]\d{5} )
      (?![^\W_])
    | (?:(?<![^\W_])|(?<=call)|(?<=tel)|(?<=phone)|(?<=mobile)|(?<=from)|(?<=to))  # bare, with or without a country
      (?: 1?[2-9]\d{9} | 0[1-9]\d{8,9}
        | (?:00)?(?:44[1-8]\d{9}|91[6-9]\d{9}|61[2-478]\d{8}|353[1-9]\d{7,8}|642\d{7,9}) )
      (?![^\W_])""",
    re.VERBOSE | re.IGNORECASE,
)


def mask_name(name: str) -> str:
    """Hides the phone numbers and e-mail addresses in a name. Other ids, timestamps and UUIDs stay."""
    if not _WORTH_A_LOOK.search(name):
        return name
    if "@" in name or "＠" in name or "%40" in name:
        name = WRITTEN.sub(lambda address: "#" * len(address[0]), name)
    masked = _PHONE.sub(_hidden, name)
    # The digits that are kept may start another number, and a stored name must not change when it is masked again.
    return masked if masked == name else _PHONE.sub(_hidden, masked)


def phone_numbers_in(name: str) -> list[str]:
    """Those that `mask_name` hides."""
    return [found[0] for found in _PHONE.finditer(name) if not found["uuid"]] if _WORTH_A_LOOK.search(name) else []


def _hidden(found: re.Match[str]) -> str:
    number = found[0]
    return number if found["uuid"] else "#" * (len(number) - 2) + number[-2:]


def names_the_callee(header: str) -> bool:
    return _CALLEE_NAME.fullmatch(" ".join(words_of(header[:_LONGEST_HEADER]))) is not None


def kind_of_header(header: str) -> MaskedKind | None:
    """The kind of secret that a column or a key of this name holds, if any."""
    words = to_words(fold(" ".join(words_of(header[:_LONGEST_HEADER])) + " "))
    if not _ABOUT_A_VALUE.search(words):
        for cues in (NAMING, HEADING):
            for topic, patterns in cues.items():
                if topic != "other" and any(wording in words for wording in expand("|".join(patterns))):
                    return topic
    return None
