"""One module to each platform. Its `read` gives the calls in a record, or None if the record is not that platform's."""

from auditors.readers.draft import Draft
from auditors.readers.fields.values import Record
from auditors.readers.platforms import (
    alternatives,
    assemblyai,
    bland,
    calle,
    ccai,
    contact_lens,
    deepgram,
    elevenlabs,
    genesys,
    helpdesks,
    livekit,
    realtime,
    retell,
    transcribe,
    twilio,
    vapi,
    whisperx,
)

# In the order in which they are tried.
_READERS = (
    calle.read,
    vapi.read,
    retell.read,
    bland.read,
    elevenlabs.read,
    livekit.read,
    realtime.read,
    contact_lens.read,
    transcribe.read,
    ccai.read,
    twilio.read,
    genesys.read,
    deepgram.read,
    assemblyai.read,
    whisperx.read,
    alternatives.read,
    helpdesks.read,
)


def read_platform(record: Record) -> list[Draft] | None:
    """The calls in a record of any platform that we know."""
    for read in _READERS:
        if (drafts := read(record)) is not None:
            return drafts
    return None
