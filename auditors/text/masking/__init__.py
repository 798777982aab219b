"""Hides whatever lets a stranger reach, impersonate or charge the callee. docs/masking.md lists it.

`signs` picks the few calls and places worth a look, `finding` tries the patterns there, and `hiding` writes the "#".
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from auditors.call import Masked
from auditors.card import CardTurn
from auditors.text.masking.agents import mask_agent, unless_hidden
from auditors.text.masking.claims import LONG_KINDS
from auditors.text.masking.finding import find_secrets
from auditors.text.masking.hiding import accounted_for, hide
from auditors.text.masking.names import kind_of_header, mask_name, names_the_callee
from auditors.text.masking.repeats import Secrets
from auditors.text.masking.signs import suspect_calls
from auditors.text.masking.vocabulary import SHORTEST_RUN
from auditors.text.script import Script

__all__ = [
    "MaskedScript",
    "kind_of_header",
    "mask",
    "mask_agent",
    "mask_field",
    "mask_fields",
    "mask_name",
    "masked_script",
    "unless_hidden",
]

# A hidden value is a sign of secrets beside it, so a call is looked at again until nothing more is found.
_MOST_ROUNDS = 4


class MaskedScript(Script):
    """Single-spaced turns, masked call by call."""

    def __init__(self, calls: Sequence[Sequence[CardTurn]], names: bool, secrets: dict[int, Secrets]) -> None:
        super().__init__(*(_with_masked_names(turns, names) for turns in calls))
        self._names, self._secrets = names, dict(secrets)
        self._masked: dict[int, list[Masked]] = defaultdict(list)
        texts: dict[int, str] = {}
        unsettled = self._mask(self, range(len(calls)), range(len(calls)) if names else secrets, texts)
        for _ in range(_MOST_ROUNDS):
            if unsettled:
                again = Script(*(self._rewritten(call, texts) for call in unsettled))
                unsettled = self._mask(again, unsettled, range(len(unsettled)) if names else (), texts)
        if texts:
            self.rewrite(texts)

    def _mask(self, script: Script, calls: Sequence[int], also: Collection[int], texts: dict[int, str]) -> list[int]:
        """One round over a script of some of the calls. Adds to `texts`, and returns the calls that need another."""
        unsettled = []
        for place, talk in suspect_calls(script, also):
            call = calls[place]
            secrets = self._secrets.get(call) or Secrets()
            found, may_lead_on = find_secrets(talk, secrets, self._names)
            if found:
                turns, masked = hide(talk, script.folded[slice(*script.call_span(place))], found)
                texts |= {self.first_turns[call] + turn: text for turn, text in turns.items()}
                self._secrets[call] = secrets
                self._masked[call] += masked
                unsettled += [call] if turns and may_lead_on else []
        return unsettled

    def _rewritten(self, call: int, texts: dict[int, str]) -> list[CardTurn]:
        turns = enumerate(self.turns_of(call), self.first_turns[call])
        return [replace(turn, text=texts[at]) if at in texts else turn for at, turn in turns]

    def masked_in(self, call: int, before: Sequence[Masked] = ()) -> list[Masked]:
        """Which kind is hidden where. `before` is what an earlier card of the same turns said."""
        if not before and call not in self._masked and self.folded.find(b"##", *self.call_span(call)) < 0:
            return []
        return accounted_for([turn.text for turn in self.turns_of(call)], [*before, *self._masked.get(call, ())])

    def mask_beside(self, texts: Sequence[str | None]) -> list[str | None]:
        """Masks a loose text for each call, such as its summary, where the call's secrets are known too."""
        given = [call for call, text in enumerate(texts) if text]
        secrets = {place: self._secrets[call] for place, call in enumerate(given) if self._secrets.get(call)}
        masked = dict(zip(given, _mask_loose([texts[call] or "" for call in given], secrets), strict=True))
        return [masked.get(call, text) for call, text in enumerate(texts)]


def masked_script(calls: Sequence[Sequence[CardTurn]], callee_names: bool = False) -> MaskedScript:
    return MaskedScript(calls, callee_names, {})


def _with_masked_names(turns: Sequence[CardTurn], callee_names: bool) -> Sequence[CardTurn]:
    def masked(turn: CardTurn, name: str) -> CardTurn:
        if turn.speaker == "agent":
            return replace(turn, name=mask_agent(name))
        return replace(turn, name="#" * len(name) if callee_names and turn.speaker == "callee" else mask_name(name))

    return [masked(turn, turn.name) if turn.name else turn for turn in turns]


def mask(text: str) -> str:
    """Masks a loose text, such as a note."""
    return _mask_loose([text], {})[0]


def _mask_loose(texts: Sequence[str], secrets: dict[int, Secrets]) -> list[str]:
    if not texts:
        return []
    script = MaskedScript(list(map(_lines, texts)), False, secrets)
    return ["\n".join([turn.text for turn in script.turns_of(call)]) for call in range(len(texts))]


def _lines(text: str) -> list[CardTurn]:
    """As the turns of two speakers, so that a line may answer the one before."""
    return [CardTurn(at, "callee" if at % 2 else "agent", line) for at, line in enumerate(text.split("\n"))]


def mask_field(header: str, value: str) -> str:
    """Masks a detail or a cell. A header such as "DOB" or "Postcode" says that all of it is a secret."""
    return next(iter(mask_fields([{header: value}])[0].values()))


def mask_fields(calls: Sequence[Mapping[str, str]], callee_names: bool = False) -> list[dict[str, str]]:
    """Each call's details, masked. Calls share most values, so each is looked at once."""
    kinds = {
        header: "name" if callee_names and names_the_callee(header) else kind_of_header(header)
        for header in {header for fields in calls for header in fields}
    }
    loose = list({value for fields in calls for header, value in fields.items() if not kinds[header]})
    masked = dict(zip(loose, _mask_loose(list(map(mask_name, loose)), {}), strict=True))

    def shown(header: str, value: str) -> str:
        if not kinds[header]:
            return masked[value]
        is_long = "##" in value or sum(map(str.isdigit, value)) >= SHORTEST_RUN
        kept = value[-2:] if kinds[header] in LONG_KINDS and is_long else ""
        return "#" * (len(value) - len(kept)) + kept

    return [{mask_name(header): shown(header, value) for header, value in fields.items()} for fields in calls]
