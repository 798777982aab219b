"""Who spoke for the company, by the names that every other page has for them."""

from msgspec.structs import replace

from auditors.card import Card
from auditors.grader.shares import agents_of, speakers_of
from auditors.store.roster import Roster


def with_shown_names(card: Card, roster: Roster) -> Card:
    """A stored card, to be drawn and not graded: the roster's names replace the ids that its turns came with."""
    speakers = speakers_of(card)
    agents = agents_of(card) if len(speakers) > 1 else speakers
    shown = {
        speaker: roster.shown(agent) if agent and agent != card.agent else agent
        for speaker, agent in zip(speakers, agents, strict=True)
    }
    turns = (replace(turn, name=shown.get(turn.name)) if turn.speaker == "agent" else turn for turn in card.turns)
    return replace(card, turns=tuple(turns))


def agent_names(card: Card) -> list[str]:
    """In the order in which they first speak."""
    return list(dict.fromkeys(filter(None, agents_of(card))))
