"""Reads the text that the models are fitted to: real text with our labels of it, and invented sentences."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

_HERE = Path(__file__).parent


class Text(NamedTuple):
    words: str
    label: str  # empty if it has none
    source: str
    speaker: str | None = None


class Texts:
    def __init__(self, folder: Path, most: int | None = None) -> None:
        """`folder` holds the real text, as JSON Lines of `speaker`, `text` and perhaps `label`.

        `most` limits the lines read of each file, for a trial.
        """
        self._most = most
        self._files = {path.stem: _turns(path)[:most] for path in sorted(folder.glob("*.jsonl"))}

    def invented(self, pattern: str) -> list[Text]:
        """The sentences of the files in invented/ that match a pattern."""
        paths = sorted((_HERE / "invented").glob(pattern))
        return [Text(words, label, "invented") for path in paths for label, words in islice(_rows(path), self._most)]

    def turns(self, speaker: str | None, *sources: str) -> list[Text]:
        """One side's real turns, from some files or from all."""
        chosen = (turns for source, turns in self._files.items() if source in sources or not sources)
        return [turn for turns in chosen for turn in turns if turn.speaker == speaker]

    def labelled(self, name: str) -> list[Text]:
        """The stretches that a file of labels/ points to. It holds no text, which is not ours to pass on."""
        return [
            Text(self._files[source][int(line) - 1].words[int(start) : int(end)], label, source)
            for source, line, start, end, label in _rows(_HERE / "labels" / f"{name}.tsv")
            if int(line) <= len(self._files.get(source, ()))
        ]


def _turns(path: Path) -> list[Text]:
    turns = map(json.loads, path.read_bytes().splitlines())
    return [Text(turn["text"], turn.get("label", ""), path.stem, turn.get("speaker")) for turn in turns]


def _rows(path: Path) -> Iterator[list[str]]:
    """The rows under the first line, which says where the labels come from."""
    return (line.split("\t") for line in path.read_text("utf-8").splitlines()[1:])
