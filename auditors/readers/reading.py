"""The two halves of reading: cutting input into batches, which is cheap, and parsing a batch, which a worker can do."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from msgspec import structs

from auditors.call import Call
from auditors.readers.chunks import CHUNK_BYTES, CHUNKS_IN_A_BATCH, Chunk, ChunkBatch
from auditors.readers.fields.caches import forgetting
from auditors.readers.files.archives import unpack
from auditors.readers.files.folders import files
from auditors.readers.files.input_file import InputFile
from auditors.readers.formats import cut, read_chunk
from auditors.readers.options import DEFAULT_OPTIONS, Inputs, ReadOptions, Skipped
from auditors.readers.repeats import entry_for, merge_events, without_repeats


def read(inputs: Inputs, options: ReadOptions = DEFAULT_OPTIONS) -> Iterator[Call | Skipped]:
    """Every call in some files, folders, archives or uploads, once and in order, and what had to be skipped."""
    items = (item for batch in batches(inputs, options) for item in read_batch(batch, options))
    return without_repeats(entry_for(item, item) for item in items)


def batches(inputs: Inputs, options: ReadOptions = DEFAULT_OPTIONS) -> Iterator[ChunkBatch]:
    """The input in order, cut at the ends of calls. Bad input raises nothing: it comes out of `read_batch`."""
    chunks: list[Chunk | Skipped] = []
    held = progress = 0
    numbers = count()
    with forgetting():
        for file in files(inputs):
            left = file.size if isinstance(file, InputFile) else 0
            for chunk, share in _chunks(file, options, numbers):
                if held >= CHUNK_BYTES or len(chunks) >= CHUNKS_IN_A_BATCH:
                    yield ChunkBatch(chunks, progress)
                    chunks, held, progress = [], 0, 0
                chunks.append(chunk)
                held += chunk.size if isinstance(chunk, Chunk) else 0
                progress += min(share, left)
                left -= min(share, left)
            progress += left
    if chunks:
        yield ChunkBatch(chunks, progress)


@forgetting()
def read_batch(
    batch: ChunkBatch, options: ReadOptions = DEFAULT_OPTIONS, *, merged: bool = True
) -> list[Call | Skipped]:
    """A batch's records, with the events of each call `merged` or not. `without_repeats` sees across batches."""
    results: list[Call | Skipped] = []
    noted: dict[tuple[str, str], int] = {}  # places in `results`: a column of ambiguous dates is reported only once
    counts: Counter[tuple[str, str]] = Counter()
    for chunk in batch.chunks:
        file_number = chunk.file_number if isinstance(chunk, Chunk) else 0
        for result in read_chunk(chunk, options):
            if isinstance(result, Call):
                results.append(structs.replace(result, file_number=file_number))
            elif not result.call_kept:
                results.append(result)
            else:
                if (cause := (result.source, result.kind)) not in noted:
                    noted[cause] = len(results)
                    results.append(result)
                counts[cause] += result.count
    for cause, place in noted.items():
        results[place] = structs.replace(results[place], count=counts[cause])
    return merge_events(results) if merged else results


def _chunks(
    file: InputFile | Skipped, options: ReadOptions, numbers: Iterator[int]
) -> Iterator[tuple[Chunk | Skipped, int]]:
    """A file's chunks, each with about as many bytes as it takes up in the file as stored."""
    for source in unpack(file):
        if isinstance(source, Skipped):
            yield source, 0
            continue
        number = next(numbers)
        for chunk in cut(source, options):
            if isinstance(chunk, Chunk):
                yield structs.replace(chunk, file_number=number), round(chunk.size * source.packing)
            else:
                yield chunk, 0
