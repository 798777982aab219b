"""A Parquet file's rows, read in a process of their own for the reasons that sheets.py gives."""

import pickle
import shutil
import subprocess
import sys
from collections.abc import Iterator
from typing import IO, Any, Literal

Ending = Literal["whole", "too large", "damaged"]

_ROWS_IN_A_BLOCK = 200


def read_blocks(file: IO[bytes], most_bytes: int) -> Iterator[list[list[Any]] | Ending]:
    """Blocks of rows, of which the first is the header, and last how the reading ended."""
    command = [sys.executable, "-P", __file__, str(most_bytes)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdin and child.stdout
        try:
            with child.stdin:
                shutil.copyfileobj(file, child.stdin)
            while isinstance(block := pickle.load(child.stdout), list):
                yield block
            yield block
        except (BrokenPipeError, EOFError, pickle.UnpicklingError):
            yield "damaged"
        finally:
            child.kill()  # the reader may have wanted only the first rows


def _blocks(data: bytes, most_bytes: int) -> Iterator[list[list[Any]] | Ending]:
    import pyarrow.parquet

    table = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(data))
    yield [table.schema_arrow.names]
    for batch in table.iter_batches(_ROWS_IN_A_BLOCK, use_threads=False):
        if (most_bytes := most_bytes - batch.nbytes) < 0:
            yield "too large"
            return
        yield list(map(list, zip(*(column.to_pylist() for column in batch.columns), strict=True)))
    yield "whole"


if __name__ == "__main__":
    for each in _blocks(sys.stdin.buffer.read(), int(sys.argv[1])):
        pickle.dump(each, sys.stdout.buffer)
