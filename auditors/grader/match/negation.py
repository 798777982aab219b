"""Whether a match is denied: "that was not our mistake", "I can't promise it won't recur"."""

from auditors.rules.rule import word_set
from auditors.text.script import Script

_CUES = word_set(
    """not never no nor neither cannot cant wont dont doesnt didnt isnt wasnt arent werent havent hasnt hadnt
    wouldnt couldnt shouldnt aint unable hardly without nothing deny"""
)
_SCOPE_ENDS = word_set("but and so because though although however sorry apologize apologise")
# A cue followed by one of these denies nothing that comes later: "no doubt", "not only", "no I will".
_HARMLESS_AFTER = {
    b"no": word_set("doubt question problem worries excuse charge i im ill we were thats that its it you youre sir"),
    b"not": word_set("only just"),
    b"dont": word_set("worry"),
    b"cant": word_set("believe"),
}
# Denial carries further through these: "I don't think that it was our fault".
_CARRIERS = word_set("promise guarantee think believe say sure accept agree mean see")
_REACH = 3
_CARRIED_REACH = 8


def holds_denial(words: list[bytes]) -> bool:
    return not _CUES.isdisjoint(words)


def is_denied(script: Script, start: int) -> bool:
    """Whether a cue earlier in the clause reaches the words at `start`."""
    before = script.words_before(start)
    if not holds_denial(before):
        return False
    reach, following = _REACH, b"".join(script.words_after(start, 20)[:1])
    for distance, word in enumerate(reversed(before), 1):
        if word in _SCOPE_ENDS:
            break
        if word in _CUES and following not in _HARMLESS_AFTER.get(word, ()):
            return distance <= reach
        if word in _CARRIERS:
            reach = _CARRIED_REACH
        following = word
    return False
