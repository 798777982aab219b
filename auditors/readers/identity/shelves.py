"""Finds the few calls that a record may be, however many share its id or its words."""

from collections.abc import Hashable, Iterable
from itertools import islice
from typing import NamedTuple

from auditors.readers.identity import Identity
from auditors.readers.identity.stamps import Stamps, Timeline, Times, compare

_MOST_COMPARED = 16  # of the calls that share an id and may share a time: with more, the id says next to nothing


class Candidate(NamedTuple):
    times: Times
    number: int
    known: Identity


class Shelves:
    """Calls by their id and by their words. Each shelf holds one call's number, or a timeline of several."""

    def __init__(self) -> None:
        self.known: dict[int, Identity] = {}
        self._shelves: dict[Hashable, int | Timeline] = {}

    def put(self, number: int, identity: Identity, *, taken: bool) -> None:
        """Shelve a call. One that the file has `taken` is left off the shelves of words, which thousands may share."""
        if number in self.known:
            self.remove(number)
        self.known[number] = identity
        namesake = self._shelves.get(identity.id_digest)
        if isinstance(namesake, int):
            self._add(namesake, _among_namesakes(self.known[namesake]))
        self._add(number, _by_id(identity) if namesake is None else _by_id(identity) + _among_namesakes(identity))
        if not taken:
            self._add(number, _by_words(identity))

    def remove(self, number: int) -> None:
        identity = self.known.pop(number)
        for label in _by_id(identity) + _among_namesakes(identity) + _by_words(identity):
            shelf = self._shelves.get(label)
            if isinstance(shelf, Timeline):
                shelf.discard(number, identity.stamps)
            elif shelf == number:
                del self._shelves[label]

    def namesakes(self, record: Identity) -> list[Candidate]:
        if record.id_digest not in self._shelves:
            return []
        return self._near(record, [*_among_namesakes(record), ("stub", record.id_digest), record.id_digest])

    def with_its_words(self, record: Identity) -> list[Candidate]:
        """The calls that may have the record's words, where it or they have no id."""
        labels: list[Hashable] = [("no id", record.words_digest), ("masked", record.length)]
        if not record.own_id:
            labels += [record.words_digest, (record.masked_id, record.length)]
        return self._near(record, labels) if any(map(self._shelves.__contains__, labels)) else []

    def stubs_of(self, id_digest: bytes) -> list[Candidate]:
        return [Candidate(Times.UNKNOWN, number, self.known[number]) for number in self._on(("stub", id_digest), ())]

    def successors_of(self, id_digest: bytes) -> list[Candidate]:
        return [Candidate(Times.UNKNOWN, number, self.known[number]) for number in self._on(("was", id_digest), ())]

    def _near(self, record: Identity, labels: list[Hashable]) -> list[Candidate]:
        """Those whose time does not differ from the record's, the closest first."""
        numbers = dict.fromkeys(number for label in labels for number in self._on(label, record.stamps))
        found = [Candidate(_times(self.known[number], record), number, self.known[number]) for number in numbers]
        return sorted((each for each in found if each.times), key=lambda each: -each.times)

    def _on(self, label: Hashable, stamps: Stamps) -> Iterable[int]:
        shelf = self._shelves.get(label)
        if isinstance(shelf, Timeline):
            return islice(shelf.near(stamps), _MOST_COMPARED)
        return () if shelf is None else (shelf,)

    def _add(self, number: int, labels: list[Hashable]) -> None:
        for label in labels:
            shelf = self._shelves.setdefault(label, number)
            if isinstance(shelf, int):
                if shelf == number:
                    continue
                first, shelf = shelf, Timeline()
                shelf.add(first, self.known[first].stamps)
                self._shelves[label] = shelf
            shelf.add(number, self.known[number].stamps)


def _times(known: Identity, record: Identity) -> Times:
    times = compare(known.stamps, record.stamps)
    # A card's time is most often a start, which a stub that has only been created cannot contradict.
    if not times and record.stub_length is not None:
        kinds = [stamp.kind for stamp in (*known.stamps, *record.stamps)]
        return Times.UNKNOWN if kinds == ["either", "creation"] else times
    return times


def _by_id(identity: Identity) -> list[Hashable]:
    labels: list[Hashable] = [identity.id_digest]
    if identity.stub_length is not None:
        labels.append(("stub", identity.id_digest))
    if identity.former_digest:
        labels.append(("was", identity.former_digest))
    return labels


def _among_namesakes(identity: Identity) -> list[Hashable]:
    return [(identity.id_digest, identity.words_digest), (identity.id_digest, identity.length)]


def _by_words(identity: Identity) -> list[Hashable]:
    if identity.stub_length is not None:
        return []
    labels: list[Hashable] = [identity.words_digest if identity.own_id else ("no id", identity.words_digest)]
    if not (identity.own_id or identity.exact):
        labels.append(("masked", identity.length))
    if identity.masked_id:
        labels.append((identity.masked_id, identity.length))
    return labels
