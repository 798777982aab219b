"""Hides whatever lets a stranger reach, impersonate or charge the callee. docs/masking.md lists it.

`signs` picks the few calls and places worth a look, `finding` tries the patterns there, and `hiding` writes the "#".
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

from auditors.call import Masked
from auditors.card import CardTurn
from auditors.text.masking.claims import LONG_KINDS
from auditors.text.masking.finding import find_secrets
from auditors.text.masking.hiding import accounted_for, hide
from auditors.text.masking.names import kind_of_header, mask_name
from auditors.text.masking.repeats import Secrets
from auditors.text.masking.signs import suspect_calls
from auditors.text.masking.vocabulary import SHORTEST_RUN
from auditors.text.script import Script

__all__ = ["MaskedScript", "kind_of_header", "mask", "mask_field", "mask_name", "masked_script"]

# A hidden value is a sign of secrets beside it, so a call is looked at again until nothing more is found.
_MOST_ROUNDS = 4


class MaskedScript(Script):
    """Single-spaced turns, masked call by call."""

    def __init__(self, calls: Sequence[Sequence[CardTurn]], names: bool, secrets: dict[int, Secrets]) -> None:
        super().__init__(*calls)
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
        return [CardTurn(turn.index, turn.speaker, texts[at]) if at in texts else turn for at, turn in turns]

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
    kind = kind_of_header(header)
    if kind is None:
        return mask(mask_name(value))
    kept = value[-2:] if kind in LONG_KINDS and sum(map(str.isdigit, value)) >= SHORTEST_RUN else ""
    return "#" * (len(value) - len(kept)) + kept
