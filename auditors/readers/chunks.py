"""The units of work: a chunk is some of one file, and a batch is enough chunks to be worth sending to a worker."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from auditors.call import Call
from auditors.readers.options import ReadOptions, Skipped
from auditors.readers.origin import Origin

CHUNK_BYTES = 2**19
CHUNKS_IN_A_BATCH = 400


class Chunk(Struct, frozen=True):
    """Whole calls from one file, still unparsed. It goes to a worker, so `read` must pickle."""

    origin: Origin
    size: int
    read: Callable[[ReadOptions], Iterator[Call | Skipped]]
    file_number: int = 0  # among the files of one reading, those in archives too


class ChunkBatch(Struct, frozen=True):
    """A few hundred calls. It can be pickled, and refers to no file."""

    chunks: list[Chunk | Skipped]
    size: int  # its share of `total_size`
