"""Fits the shipped models again: `python -m training.refit REAL_TEXT_FOLDER`. See docs/accuracy.md."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import click
import numpy as np
import torch
from numpy.typing import NDArray

from auditors.grader import models
from auditors.grader.models.table import LONGEST_PASSAGE
from auditors.text.folding import fold, spelt, to_words
from training import encoder
from training.lessons import LESSONS, Lesson
from training.remix import remixed
from training.student import Student
from training.teacher import LARGE, SMALL, Teacher
from training.texts import Texts
from training.word_table import fit_table

_PASSES = 4
_START = "^"  # word 0. To the table it opens a passage, and to the network it is any unknown word.


def mentored(lesson: Lesson, mentor: Teacher) -> Lesson:
    """The lesson with its unlabelled text labelled by a model too large to ship, for teacher and student alike."""
    mentor.learn(Random(0))
    taught = mentor.labelled(lesson.unlabelled, lesson.labels)
    return Lesson(lesson.labels, lesson.for_teacher + taught, lesson.for_student + taught, [])


def fit(lesson: Lesson, teacher: Teacher) -> dict[str, NDArray[Any]]:
    """The arrays of a `Model`."""
    torch.manual_seed(0)
    texts = [*(example.words for example in lesson.for_student), *lesson.unlabelled]
    unlabelled = [*lesson.unlabelled, *remixed(texts, teacher.neighbours, Random(0))]
    examples = [*lesson.for_student, *teacher.labelled(unlabelled, lesson.labels)]
    spellings = [spelt(to_words(fold(example.words))).decode().split() for example in examples]
    vocabulary = _vocabulary(spellings[: len(texts)], teacher)
    places = {word: place for place, word in enumerate(vocabulary)}
    usable = [place for place, words in enumerate(spellings) if 0 < len(words) <= LONGEST_PASSAGE]
    passages = [[places.get(word, 0) for word in spellings[place]] for place in usable]
    targets = torch.tensor([examples[place].targets for place in usable])

    student = Student(teacher.word_meanings(vocabulary), len(lesson.labels))
    student.learn(passages, targets, _PASSES, Random(0))
    vectors, layers = student.in_whole_numbers()
    return {
        "labels": np.array(lesson.labels),
        "vocabulary": np.frombuffer(" ".join([*vocabulary, ""]).encode(), np.uint8),
        "vectors": vectors,
        **{f"{name}_{n}": array for n, layer in enumerate(layers) for name, array in layer._asdict().items()},
        **fit_table(vocabulary, passages, targets.numpy()),
    }


def _vocabulary(spellings: Sequence[list[str]], teacher: Teacher) -> list[str]:
    """The words that several texts use, and the base model's own."""
    counts = Counter(word for words in {tuple(words) for words in spellings} for word in set(words))
    return [_START, *sorted({*teacher.known_words(), *(word for word, count in counts.items() if count > 2)})]


@click.command()
@click.argument("real_text", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", type=Path, default=Path(models.__file__).parent, help="Where to write them.")
@click.option("--most", type=int, help="Read at most this many lines of each file, as a trial.")
@click.option("--mentor", default=LARGE.name, show_default=True, help="The model that labels complaints first.")
@click.option("--bfloat16", is_flag=True, help="Twice as fast on a processor that has it, and far slower on others.")
def main(real_text: Path, out: Path, most: int | None, mentor: str, bfloat16: bool) -> None:
    """Fit the models to the invented sentences and to the turns in REAL_TEXT."""
    torch.set_num_threads(1)  # the order of sums, and so the result, would depend on the number of cores
    torch.manual_seed(0)
    texts = Texts(real_text, most)
    lessons = {name: lesson(texts, Random(0)) for name, lesson in LESSONS.items()}
    complaints = lessons["complaints"]
    lessons["complaints"] = mentored(complaints, Teacher(LARGE._replace(name=mentor), [complaints], bfloat16))
    torch.manual_seed(0)
    teacher = Teacher(SMALL, list(lessons.values()), bfloat16)
    teacher.coarsen()
    teacher.learn(Random(0))
    np.savez_compressed(out / "encoder", allow_pickle=False, **encoder.exported(teacher))
    for name, lesson in lessons.items():
        np.savez_compressed(out / name, allow_pickle=False, **fit(lesson, teacher))


if __name__ == "__main__":
    main()
