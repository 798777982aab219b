"""A workbook's sheets, read in a process of their own.

A file of 5 kB can make calamine take gigabytes, and native code that fails ends its process, which may be a server.
The child runs this file alone, and starts quickly because it imports nothing else of the package.
"""

import io
import pickle
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

_ROWS_IN_A_BLOCK = 1000


class Sheet(NamedTuple):
    name: str  # empty for a workbook's only sheet
    cells: int  # up to its farthest corner
    blocks: list[bytes]  # pickled rows, which take far less memory than their objects

    def rows(self) -> Iterator[tuple[int, list[Any]]]:
        return enumerate((row for block in self.blocks for row in pickle.loads(block)), 1)


def read_sheets(workbook: bytes, most_cells: int) -> list[Sheet] | None:
    """Those that hold anything, or None if it cannot be read. They end with any that is too large, without its rows."""
    command = [sys.executable, "-P", __file__, str(most_cells)]
    child = subprocess.run(command, input=workbook, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    return None if child.returncode else [Sheet(*sheet) for sheet in pickle.loads(child.stdout)]


def _sheets(data: bytes, most_cells: int) -> Iterator[tuple[str, int, list[bytes]]]:
    from python_calamine import CalamineWorkbook

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for name in workbook.sheet_names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        if (cells := sheet.height * sheet.width) > most_cells:
            yield name, cells, []
            return
        if sheet.start is not None:
            rows, blocks = sheet.iter_rows(), []
            while block := [row if row.count("") < len(row) else [] for row in islice(rows, _ROWS_IN_A_BLOCK)]:
                blocks.append(pickle.dumps(block))
            yield name if len(workbook.sheet_names) > 1 else "", cells, blocks


if __name__ == "__main__":
    pickle.dump(list(_sheets(sys.stdin.buffer.read(), int(sys.argv[1]))), sys.stdout.buffer)
