"""Makes one call of two of its records."""

from collections import Counter
from datetime import datetime
from typing import Any

from msgspec import structs

from auditors.call import DETAILS, UNSURE_SIDES, Call, Speaker, Turn
from auditors.readers.identity import Identity
from auditors.readers.identity.register import Match
from auditors.readers.identity.stamps import Times, best_of, compare, is_stated, moment_of
from auditors.readers.options import ReadOptions
from auditors.text.bare_words import spoken_words

_OF_THE_WHOLE_CALL = ("duration_seconds", "outcome", "post_summary")  # a stub's are not the finished call's
_DETAIL_OF_COLUMN = {
    "campaign": "campaign",
    "agent": "agent",
    "version": "version",
    "outcome": "outcome",
    "duration": "duration_seconds",
}


def merged(ours: Call, theirs: Call, arriving: Identity, match: Match, options: ReadOptions, swapped: bool) -> Call:
    """The known call with what a later record adds. `swapped` says that the user has exchanged its sides."""
    known = match.earlier
    assert known
    best, other, lesser = (theirs, ours, known) if match.is_best else (ours, theirs, arriving)
    is_partial = lesser.stub_length is not None and match.standing != "repeat"
    details: dict[str, Any] = {
        name: getattr(other, name)
        for name in (*DETAILS, "stub_id")
        if getattr(best, name) is None and not (is_partial and name in _OF_THE_WHOLE_CALL)
    }
    details["fields"] = {**best.fields, **other.fields, **best.fields}  # the best record's order and values
    details["campaign"] = theirs.campaign if options.campaign else ours.campaign or theirs.campaign
    details["started_at"] = _start(ours, theirs, known, arriving, match.identity, options)
    for column, name in _DETAIL_OF_COLUMN.items():
        if getattr(options.columns, column) and getattr(theirs, name) is not None and match.standing != "outdated":
            details[name] = getattr(theirs, name)
    if arriving.own_id and not known.own_id:
        details |= {"call_id": theirs.call_id, "source": theirs.source}

    spoken = ours
    if states_sides(theirs, options) and match.standing != "outdated":
        is_news = _speakers(ours) != _speakers(theirs) or ours.sides in UNSURE_SIDES
        spoken = theirs if match.is_best or is_news else ours
    elif match.is_best:
        spoken = _on_our_sides(ours, theirs, swapped) if ours.sides == "chosen" else theirs
    elif match.standing == "repeat" and _is_retyped(ours, theirs, known, arriving):
        spoken = theirs
    turns = _named(spoken.turns, (theirs if spoken is ours else ours).turns)
    return structs.replace(best, turns=turns, sides=spoken.sides, masked=spoken.masked, **details)


def states_sides(call: Call, options: ReadOptions) -> bool:
    """Whether the user has said who is who in a call that was just read."""
    return bool(options.columns.speaker or ((options.swap_sides or options.agent_label) and call.sides == "chosen"))


def _start(
    ours: Call, theirs: Call, known: Identity, arriving: Identity, both: Identity, options: ReadOptions
) -> datetime | None:
    best, before = best_of(both.stamps), best_of(known.stamps)
    if best is None:
        return ours.started_at
    is_restated = best.kind != "either" and is_stated(best, options)
    if ours.started_at and before and not is_restated and (best == before or before.kind == "either"):
        return ours.started_at
    return theirs.started_at if theirs.started_at and best == best_of(arriving.stamps) else moment_of(best)


def _is_retyped(ours: Call, theirs: Call, known: Identity, arriving: Identity) -> bool:
    """Whether a record with the same words is a corrected transcript, which mends the speakers or the punctuation."""
    return (
        ours.sides != "chosen"
        and theirs.sides == "stated"
        and all((known.own_id, known.exact, arriving.own_id, arriving.exact))
        and compare(known.stamps, arriving.stamps) > Times.UNKNOWN
        and _outline(ours) != _outline(theirs)
    )


def _outline(call: Call) -> list[tuple[Speaker, int]]:
    """What bears on a grade beside the words, and no masking changes: who speaks, and how many questions they ask."""
    return [(turn.speaker, turn.text.count("?")) for turn in call.turns]


def _speakers(call: Call) -> list[Speaker]:
    return [turn.speaker for turn in call.turns]


def _on_our_sides(ours: Call, theirs: Call, swapped: bool) -> Call:
    """Other words for a call whose sides the user chose. Their file may have the sides either way round."""
    agent, callee, their_agent, their_callee = (
        Counter(spoken_words(turn.text for turn in call.turns if turn.speaker == side).split())
        for call in (ours, theirs)
        for side in ("agent", "callee")
    )
    straight = (agent & their_agent).total() + (callee & their_callee).total()
    crossed = (agent & their_callee).total() + (callee & their_agent).total()
    is_crossed = swapped if crossed == straight else crossed > straight
    return theirs.swapped() if is_crossed else structs.replace(theirs, sides="chosen")


def _named(turns: tuple[Turn, ...], others: tuple[Turn, ...]) -> tuple[Turn, ...]:
    """The turns, with the speakers' names and the times that only another record of the same turns has."""
    if turns == others or [turn.speaker for turn in turns] != [turn.speaker for turn in others]:
        return turns
    return tuple(
        Turn(
            one.speaker,
            one.text,
            one.name or other.name,
            other.at_seconds if one.at_seconds is None else one.at_seconds,
        )
        for one, other in zip(turns, others, strict=True)
    )
