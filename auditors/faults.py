"""Words for an error that nobody foresaw."""

import traceback
from pathlib import Path


def describe_fault(error: BaseException) -> str:
    """The error's kind and place, without its message, which may quote unmasked speech."""
    frames = traceback.extract_tb(error.__traceback__)
    place = f" in {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
    return type(error).__name__ + place
