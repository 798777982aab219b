"""Turns whatever a platform exports into calls.

    files/ -> formats -> Chunk | json/, tables/, transcripts/, platforms/ -> Draft -> assemble -> Call

`batches` does all that is left of the bar, streaming, in the process that has the files. `read_batch` does the rest, in
any worker, with fields/ for a call's details and speakers/ for its sides. `read` does both, and drops repeats.
"""

from auditors.readers.chunks import ChunkBatch as ChunkBatch
from auditors.readers.files.folders import total_size as total_size
from auditors.readers.options import Columns as Columns, Input as Input
from auditors.readers.options import ReadOptions as ReadOptions, Skipped as Skipped, Upload as Upload
from auditors.readers.reading import batches as batches, read as read, read_batch as read_batch
from auditors.readers.tables.preview import TablePreview as TablePreview, preview_table as preview_table
