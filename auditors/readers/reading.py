"""The two halves of reading: cutting input into batches, which is cheap, and parsing a batch, which a worker can do."""

from collections.abc import Iterator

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
    with forgetting():
        for file in files(inputs):
            left = file.size if isinstance(file, InputFile) else 0
            for chunk, share in _chunks(file, options):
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
def read_batch(batch: ChunkBatch, options: ReadOptions = DEFAULT_OPTIONS) -> list[Call | Skipped]:
    """The calls in a batch, with the events of each merged. `without_repeats` sees across batches."""
    results: list[Call | Skipped] = []
    noted: set[tuple[str, str]] = set()
    for chunk in batch.chunks:
        for result in read_chunk(chunk, options):
            if isinstance(result, Skipped) and result.call_kept:
                note = (result.source, result.cause.partition(",")[0])
                if note in noted:  # a column of ambiguous dates needs saying once
                    continue
                noted.add(note)
            results.append(result)
    return merge_events(results)


def _chunks(file: InputFile | Skipped, options: ReadOptions) -> Iterator[tuple[Chunk | Skipped, int]]:
    """A file's chunks, each with about as many bytes as it takes up in the file as stored."""
    for source in unpack(file) if isinstance(file, InputFile) else [file]:
        if isinstance(source, Skipped):
            yield source, 0
        else:
            for chunk in cut(source, options):
                yield chunk, round(chunk.size * source.packing) if isinstance(chunk, Chunk) else 0
