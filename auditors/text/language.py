"""Tells English from other languages."""

from auditors.text.script import Script


def is_other_language(script: Script) -> bool:
    """Whether most of the call's letters are of another script than the Latin."""
    if script.text.isascii():
        return False
    letters = [character for character in script.text if character.isalpha()]
    return sum(letter > "\u024f" for letter in letters) * 2 > len(letters)
