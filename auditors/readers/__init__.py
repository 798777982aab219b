"""Turns whatever a platform exports into calls.

    folders -> archives -> formats -> chunks | a reader for the format -> Draft -> assemble -> Call -> settling

Everything left of the bar streams in the process that has the files; the rest can run in any worker.
"""

from auditors.readers.analyses import awaits_analysis, with_analyses
from auditors.readers.chunks import ChunkBatch
from auditors.readers.files.folders import total_size
from auditors.readers.options import Columns, Input, ReadOptions, Skipped, Upload
from auditors.readers.reading import batches, read, read_batch
from auditors.readers.settling import Identity, identify, settle
from auditors.readers.tables.preview import TablePreview, preview_table

__all__ = [
    "ChunkBatch",
    "Columns",
    "Identity",
    "Input",
    "ReadOptions",
    "Skipped",
    "TablePreview",
    "Upload",
    "awaits_analysis",
    "batches",
    "identify",
    "preview_table",
    "read",
    "read_batch",
    "settle",
    "total_size",
    "with_analyses",
]
