"""Whether a post comes from someone who knows a secret: shown outright, or by a platform's signature."""

import hmac
import re
import time
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from auditors.errors import SettingsError
from auditors.running.operator import configured

VARIABLE = "AUDITORS_WEBHOOK_SECRET"

_SHORTEST_SECRET = 16


class _Signature(NamedTuple):
    """An HMAC with SHA-256, in hex."""

    header: str
    spelling: str
    signed: bytes
    variable: str  # of the platform's own secret
    stamps_in_a_second: int = 1
    seconds_valid: int = 0


_DIGEST, _STAMP = "(?P<digest>[0-9a-f]{64})", "(?P<stamp>[0-9]{1,16})"
_SIGNATURES = (
    _Signature("x-retell-signature", f"v={_STAMP},d={_DIGEST}", b"%(body)b%(stamp)b", "AUDITORS_RETELL_KEY", 1000, 300),
    _Signature(
        "elevenlabs-signature", f"t={_STAMP},v0={_DIGEST}", b"%(stamp)b.%(body)b", "AUDITORS_ELEVENLABS_SECRET", 1, 1800
    ),
    _Signature("x-webhook-signature", _DIGEST, b"%(body)b", "AUDITORS_BLAND_SECRET"),
)


class Senders:
    """The secrets, as they were when the webhook started."""

    def __init__(self, secret: str | None = None) -> None:
        secret = secret or configured(VARIABLE)
        if len(secret) < _SHORTEST_SECRET:
            raise SettingsError(f"The webhook needs a secret of {_SHORTEST_SECRET} characters or more, in {VARIABLE}.")
        self._secret = _bytes(secret)
        self._signers = [(each, _bytes(configured(each.variable)) or self._secret) for each in _SIGNATURES]

    def shows_secret(self, headers: Mapping[str, str], in_address: Iterable[str]) -> bool:
        bearer = re.sub("(?i)^bearer +", "", headers.get("authorization", ""))
        shown = [bearer, headers.get("x-vapi-secret", ""), *in_address]
        return any(hmac.compare_digest(_bytes(each), self._secret) for each in shown)

    def claims_signature(self, headers: Mapping[str, str]) -> bool:
        return any(each.header in headers for each in _SIGNATURES)

    def has_signed(self, headers: Mapping[str, str], body: bytes) -> bool:
        for signature, secret in self._signers:
            if not (found := re.fullmatch(signature.spelling, headers.get(signature.header, ""))):
                continue
            stamp = found.groupdict().get("stamp", "")
            if stamp and abs(time.time() - int(stamp) / signature.stamps_in_a_second) > signature.seconds_valid:
                continue
            signed = signature.signed % {b"body": body, b"stamp": stamp.encode()}
            if hmac.compare_digest(hmac.new(secret, signed, "sha256").hexdigest(), found["digest"]):
                return True
        return False


def _bytes(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
