"""An agent's own best sentences, to hold up beside the habits to change."""

from collections.abc import Iterator
from typing import NamedTuple

from auditors.analytics.conditions import holds
from auditors.analytics.dataset import Selection
from auditors.analytics.filters import Filters
from auditors.analytics.listing import page_of
from auditors.card import Card

_OPENED = 12  # of the latest calls of each kind


class Moment(NamedTuple):
    verdict: str  # that of its call
    sentence: str
    shows: tuple[str, ...]  # apology components or politeness strategies
    key: int
    filters: Filters  # lists the calls with that verdict


def best_moments(calls: Selection, limit: int = 2) -> list[Moment]:
    """The fullest apologies, then the most considerate requests, from the latest calls in which nothing went wrong."""
    facts = calls.data.facts
    faulty = holds(facts, "RUDE|ABUSIVE|bald|weak_answer|condescension|overridden|sides_unsure")
    best = []
    for verdict, quotes in (("EFFECTIVE_APOLOGY", _apologies), ("COURTEOUS", _requests)):
        keys = page_of(calls.where(holds(facts, verdict) & ~faulty), size=_OPENED, order="newest").keys
        cards, filters = calls.cards(keys), calls.filters.having_also(verdict)
        found = {
            sentence: Moment(verdict, sentence, shows, key, filters)
            for key in filter(cards.__contains__, keys)
            for sentence, shows in quotes(cards[key])
            if shows
        }
        best += sorted(found.values(), key=lambda moment: -len(moment.shows))[:limit]
    return best


def _apologies(card: Card) -> Iterator[tuple[str, tuple[str, ...]]]:
    for episode in card.apology.counted_episodes[:1]:
        if episode.apology_turn_index is not None:
            yield card.turns[episode.apology_turn_index].text, tuple(card.apology.components_present)


def _requests(card: Card) -> Iterator[tuple[str, tuple[str, ...]]]:
    return ((request.sentence, tuple(request.strategies)) for request in card.politeness.requests)
