"""The few functions that most programs need. `auditors` itself offers them."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from msgspec import msgpack
from msgspec.structs import asdict

from auditors import readers
from auditors.call import Call, Turn
from auditors.card import Card, TurnWeight
from auditors.errors import InputError
from auditors.grader import grader_for
from auditors.readers import Input, ReadOptions, Skipped
from auditors.readers.fields.values import as_name, as_number
from auditors.readers.files.decoding import repair
from auditors.readers.options import flattened
from auditors.running.pipeline import grade_inputs
from auditors.settings import Settings

Item = TypeVar("Item")


class SkippedInput(UserWarning):
    """Part of the input could not be read. The rest was."""


def read(
    *inputs: Input | Iterable[Input],
    options: ReadOptions | None = None,
    on_skipped: Callable[[Skipped], object] | None = None,
) -> Iterator[Call]:
    """Yield the calls in files, folders and archives, not yet masked.

    What cannot be read goes to `on_skipped`. Without that it is a `SkippedInput` warning, or an `InputError` if no
    call could be read at all.
    """
    return _without_skipped(readers.read(flattened(inputs), options or ReadOptions()), on_skipped)


def analyze(
    *inputs: Input | Iterable[Input],
    options: ReadOptions | None = None,
    settings: Settings | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_skipped: Callable[[Skipped], object] | None = None,
) -> Iterator[Card]:
    """Read as `read` does, and yield each call's card, in input order."""
    # A card crosses between processes four times as fast in MessagePack as in a pickle.
    results = grade_inputs(inputs, msgpack.encode, options=options, settings=settings, jobs=jobs, scheduler=scheduler)
    return map(msgpack.Decoder(Card).decode, _without_skipped(results, on_skipped))


def grade(call: Call | Iterable[Turn | Mapping[str, str] | tuple[str, str]], settings: Settings | None = None) -> Card:
    """The card of one call, or of its turns: `{"speaker": "agent", "text": ...}` or `("callee", text)`."""
    if isinstance(call, str | bytes | Mapping):
        raise InputError("`grade` takes a Call or a list of turns. For a file or a text, use `analyze`.")
    if not isinstance(call, Call):
        call = Call(tuple(_turn(position, turn) for position, turn in enumerate(call)))
    return grader_for(settings).grade(call)


def weigh(sentence: str, context: float | None = None, settings: Settings | None = None) -> TurnWeight:
    """The Politeness Weight of one sentence, in a context from -1 to 1, by default the profile's baseline."""
    return grader_for(settings).weigh(sentence, context)


def _turn(position: int, turn: object) -> Turn:
    match turn:
        case Turn(speaker=str(label), text=str(text)) | {"speaker": str(label), "text": str(text)}:
            pass
        case (str(label), str(text)):
            pass
        case _:
            raise InputError(f"Turn {position} needs a speaker and a text.")
    match label.strip().lower():
        case "agent" | "callee" | "unknown" as speaker:
            given = asdict(turn) if isinstance(turn, Turn) else turn if isinstance(turn, Mapping) else {}
            return Turn(speaker, repair(text), as_name(given.get("name")), as_number(given.get("at_seconds")))
    raise InputError(f"The speaker of turn {position} must be agent, callee or unknown. `read` knows other labels.")


def _without_skipped(items: Iterable[Item | Skipped], on_skipped: Callable[[Skipped], object] | None) -> Iterator[Item]:
    first_skipped = None
    any_read = False
    for item in items:
        if not isinstance(item, Skipped):
            any_read = True
            yield item
        elif on_skipped:
            on_skipped(item)
        else:
            first_skipped = first_skipped or item
            warnings.warn(str(item), SkippedInput, stacklevel=2)
    if first_skipped and not any_read:
        raise InputError(f"No call could be read. {first_skipped}")
