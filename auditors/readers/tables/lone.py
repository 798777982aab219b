"""Opens a file that the user has said is one table, of something other than calls."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO

from msgspec import structs

from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.chunks import CHUNK_BYTES
from auditors.readers.files.archives import unpacked_files
from auditors.readers.files.input_file import InputFile, read_whole
from auditors.readers.options import Input, ReadOptions, Skipped
from auditors.readers.origin import Origin
from auditors.readers.tables.grids import Grid, delimited_grid, stored_grids


def only_file(table: Input, holding: str) -> InputFile:
    """The one file, which may be packed. `holding` says what it should be, for the refusal of none or several."""
    files = unpacked_files(table)
    if isinstance(file := next(files, None), InputFile):
        with file.open() as stream:  # now, as looking for a second file closes its archive
            file = structs.replace(file, open=partial(BytesIO, read_whole(stream, "the table", limits.VALUE_BYTES)))
    if file is None or next(files, None):
        raise InputError(f"give one file that holds {holding}")
    if isinstance(file, Skipped):
        raise InputError(str(file))
    return file


def grids_in(file: InputFile, options: ReadOptions) -> Iterator[Grid]:
    """Its table or its sheets, whatever the file is called."""
    if file.is_binary_table():
        yield from stored_grids(file)
        return
    as_table = structs.replace(file, origin=Origin("table.csv", None))
    if (head := file.head(CHUNK_BYTES)).strip() and (grid := delimited_grid(as_table, head, options)):
        yield grid
