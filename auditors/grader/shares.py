"""Who answers for what in a call on which several agents spoke.

Speakers are numbered in the order in which they first speak, and `members` has a bit for each of some of them.
"""

from collections.abc import Container, Iterator

from msgspec.structs import replace

from auditors.card import Apology, Card, CheckResult, Episode, Weight
from auditors.grader import apology, conduct, politeness
from auditors.text.masking import unless_hidden

MOST_SPEAKERS = 30
_MOST_COMBINED = 5  # the combinations double with each speaker


def speakers_of(card: Card) -> list[str | None]:
    """The names on the agents' turns. None stands for the turns that bear none."""
    return list(dict.fromkeys([turn.name for turn in card.turns if turn.speaker == "agent" and turn.text]))


def agents_of(card: Card) -> list[str | None]:
    """The agent whom each speaker stands for. The call's own takes the turns without a name, and any lone speaker's."""
    speakers, agent = list(map(unless_hidden, speakers_of(card))), unless_hidden(card.agent)
    if len(speakers) < 2:
        return [agent or next(iter(speakers), None)]
    own = (agent or "").casefold()
    first_names = [name for name in speakers if name and own.startswith(f"{name.casefold()} ")]
    same = {"agent", own, *(name.casefold() for name in first_names if len(first_names) == 1)}
    return [agent if not name or name.casefold() in same else name for name in speakers]


def main_agent(card: Card, agents: list[str | None]) -> str | None:
    """The call's own agent if they spoke, and else whoever had most turns."""
    if len(agents) == 1:
        return agents[0]
    if card.agent in agents:
        return card.agent
    names = [turn.name for turn in card.turns if turn.speaker == "agent"]
    counts = list(map(names.count, speakers_of(card)))
    return agents[counts.index(max(counts))]


def groupings(agents: list[str | None]) -> list[int]:
    """The `members` of every share worth keeping, in order. Any speakers may prove to be one person or one team."""
    if len(set(agents)) < 2 or len(agents) > MOST_SPEAKERS:
        return []
    if len(agents) > _MOST_COMBINED:
        return [1 << place for place in range(len(agents))]
    return list(range(1, 2 ** len(agents) - 1))


def share_of(card: Card, members: int) -> Card:
    """The card with all its turns, but only what these speakers said, or heard while they were on the line."""
    own = set(_turns_of(card, members))
    asking, found = card.politeness, card.conduct
    heard = conduct.summarise(
        [each for each in found.findings if each.turn_index in own],
        [each for each in found.signals if each.turn_index in own],
        list(_checks(card, own, opened=bool(members & 1))),
    )
    return replace(
        card,
        politeness=politeness.summarise(
            [each for each in asking.requests if each.turn_index in own],
            [each for each in asking.advisories if each.turn_index in own],
        ),
        apology=_apology(card, own),
        weight=_weight(card, own),
        conduct=heard if found.verdict else found,
    )


def took_over(share: Card) -> bool:
    """Whether these speakers answered a complaint, though none was made while they were on the line."""
    return bool(share.apology.episodes) and not share.apology.grievances_total


def handed_on(share: Card, card: Card) -> bool:
    """Whether the complaint that these speakers heard got its apology from a colleague."""
    if share.apology.apology_detected or not share.apology.episodes:
        return False
    complaint = share.apology.episodes[0].grievance_turn_indexes[0]
    answered = (each for each in card.apology.counted_episodes if each.apology_turn_index is not None)
    return any(complaint in episode.grievance_turn_indexes for episode in answered)


def _turns_of(card: Card, members: int) -> Iterator[int]:
    """An agent is on the line from their first word until another speaks, and the first one from the start."""
    bits = {name: 1 << place for place, name in enumerate(speakers_of(card))}
    on_the_line = 1
    for turn in card.turns:
        if turn.speaker == "agent" and turn.text:
            on_the_line = bits[turn.name]
        if on_the_line & members:
            yield turn.index


def _checks(card: Card, own: Container[int], *, opened: bool) -> Iterator[CheckResult]:
    """What nobody said cannot be put down to a speaker, so `must_say` goes to the one who opened the call."""
    for check in card.conduct.checks:
        if check.kind == "never_say":
            said = [passage for passage in check.evidence if passage.turn_index in own]
            yield replace(check, passed=not said, evidence=said)
        elif opened:
            yield check


def _weight(card: Card, own: Container[int]) -> Weight:
    weights = [weight for weight in card.weight.turns if weight.turn_index in own]
    spoken = [(card.turns[weight.turn_index], weight.score) for weight in weights]
    scores = [score for turn, score in spoken if turn.speaker == "agent" and turn.text]
    return replace(card.weight, score=round(sum(scores) / len(scores), 3) if scores else None, turns=weights)


def _apology(card: Card, own: Container[int]) -> Apology:
    whole = card.apology
    if whole.verdict is None:
        return whole
    episodes = sorted(_episodes(whole, own), key=lambda episode: episode.no_chance_to_reply)
    in_episodes = {turn for episode in episodes for turn in episode.grievance_turn_indexes}
    grievances = [each for each in whole.grievances if each.turn_index in (in_episodes if each.confident else own)]
    heard = sum(each.confident and each.turn_index in own for each in grievances)
    return replace(apology.summarise(len(card.turns), grievances, episodes, []), grievances_total=heard)


def _episodes(whole: Apology, own: Container[int]) -> Iterator[Episode]:
    """An apology counts for whoever made it, and its absence for whoever was on the line."""
    for episode in whole.counted_episodes:
        deflections = (mark.turn_index for mark in episode.marks if mark.rule.startswith("apology.deflection"))
        answer = next(deflections, episode.apology_turn_index)
        heard = [turn for turn in episode.grievance_turn_indexes if turn in own]
        is_theirs = bool(heard) if answer is None else answer in own
        if is_theirs:
            yield replace(episode, grievance_turn_indexes=heard or episode.grievance_turn_indexes)
        elif heard:  # a colleague answered: see `handed_on`
            yield Episode(
                grievance_turn_indexes=heard, verdict="GRIEVANCE_UNADDRESSED", no_chance_to_reply=True, marks=[]
            )
