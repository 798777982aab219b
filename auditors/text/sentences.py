"""Sentences of a loose text, split as the auditors split them."""

from auditors.card import CardTurn
from auditors.text.script import Script


def split_sentences(text: str) -> list[str]:
    """A sentence ends at ".", "?", "!" or a line break, but not at "Mr.", "Dr." or "p.m."."""
    script = Script([CardTurn(0, "unknown", text)])
    spans = map(script.sentence_span, range(len(script.sentence_starts) - 1))
    return [script.text[start:end].strip() for start, end in spans if script.words[start:end].strip()]
