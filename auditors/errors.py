"""The errors that users are meant to read, and words for those that nobody foresaw."""

import traceback
from pathlib import Path


class AuditorsError(Exception):
    """A problem that the user can mend. Its message names the cause and never quotes unmasked speech."""


class InputError(AuditorsError):
    """A file, line or row cannot be read as calls."""


class SettingsError(AuditorsError):
    """A settings file, phrase or weight profile is not usable."""


class StoreError(AuditorsError):
    """The store cannot be opened, read or written."""


def describe_fault(error: BaseException) -> str:
    """The error's kind and place, without its message, which may quote unmasked speech."""
    frames = traceback.extract_tb(error.__traceback__)
    place = f" in {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
    return type(error).__name__ + place
