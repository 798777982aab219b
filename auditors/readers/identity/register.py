"""Finds the call that a record tells of, among those met so far."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple, TypeVar

from msgspec import structs

from auditors.readers.identity import Identity
from auditors.readers.identity.shelves import Candidate, Shelves
from auditors.readers.identity.speech import Speech
from auditors.readers.identity.stamps import Stamps, Times, compare, united
from auditors.readers.options import DEFAULT_OPTIONS, ReadOptions

Item = TypeVar("Item")

# An outdated record is a stub or a beginning of its call, which has gone on without it.
Standing = Literal["new", "fuller", "corrected", "repeat", "outdated", "erased"]

_WITH_NEW_WORDS = ("fuller", "corrected")
_LONGEST_RUN = 10_000


class Match(NamedTuple):
    """Which call a record tells of, and how it stands to the best record of that call so far."""

    number: int
    standing: Standing
    identity: Identity  # the call's, from now on
    earlier: Identity | None = None
    absorbed: Sequence[int] = ()  # other calls, which have turned out to be this one too
    in_doubt: bool = False  # it is new, but has a known call's id or words, and no time that tells them apart

    @property
    def has_new_words(self) -> bool:
        """Whether the record's words take the place of a known call's."""
        return self.standing in _WITH_NEW_WORDS

    @property
    def is_best(self) -> bool:
        """Whether the record is the best of its call from now on."""
        return self.standing == "new" or self.has_new_words


@dataclass
class File:
    """What the records so far say of the file that is being read."""

    number: int = -1
    first_new: int = 0  # the number from which the calls are those that it brought
    all_known: bool = True
    words: Counter[bytes] = field(default_factory=Counter)  # of its records without ids
    entered: set[tuple[bytes, Stamps]] = field(default_factory=set)  # their words and times
    taken: set[int] = field(default_factory=set)  # the calls that those were, none of which is in a file twice
    parts: set[int] = field(default_factory=set)  # the calls that the latest rows with one id were split into

    def note_part(self, record: Identity, number: int) -> None:
        if not record.split_off:
            self.parts.clear()
        self.parts.add(number)


def in_runs(items: Iterable[Item], identity_of: Callable[[Item], Identity | None]) -> Iterator[list[Item]]:
    """The items as `Register.enter` takes them: singly, or with the rest of their file where they depend on it."""
    run: list[Item] = []
    file_number = 0
    for item in items:
        identity = identity_of(item)
        if run and (len(run) >= _LONGEST_RUN or (identity and identity.file_number != file_number)):
            yield run
            run = []
        if run or (identity and identity.depends_on_its_file):
            run.append(item)
            file_number = identity.file_number if identity else file_number
        else:
            yield [item]
    if run:
        yield run


class Register:
    """Numbers the calls. `speech_of` gives a known call's words, where they are still to be had."""

    def __init__(self, speech_of: Callable[[int], Speech | None], options: ReadOptions = DEFAULT_OPTIONS) -> None:
        self.next_number = 0
        self.file = File()
        self._speech_of = speech_of
        self._options = options
        self._live, self._erased = Shelves(), Shelves()

    def remember(self, identity: Identity, number: int, *, erased: bool = False) -> None:
        """Take note of a call that was met elsewhere."""
        shelves = self._erased if erased else self._live
        if number not in shelves.known or identity.masked_id:
            shelves.put(number, identity, taken=number in self.file.taken)

    def clear(self) -> None:
        """Forget the calls, but not what is known of the file that is being read."""
        self._live, self._erased = Shelves(), Shelves()

    def enter(self, run: Sequence[tuple[Identity, Speech]]) -> Iterator[Match]:
        """Find the call of each record in a run, and remember the record."""
        if run[0][0].file_number != self.file.number:
            self._release(list(self.file.taken))
            self.file = File(run[0][0].file_number, self.next_number)
        if words := [identity.words_digest for identity, _ in run if not identity.own_id]:
            self.file.words.update(words)
        company = None
        if run[0][0].depends_on_its_file:
            self.file.all_known = self.file.all_known and self._are_all_known(run)
            company = self._company(run)
        for identity, speech in run:
            record = structs.replace(identity, company=company) if company and _is_bare(identity) else identity
            match = self._match(record, speech)
            self.file.note_part(identity, match.number)
            shelves = self._shelves_of(match)
            for number in match.absorbed:
                shelves.remove(number)
            if match.standing == "new":
                self.next_number += 1
                self.file.all_known = False
            if not identity.own_id:
                self.file.taken.add(match.number)
                self.file.entered.add((identity.words_digest, identity.stamps))
            if match.identity != match.earlier or not identity.own_id:
                shelves.put(match.number, match.identity, taken=match.number in self.file.taken)
            yield match

    def _shelves_of(self, match: Match) -> Shelves:
        return self._erased if match.standing == "erased" else self._live

    def _are_all_known(self, run: Sequence[tuple[Identity, Speech]]) -> bool:
        """Whether every record of a run is a known call. The register is left as it was."""
        taken, parts = [], set(self.file.parts)
        try:
            for identity, speech in run:
                if (match := self._match(identity, speech)).standing == "new":
                    return False
                self.file.note_part(identity, match.number)
                if not identity.own_id:
                    shelves = self._shelves_of(match)
                    shelves.put(match.number, shelves.known[match.number], taken=True)
                    self.file.taken.add(match.number)
                    taken.append(match.number)
            return True
        finally:
            self._release(taken)
            self.file.parts = parts

    def _release(self, numbers: list[int]) -> None:
        self.file.taken.difference_update(numbers)
        for shelves in (self._live, self._erased):
            for number in numbers:
                if known := shelves.known.get(number):
                    shelves.put(number, known, taken=False)

    def _company(self, run: Sequence[tuple[Identity, Speech]]) -> bytes | None:
        """The file's first and last call whose words stand in it once. A later file with both has grown from it."""
        words = self.file.words
        first, last = (next((each for each in order if words[each] == 1), None) for order in (words, reversed(words)))
        if first is None or last is None:
            return None
        is_telling = first != last or not any(each.quiet and each.words_digest == first for each, _ in run)
        return first + last if is_telling else None

    def _match(self, record: Identity, speech: Speech) -> Match:
        in_doubt = False
        for shelves in (self._live, self._erased) if self._erased.known else (self._live,):
            namesakes, others = shelves.namesakes(record), shelves.with_its_words(record)
            if record.split_off:
                namesakes = [each for each in namesakes if each.number not in self.file.parts]
            if not (namesakes or others or record.former_digest or record.stub_length is not None):
                continue
            if found := self._related(shelves, record, speech, namesakes, others):
                (standing, best), *rest = found
                identity = self._united(best.known, record, standing)
                if shelves is self._erased:
                    return Match(best.number, "erased", identity, best.known)
                absorbed = [
                    each.number
                    for _, each in rest
                    if each.known.id_digest == record.former_digest or compare(each.known.stamps, identity.stamps)
                ]
                return Match(best.number, standing, identity, best.known, absorbed)
            in_doubt |= record.own_id and any(each.known.own_id for each in namesakes)
            in_doubt |= any(each.known.words_digest == record.words_digest for each in others)
        in_doubt |= not record.own_id and (record.words_digest, record.stamps) in self.file.entered
        return Match(self.next_number, "new", record, in_doubt=in_doubt)

    def _related(
        self,
        shelves: Shelves,
        record: Identity,
        speech: Speech,
        namesakes: list[Candidate],
        others: list[Candidate],
    ) -> list[tuple[Standing, Candidate]]:
        """The record's call, and then any lesser ones that are that call too."""
        erased = shelves is self._erased
        with_its_id = [each for each in namesakes if record.own_id and each.known.own_id]
        finished = [each for each in with_its_id if each.known.stub_length is None]
        stubs = [each for each in with_its_id if each.known.stub_length is not None][:1]
        former = shelves.stubs_of(record.former_digest)[:1] if record.former_digest else []
        if record.stub_length is not None:
            if successors := finished or shelves.successors_of(record.id_digest):
                return [("outdated", successors[0])]
            standing: Standing = "fuller"
            if stubs and record.stub_length <= (known_length := stubs[0].known.stub_length or 0):
                standing = "repeat" if record.stub_length == known_length else "outdated"
            return [(standing, each) for each in stubs + former]

        def is_twin(each: Candidate) -> bool:
            if each.known.words_digest == record.words_digest:
                return True
            if each.known.exact and record.exact:
                return False
            theirs = self._speech_of(each.number)
            return theirs.may_be(speech) if theirs else erased and each.known.length == record.length

        found: list[tuple[Standing, Candidate]] = []
        if twin := next(filter(is_twin, finished), None):
            found.append(("repeat", twin))
        else:
            found += islice(self._versions(finished, speech, erased), 1)
            free = [each for each in (*namesakes, *others) if self._may_share_words(record, each)]
            found += [("repeat", each) for each in islice(filter(is_twin, free), 1)]
        # A card cannot tell that its call was unfinished.
        found += [("repeat" if not record.exact and is_twin(each) else "fuller", each) for each in stubs]
        return found + [("fuller", each) for each in former]

    def _versions(
        self, namesakes: list[Candidate], speech: Speech, erased: bool
    ) -> Iterator[tuple[Standing, Candidate]]:
        """The calls with the record's id that it continues, is the beginning of, or corrects."""
        for each in namesakes:
            has_one_time = each.times > Times.UNKNOWN
            if not (theirs := self._speech_of(each.number)):
                if erased and has_one_time:
                    yield "erased", each
            elif theirs.begins(speech):
                yield "fuller", each
            elif speech.begins(theirs):
                yield "outdated", each
            elif has_one_time and speech.is_mostly(theirs):
                yield "corrected", each

    def _may_share_words(self, record: Identity, other: Candidate) -> bool:
        """Whether the same words would make them one call, although one of them has no id."""
        if other.number in self.file.taken:
            return False
        if other.known.own_id and (record.own_id or other.number >= self.file.first_new):
            return False
        if not record.quiet or other.times > Times.UNKNOWN:
            return True
        if record.own_id != other.known.own_id and bool(record.stamps) != bool(other.known.stamps):
            return False  # too unlike to come from one export
        if record.depends_on_its_file and self.file.all_known:
            return True
        ends = other.known.company if _is_bare(record) else None
        return bool(ends and self.file.words[ends[: len(ends) // 2]] and self.file.words[ends[len(ends) // 2 :]])

    def _united(self, known: Identity, record: Identity, standing: Standing) -> Identity:
        is_unmasked = standing == "repeat" and record.exact and not known.exact
        words = record if is_unmasked or standing in _WITH_NEW_WORDS else known
        named = record if record.own_id and (standing == "fuller" or not known.own_id) else known
        return structs.replace(
            words,
            id_digest=named.id_digest,
            own_id=named.own_id,
            former_digest=known.former_digest or record.former_digest,
            stamps=united(known.stamps, record.stamps, self._options),
            company=known.company,
            quiet=known.quiet,
            file_number=known.file_number,
            split_off=known.split_off,
            masked_id=known.masked_id,
        )


def _is_bare(record: Identity) -> bool:
    """Whether nothing but its company tells it from other calls."""
    return record.quiet and not (record.own_id or record.stamps)
