"""The ways in which a program may name its input."""

from collections.abc import Iterable
from io import IOBase

from auditors.errors import InputError
from auditors.readers.options import Input


def flattened(inputs: Input | Iterable[Input | Iterable[Input]]) -> list[Input]:
    """One list, from a path, an upload, or lists of them."""
    if isinstance(inputs, IOBase | bytes):  # or each line would be taken for a path, and quoted as missing
        raise InputError("Pass a file's path, or its content as Upload(name, data).")
    if isinstance(inputs, Iterable) and not isinstance(inputs, str):
        return [one for given in inputs for one in flattened(given)]
    return [inputs]
