"""Turns whatever a platform exports into calls.

    files/ -> formats -> Chunk | json/, tables/, transcripts/, platforms/ -> Draft -> assemble -> Call

`batches` does all that is left of the bar, streaming, in the process that has the files. `read_batch` does the rest, in
any worker, with fields/ for a call's details and speakers/ for its sides. `read` does both, and drops repeats.
"""

from auditors.readers.chunks import ChunkBatch
from auditors.readers.files.folders import total_size
from auditors.readers.options import Columns, Input, ReadOptions, Skipped, Upload
from auditors.readers.reading import batches, read, read_batch
from auditors.readers.tables.preview import TablePreview, preview_table

__all__ = [
    "ChunkBatch",
    "Columns",
    "Input",
    "ReadOptions",
    "Skipped",
    "TablePreview",
    "Upload",
    "batches",
    "preview_table",
    "read",
    "read_batch",
    "total_size",
]
