import json

import pytest

from auditors.call import Call
from auditors.readers import ReadOptions, Skipped, Upload, read


class Result:
    """What one read gave."""

    def __init__(self, results):
        self.calls = [result for result in results if isinstance(result, Call)]
        self.skipped = [result for result in results if isinstance(result, Skipped)]

    @property
    def call(self):
        assert self.skipped == []
        (call,) = self.calls
        return call

    @property
    def turns(self):
        return [(turn.speaker, turn.text) for turn in self.call.turns]

    @property
    def ids(self):
        return [call.call_id for call in self.calls]


@pytest.fixture
def load():
    """Read bytes, text, or a value saved as JSON."""

    def load(content, name="input", **options):
        if not isinstance(content, bytes):
            content = (content if isinstance(content, str) else json.dumps(content, indent=1)).encode()
        return Result(list(read(Upload(name, content), ReadOptions(**options))))

    return load


@pytest.fixture
def load_lines(load):
    """Read values saved as JSON Lines."""
    return lambda values, **options: load("".join(json.dumps(v) + "\n" for v in values), "input.jsonl", **options)


@pytest.fixture
def load_paths():
    return lambda inputs, **options: Result(list(read(inputs, ReadOptions(**options))))
