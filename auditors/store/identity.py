"""What makes two calls the same one: a digest of the id, then a digest of the masked words."""

from hashlib import blake2b, scrypt

from auditors.call import Call
from auditors.text.masking import mask_name

_ID_BYTES = 10
_WORDS_BYTES = 8

# A stub has no digest of its words, so each id has room for one, and a finished call knows where to look for it.
_STUB = bytes(_WORDS_BYTES)


def identity_of(call: Call, words: bytes, salt: bytes) -> bytes:
    """`call` is as it was read; `words` come from its card."""
    whose = digest_of(call.call_id, salt)
    has_own_id = call.call_id and not (call.source and call.call_id.startswith(call.source))
    if has_own_id and not (call.finished and words):
        return whose + _STUB
    return whose + blake2b(words, digest_size=_WORDS_BYTES).digest()


def digest_of(call_id: str, salt: bytes) -> bytes:
    """An id that masking hides gets a slow, salted digest, because phone numbers are few enough to try them all."""
    if mask_name(call_id) == call_id:
        return plain_digest_of(call_id)
    return scrypt(call_id.encode(errors="replace"), salt=salt, n=64, r=8, p=1, dklen=_ID_BYTES)


def plain_digest_of(masked_id: str) -> bytes:
    return blake2b(masked_id.encode(errors="replace"), digest_size=_ID_BYTES).digest()


def stub_of(identity: bytes) -> bytes:
    """The identity that a stub of the same id has."""
    return identity[:_ID_BYTES] + _STUB


def bounds_of(identity: bytes) -> tuple[bytes, bytes]:
    """The lowest and the highest identity with the same id. The id's digest alone will do."""
    return stub_of(identity), identity[:_ID_BYTES] + b"\xff" * _WORDS_BYTES
