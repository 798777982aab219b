"""The units of work: a part is some of one file, and a piece is enough parts to be worth sending to a worker."""

from collections.abc import Iterator

from msgspec import Struct

from auditors.call import Call
from auditors.readers.options import ReadOptions, Skipped
from auditors.readers.origin import Origin

PIECE_BYTES = 2**19
PIECE_PARTS = 400


class Part(Struct, frozen=True):
    """Whole calls from one file, still unparsed. Each format has its own kind."""

    origin: Origin
    size: int

    def read(self, options: ReadOptions) -> Iterator[Call | Skipped]:
        """Parse the calls."""
        raise NotImplementedError


class Piece(Struct, frozen=True):
    """A few hundred calls. It can be pickled, and refers to no file."""

    parts: list[Part | Skipped]
    size: int  # its share of `total_size`
