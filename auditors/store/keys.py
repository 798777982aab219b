"""The secret behind a store's digests. It is kept outside the store, so that no holder of that can test guesses."""

import os
import platform
import secrets
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b, scrypt
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_config_path

from auditors.errors import StoreError
from auditors.running import private_files


class OtherKey(StoreError):
    """The store's calls were imported under a key that is not at hand."""


class Key(NamedTuple):
    """One store's key. Stored digests depend on how it is derived and applied, so neither can change."""

    secret: bytes
    place: str  # where it came from, as in "in AUDITORS_KEY on host"

    def keyed(self, digest: bytes) -> bytes:
        return blake2b(digest, key=self.secret, digest_size=len(digest)).digest()

    @property
    def fingerprint(self) -> bytes:
        return self.keyed(bytes(16))


def key_file() -> Path:
    # Not in our own folder there, which on macOS and Windows is the default store.
    return user_config_path() / "call-conduct.key"


def find_key(salt: bytes) -> Key | None:
    """The key at hand, for the store that has this salt."""
    given, place = os.fsencode(os.environ.get("AUDITORS_KEY", "")).strip(), "AUDITORS_KEY"
    if not given:
        with suppress(OSError):
            given, place = key_file().read_bytes().strip(), f"the file {key_file()}"
    return Key(_stretched(given, salt), f"in {place} on {platform.node()}") if given else None


def find_or_make_key(salt: bytes) -> Key:
    if not find_key(salt):
        with suppress(OSError):
            key_file().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            private_files.create(key_file(), f"{secrets.token_urlsafe(32)}\n".encode())
    if key := find_key(salt):
        return key
    raise StoreError(f"No key can be kept in {key_file()}. Set AUDITORS_KEY to a long random text, and keep it.")


@lru_cache(maxsize=8)
def _stretched(given: bytes, salt: bytes) -> bytes:
    """A passphrase is slow to guess from the fingerprint, and no two stores share their digests."""
    return scrypt(given, salt=salt, n=2**12, r=8, p=1, dklen=32)
