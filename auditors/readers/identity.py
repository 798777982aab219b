"""When two records are one call. `read`, `analyze` and the store all ask here."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Literal, NamedTuple

from msgspec import Struct

from auditors.call import Call
from auditors.text.bare_words import spoken_words
from auditors.text.joining import single_spaced


class Identity(Struct, frozen=True, array_like=True, gc=False):
    """What tells one record from another. Guesses can be tested against its digests, so the store keys them."""

    id_digest: bytes
    words_digest: bytes  # of the words as they were read, before masking
    former_digest: bytes | None  # of the id under which the platform listed the call before it had its own
    stub_length: int | None  # the characters spoken so far, and None for a finished call

    @property
    def whole(self) -> bytes:
        return self.id_digest + self.words_digest


def identify(call: Call) -> Identity:
    """Neither the campaign, the sides, letter case nor punctuation play any part."""
    texts = [turn.text for turn in call.turns]
    words = spoken_words(texts)
    has_own_id = call.call_id and not (call.source and call.call_id.startswith(call.source))
    is_stub = has_own_id and not (call.finished and words)
    return Identity(
        id_digest=digest_of_id(call.call_id),
        words_digest=digest_of_words(words),
        former_digest=digest_of_id(call.stub_id) if call.stub_id and call.stub_id != call.call_id else None,
        stub_length=len(single_spaced(" ".join(texts))) if is_stub else None,
    )


def digest_of_id(call_id: str) -> bytes:
    return blake2b(call_id.encode(errors="replace"), digest_size=10).digest()


def digest_of_words(words: bytes) -> bytes:
    return blake2b(words, digest_size=8).digest()


class Match(NamedTuple):
    """Which call a record tells of, and how it stands to the best record of that call so far."""

    number: int
    standing: Literal["new", "fuller", "repeat", "outdated"]  # an outdated stub's call has gone on without it
    absorbed: Sequence[int] = ()  # other stubs, which have turned out to be this call too


class Register:
    """The calls met so far, each under a number of the caller's choice."""

    def __init__(self) -> None:
        self._finished: dict[bytes, int] = {}  # by id and words
        self._stubs: dict[bytes, tuple[int, int]] = {}  # by id, each with its length
        self._successors: dict[bytes, int] = {}  # by id, the call to which a stub of that id gives way

    def enter(self, identity: Identity, number: int) -> Match:
        """Find a record's call, and remember the record. A new call gets `number`."""
        own_id, length = identity.id_digest, identity.stub_length
        if length is not None and own_id in self._successors:
            return Match(self._successors[own_id], "outdated")
        own_stub = self._stubs.get(own_id)
        stubs = [self._stubs.pop(each)[0] for each in (own_id, identity.former_digest) if each in self._stubs]
        if length is None and (known := self._finished.get(identity.whole)) is not None:
            match = Match(known, "repeat", stubs)
        elif length is not None and own_stub and length <= own_stub[1]:
            match, self._stubs[own_id] = Match(stubs[0], "repeat", stubs[1:]), own_stub
        else:
            match = Match(stubs[0], "fuller", stubs[1:]) if stubs else Match(number, "new")
        self.remember(identity, match.number)
        return match

    def has_finished(self, identity: Identity) -> bool:
        """Whether a finished call with this id and these words has been met."""
        return identity.whole in self._finished

    def remember(self, identity: Identity, number: int) -> None:
        """Take note of a record whose call is known already."""
        if identity.stub_length is None:
            self._finished[identity.whole] = self._successors[identity.id_digest] = number
        else:
            self._stubs.setdefault(identity.id_digest, (number, identity.stub_length))
        if identity.former_digest:
            self._successors[identity.former_digest] = number


def differ_only_by_masking(one: str, other: str) -> bool:
    """Whether two masked texts can be the same speech, where the words before masking are no longer to be had.

    It holds under any masking rules that keep a text's length, and may end a hidden number in its last two digits.
    """
    if one == other:
        return True

    def agree(place: int, ours: str, theirs: str) -> bool:
        if "#" in (ours, theirs) or ours.lower() == theirs.lower():
            return True
        with_digit = one if ours.isdigit() else other  # the end of "seven" may have become a digit
        return ours.isdigit() != theirs.isdigit() and "#" in with_digit[max(place - 2, 0) : place]

    return len(one) == len(other) and all(map(agree, range(len(one)), one, other))
