"""One module to each platform. Its `read` gives the calls in a record, or None if the record is not that platform's."""

from collections.abc import Callable
from importlib import import_module

from auditors.readers.draft import Draft
from auditors.readers.fields.values import Record

# In the order in which they are tried.
_PLATFORMS = """calle vapi retell bland elevenlabs livekit realtime contact_lens transcribe ccai twilio genesys deepgram
    assemblyai whisperx alternatives helpdesks"""
_READERS: list[Callable[[Record], list[Draft] | None]]
_READERS = [import_module(f"{__name__}.{platform}").read for platform in _PLATFORMS.split()]


def read_platform(record: Record) -> list[Draft] | None:
    """The calls in a record of any platform that we know."""
    for read in _READERS:
        if (drafts := read(record)) is not None:
            return drafts
    return None
