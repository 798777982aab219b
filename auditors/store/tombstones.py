"""What is kept of an erased call, so that it stays out of later imports.

That is its identity, filed under a hash of a keyed digest and enciphered with that digest, which is not kept. So only
an import that brings the same id or words under the store's key can find a tombstone, or read the call's time in it.
"""

from collections.abc import Iterable, Iterator
from hashlib import blake2b, shake_256

from msgspec import msgpack, structs
from sqlalchemy import Connection, select

from auditors.readers.identity import Identity
from auditors.store.database import Write, in_batches
from auditors.store.schema import tombstones

_decode = msgpack.Decoder(Identity).decode


def bury(write: Write, identities: dict[int, Identity]) -> None:
    rows = []
    for key, identity in identities.items():
        plain = msgpack.encode(structs.replace(identity, masked_id=""))
        digests = {identity.id_digest, identity.former_digest, _of_words(identity.words_digest, identity.own_id)}
        rows += [(_mark(digest), key, _ciphered(plain, digest, key)) for digest in digests if digest]
    if rows:
        write.database.insert_rows(write.connection, tombstones, rows)


def sought(connection: Connection, arriving: Iterable[Identity]) -> set[bytes]:
    """The digests under which these would be filed, if they were erased."""
    if connection.scalar(select(tombstones.c.key).limit(1)) is None:
        return set()
    return {
        digest
        for each in arriving
        for digest in (each.id_digest, *(_of_words(each.words_digest, own) for own in (False, not each.own_id)))
    }


def filed_under(connection: Connection, digests: Iterable[bytes]) -> Iterator[tuple[int, Identity]]:
    """The erased calls, each with the key that it had."""
    by_mark = {_mark(digest): digest for digest in digests}
    for some in in_batches(by_mark):
        for mark, key, sealed in connection.execute(select(tombstones).where(tombstones.c.mark.in_(some))).all():
            yield key, _decode(_ciphered(sealed, by_mark[mark], key))


def _of_words(digest: bytes, own_id: bool) -> bytes:
    return digest + bytes([own_id])


def _mark(digest: bytes) -> bytes:
    return blake2b(digest, digest_size=12, person=b"tombstone").digest()


def _ciphered(data: bytes, digest: bytes, key: int) -> bytes:
    """Doing it twice gives the data back. No key is used again, so no two tombstones share a stream."""
    stream = shake_256(digest + key.to_bytes(8)).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))
