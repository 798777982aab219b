"""Text files that are not JSON: tables, captions and plain transcripts."""

from collections.abc import Iterator
from functools import partial

from auditors.call import Call
from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.assemble import assemble
from auditors.readers.chunks import Chunk
from auditors.readers.files.decoding import NOT_TEXT, decode, is_binary
from auditors.readers.files.input_file import InputFile, read_whole
from auditors.readers.options import ReadOptions, Skipped
from auditors.readers.origin import Origin
from auditors.readers.tables.cutting import cut_tables
from auditors.readers.tables.grids import delimited_grid
from auditors.readers.transcripts.captions import is_captions, read_captions
from auditors.readers.transcripts.dialogue import read_dialogue

_PROSE_SUFFIXES = ("", "txt", "text")


def _read_text(data: bytes, origin: Origin, options: ReadOptions) -> Iterator[Call | Skipped]:
    """Captions or a plain-text transcript."""
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    if is_captions(text):
        return assemble([read_captions(text)], origin, options)
    drafts = read_dialogue(text)
    if origin.suffix not in _PROSE_SUFFIXES and not any(line.label for line in drafts[0].lines):
        raise InputError("no transcript was found: no line starts with a speaker, as in 'Agent: Hello'")
    return assemble(drafts, origin, options)


def cut_text(file: InputFile, head: bytes, options: ReadOptions) -> Iterator[Chunk | Skipped]:
    """The chunks of a text file that opens with `head`."""
    if is_binary(head):
        raise InputError(NOT_TEXT)
    if grid := delimited_grid(file, head, options):
        yield from cut_tables([grid], file.origin, options)
        return
    with file.open_text() as stream:
        data = read_whole(stream, "a text file", limits.TEXT_BYTES)
    yield Chunk(file.origin, len(data), partial(_read_text, data, file.origin))
