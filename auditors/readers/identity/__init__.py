"""When two records are one call. `read`, `analyze` and the store all ask here, and docs/imports.md has the rules.

`register` applies them, with `stamps` for times and `speech` for words. `merging` makes one call of two records.
"""

from collections.abc import Callable
from hashlib import blake2b

from msgspec import Struct, structs

from auditors.call import Call, Stamp
from auditors.readers.fields.times import clock_of
from auditors.text.bare_words import spoken_words
from auditors.text.joining import single_spaced

_NEXT_TO_NOTHING = 8  # words, as in "Hello? Please leave a message after the tone."


class Identity(Struct, frozen=True, array_like=True, gc=False):
    """What tells one record from another. Guesses can be tested against its digests, so the store keys them."""

    id_digest: bytes  # of its id, or else of its place in its file
    words_digest: bytes  # of the words as they were read, before masking
    former_digest: bytes | None  # of the id under which the platform listed the call before it had its own
    stub_length: int | None  # the characters spoken so far, and None for a finished call
    own_id: bool
    exact: bool  # false where the words were masked before their digest was taken
    length: int  # of the speech, which masking does not change
    stamps: tuple[Stamp, ...]
    company: bytes | None = None  # of a quiet call: the words' digests of two calls at the ends of its file
    # These are not stored.
    quiet: bool = False  # one side says next to nothing, so other calls may well have the same words
    file_number: int = 0
    split_off: bool = False
    masked_id: str = ""  # as it is shown, which is all that its exported card has of it

    @property
    def depends_on_its_file(self) -> bool:
        """Whether it can be a known call with the same words only because the rest of its file is known too."""
        return self.quiet and not (self.own_id and self.stamps)

    def as_stored(self) -> "Identity":
        return structs.replace(self, quiet=False, file_number=0, split_off=False, masked_id="")

    def keyed(self, keyed: Callable[[bytes], bytes]) -> "Identity":
        return structs.replace(
            self,
            id_digest=keyed(self.id_digest),
            words_digest=keyed(self.words_digest),
            former_digest=self.former_digest and keyed(self.former_digest),
            stamps=_with_spellings_hidden(self.stamps, keyed),
        )


def identify(call: Call) -> Identity:
    """A record's identity, in which the campaign, the sides, letter case and punctuation play no part."""
    speech = speech_of(call)
    words = spoken_words([speech])
    masked_id = call.call_id if call.from_card and "##" in call.call_id else ""  # many ids mask alike
    own_id = call.has_own_id and not masked_id
    stamps = _with_spellings_hidden(call.stamps, digest_of_words)
    if call.started_at and not stamps:
        stamps = (Stamp("either" if call.from_card else "start", clock_of(call.started_at)),)
    return Identity(
        id_digest=digest_of_id(call.call_id),
        words_digest=digest_of_words(words),
        former_digest=digest_of_id(call.stub_id) if call.stub_id and call.stub_id != call.call_id else None,
        stub_length=len(single_spaced(speech)) if own_id and not (call.finished and words) else None,
        own_id=own_id,
        exact=not call.from_card and "##" not in speech,
        length=len(speech),
        stamps=stamps,
        quiet=_is_quiet(call),
        file_number=call.file_number,
        split_off=call.split_off,
        masked_id=masked_id,
    )


def speech_of(call: Call) -> str:
    return " ".join([turn.text for turn in call.turns if turn.text])


def digest_of_id(call_id: str) -> bytes:
    return blake2b(call_id.encode(errors="replace"), digest_size=10).digest()


def digest_of_words(words: bytes) -> bytes:
    return blake2b(words, digest_size=8).digest()


def _is_quiet(call: Call) -> bool:
    """Whether one side says next to nothing. Either will do, as the file may have them the wrong way round."""
    words = {"agent": 0, "callee": 0, "unknown": 0}
    for turn in call.turns:
        words[turn.speaker] += len(turn.text.split(maxsplit=_NEXT_TO_NOTHING))
        if words["agent"] > _NEXT_TO_NOTHING and words["callee"] > _NEXT_TO_NOTHING:
            return False
    return True


def _with_spellings_hidden(stamps: tuple[Stamp, ...], digest: Callable[[bytes], bytes]) -> tuple[Stamp, ...]:
    """Only a digest is kept of what could not be read as a time, since it may be a phone number."""
    return tuple([structs.replace(each, spelling=digest(each.spelling)) if each.spelling else each for each in stamps])
