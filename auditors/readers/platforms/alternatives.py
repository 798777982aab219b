"""Azure Speech, Google Speech-to-Text and Speechmatics, which list phrases or words with their likeliest readings."""

from auditors.readers.draft import Draft
from auditors.readers.fields.values import Record, dig, first, records
from auditors.readers.platforms.words import spoken_words

_TEXT = "nBest.display alternatives.transcript alternatives.content"
_SPEAKER = "speaker alternatives.speaker channelTag channel_tag channel"


def read(record: Record) -> list[Draft] | None:
    results = records(record.get("recognizedPhrases") or record.get("results"))
    if not results or first(results[0], _TEXT) is None:
        return None
    if first(results[-1], "alternatives.words.speakerTag"):  # Google's last result repeats the call, with speakers
        words = records(dig(results[-1], "alternatives.words"))
        return [Draft(spoken_words((word.get("speakerTag"), word.get("word"), None) for word in words))]
    if all(isinstance(result.get("offsetInTicks"), int | float) for result in results):
        results.sort(key=lambda result: result["offsetInTicks"])  # Azure lists one channel after the other
    return [Draft(spoken_words((first(result, _SPEAKER), first(result, _TEXT), None) for result in results))]
