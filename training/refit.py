"""Fits the shipped models again: `python -m training.refit REAL_TEXT_FOLDER`. See docs/accuracy.md."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from pathlib import Path
from random import Random
from typing import Any

import click
import numpy as np
import torch
from numpy.typing import NDArray

from auditors.grader import models
from auditors.grader.models.table import LONGEST_PASSAGE
from auditors.text.folding import fold, to_words
from auditors.text.words import spelt
from training import encoder
from training.lessons import LESSONS, Example
from training.student import Student
from training.teacher import Teacher
from training.texts import Texts
from training.word_table import fit_table

_PASSES = 4
_START = "^"  # word 0. To the table it opens a passage, and to the network it is any unknown word.


def fit(
    labels: Sequence[str], examples: Sequence[Example], teacher: Teacher, chance: Random
) -> dict[str, NDArray[Any]]:
    """The arrays of a `Model`."""
    spellings = [spelt(to_words(fold(example.words))).decode().split() for example in examples]
    vocabulary = _vocabulary(spellings, teacher)
    places = {word: place for place, word in enumerate(vocabulary)}
    usable = [place for place, words in enumerate(spellings) if 0 < len(words) <= LONGEST_PASSAGE]
    passages = [[places.get(word, 0) for word in spellings[place]] for place in usable]
    targets = torch.tensor([examples[place].targets for place in usable])

    student = Student(teacher.word_meanings(vocabulary), len(labels))
    student.learn(passages, targets, _PASSES, chance)
    vectors, layers = student.in_whole_numbers()
    return {
        "labels": np.array(labels),
        "vocabulary": np.frombuffer(" ".join([*vocabulary, ""]).encode(), np.uint8),
        "vectors": vectors,
        **{f"{name}_{n}": array for n, layer in enumerate(layers) for name, array in layer._asdict().items()},
        **fit_table(vocabulary, passages, targets.numpy()),
    }


def _vocabulary(spellings: Sequence[list[str]], teacher: Teacher) -> list[str]:
    """The words that several texts use, and the base model's own."""
    counts = Counter(word for words in {tuple(words) for words in spellings} for word in set(words))
    known = {word for word in teacher.tokenizer.get_vocab() if word.isascii() and word.isalpha()}
    return [_START, *sorted(known | {word for word, count in counts.items() if count > 2})]


@click.command()
@click.argument("real_text", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", type=click.Choice(list(LESSONS)), multiple=True, help="Fit this model, and not all.")
@click.option("--out", type=Path, default=Path(models.__file__).parent, help="Where to write them.")
@click.option("--most", type=int, help="Read at most this many lines of each file, as a trial.")
def main(real_text: Path, only: tuple[str, ...], out: Path, most: int | None) -> None:
    """Fit the models to the invented sentences and to the turns in REAL_TEXT."""
    torch.set_num_threads(1)  # the order of sums, and so the result, would depend on the number of cores
    texts = Texts(real_text, most)
    for name in only or LESSONS:
        chance = Random(0)
        lesson = LESSONS[name](texts, chance)
        torch.manual_seed(0)
        teacher = Teacher(len(lesson.labels))
        teacher.learn(lesson.for_teacher, copy(chance))
        examples = [*lesson.for_student, *map(Example, lesson.unlabelled, teacher.chances(lesson.unlabelled))]
        torch.manual_seed(0)
        np.savez_compressed(out / name, allow_pickle=False, **fit(lesson.labels, examples, teacher, copy(chance)))
        if name == "complaints":
            encoder.shorten(teacher, examples, chance)
            np.savez_compressed(out / f"{name}-encoder", allow_pickle=False, **encoder.exported(teacher))


if __name__ == "__main__":
    main()
