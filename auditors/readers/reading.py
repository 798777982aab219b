"""The two halves of reading: cutting input into pieces, which is cheap, and parsing a piece, which a worker can do."""

from collections.abc import Iterable, Iterator

from auditors.call import Call
from auditors.readers.analyses import awaits_analysis, with_analyses
from auditors.readers.archives import unpack
from auditors.readers.folders import files
from auditors.readers.formats import cut, read_part
from auditors.readers.memo import forgetting
from auditors.readers.options import DEFAULT_OPTIONS, Input, ReadOptions, Skipped
from auditors.readers.parts import PIECE_BYTES, PIECE_PARTS, Part, Piece
from auditors.readers.settling import identify, merge_events, settle
from auditors.readers.sources import Source


def read(inputs: Input | Iterable[Input], options: ReadOptions = DEFAULT_OPTIONS) -> Iterator[Call | Skipped]:
    """Every call in some files, folders, archives or uploads, once and in order, and what had to be skipped."""
    items = (item for piece in pieces(inputs, options) for item in read_piece(piece, options))
    return settle(
        with_analyses(
            (identify(item), awaits_analysis(item), item) if isinstance(item, Call) else (None, False, item)
            for item in items
        )
    )


def pieces(inputs: Input | Iterable[Input], options: ReadOptions = DEFAULT_OPTIONS) -> Iterator[Piece]:
    """The input in order, cut at the ends of calls. Bad input raises nothing: it comes out of `read_piece`."""
    with forgetting():
        yield from _pieces(inputs, options)


def _pieces(inputs: Input | Iterable[Input], options: ReadOptions) -> Iterator[Piece]:
    parts: list[Part | Skipped] = []
    held = progress = 0
    for file in files(inputs):
        left = file.size if isinstance(file, Source) else 0
        for part, share in _parts(file, options):
            if held >= PIECE_BYTES or len(parts) >= PIECE_PARTS:
                yield Piece(parts, progress)
                parts, held, progress = [], 0, 0
            parts.append(part)
            held += part.size if isinstance(part, Part) else 0
            progress += min(share, left)
            left -= min(share, left)
        progress += left
    if parts:
        yield Piece(parts, progress)


@forgetting()
def read_piece(piece: Piece, options: ReadOptions = DEFAULT_OPTIONS) -> list[Call | Skipped]:
    """The calls in a piece, with the events of each merged. Calls in different pieces are for `settle`."""
    results: list[Call | Skipped] = []
    noted: set[tuple[str, str]] = set()
    for part in piece.parts:
        for result in read_part(part, options):
            if isinstance(result, Skipped) and result.call_kept:
                note = (result.source, result.cause.partition(",")[0])
                if note in noted:  # a column of ambiguous dates needs saying once
                    continue
                noted.add(note)
            results.append(result)
    return merge_events(results)


def _parts(file: Source | Skipped, options: ReadOptions) -> Iterator[tuple[Part | Skipped, int]]:
    """A file's parts, each with about as many bytes as it takes up in the file as stored."""
    for source in unpack(file) if isinstance(file, Source) else [file]:
        if isinstance(source, Skipped):
            yield source, 0
        else:
            for part in cut(source, options):
                yield part, round(part.size * source.packing) if isinstance(part, Part) else 0
