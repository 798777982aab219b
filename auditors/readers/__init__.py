"""Turns whatever a platform exports into calls.

    folders -> archives -> formats -> parts | a reader for the format -> Draft -> assemble -> Call -> settling

Everything left of the bar streams in the process that has the files; the rest can run in any worker.
"""

from auditors.readers.analyses import awaits_analysis, with_analyses
from auditors.readers.folders import total_size
from auditors.readers.options import Columns, Input, ReadOptions, Skipped, Upload
from auditors.readers.parts import Piece
from auditors.readers.preview import TablePreview, preview_table
from auditors.readers.reading import pieces, read, read_piece
from auditors.readers.settling import Identity, identify, settle

__all__ = [
    "Columns",
    "Identity",
    "Input",
    "Piece",
    "ReadOptions",
    "Skipped",
    "TablePreview",
    "Upload",
    "awaits_analysis",
    "identify",
    "pieces",
    "preview_table",
    "read",
    "read_piece",
    "settle",
    "total_size",
    "with_analyses",
]
