"""The store as anyone but an admin has it. Pages, counts, searches, downloads and callbacks all go through here.

A method that is not listed is refused, so a new one is closed until someone says who may use it.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from auditors.analytics import Dataset
from auditors.errors import AuditorsError
from auditors.store import Store
from auditors.store.lookups import Keys
from auditors.store.roster import Roster
from dashboard.roles import Right, Visitor

Method = Callable[..., Any]
_NO_CALL = 0  # keys begin at 1


class NotAllowed(AuditorsError):
    def __init__(self) -> None:
        super().__init__("Your role does not allow this. Ask whoever runs this dashboard.")


class OwnCalls:
    """The calls on which an agent spoke, and the ways to hold a method of the store to them."""

    def __init__(self, everyone: Dataset, listed_as: str) -> None:
        self._name = everyone.roster.shown(listed_as).casefold()
        shown = everyone.select().names("agent")
        if self._name != listed_as.casefold() and listed_as.casefold() in map(str.casefold, shown):
            self._name = ""  # one agent had the name and another has it now, so either guess could be wrong
        self.facts = everyone.of_agents(name for name in shown if name.casefold() == self._name).facts
        self.keys: Keys = self.facts["key"]

    def anything(self, method: Method, *arguments: Any, **options: Any) -> Any:
        return method(*arguments, **options)

    def nothing(self, _: Method) -> list[Any]:
        return []

    def number(self, _: Method) -> int:
        return len(self.keys)

    def one_call(self, method: Method, key: int, *arguments: Any, **options: Any) -> Any:
        if key not in self.keys:
            key = _NO_CALL  # it then fails as an erased call does, so that trying links tells nothing
        return method(key, *arguments, **options)

    def some_calls(self, method: Method, keys: Iterable[int] | None = None) -> Any:
        return method(self.keys if keys is None else self._among(np.fromiter(keys, np.int64)))

    def found_keys(self, method: Method, *arguments: Any, **options: Any) -> Keys:
        return self._among(method(*arguments, **options))

    def found_items(self, method: Method, *arguments: Any, **options: Any) -> list[Any]:
        own = set(self.keys.tolist())
        return [item for item in method(*arguments, **options) if item.key in own]

    def found_rows(self, method: Method) -> pd.DataFrame:
        frame: pd.DataFrame = method()
        return frame[frame["key"].isin(self.keys)].reset_index(drop=True)

    def own_roster(self, method: Method) -> Roster:
        return Roster(entry for entry in method().entries if (entry.name or entry.agent).casefold() == self._name)

    def _among(self, keys: Keys) -> Keys:
        return keys[np.isin(keys, self.keys)]


# What an agent may use, and how it is held to their own calls.
_FOR_AGENTS: dict[str, Method] = {
    **dict.fromkeys(("generation", "settings", "record"), OwnCalls.anything),
    "count": OwnCalls.number,
    "coaching_notes": OwnCalls.nothing,  # they are the managers' words
    **dict.fromkeys(("card", "review_of", "review_history", "dispute", "disputes_of"), OwnCalls.one_call),
    **dict.fromkeys(("calls", "cards", "cards_by_key", "call_ids"), OwnCalls.some_calls),
    **dict.fromkeys(("select", "search", "find", "keys_of", "keys_by_id_part"), OwnCalls.found_keys),
    "reviews": OwnCalls.found_items,
    **dict.fromkeys(("findings", "share_findings"), OwnCalls.found_rows),
    "roster": OwnCalls.own_roster,
}
_RIGHT_NEEDED: dict[str, Right] = {
    **dict.fromkeys(_FOR_AGENTS, "see_own"),
    "dispute": "dispute",
    **dict.fromkeys(
        ("facts", "shares", "campaigns", "sources", "agent_name", "rostered_calls", "audit_sample", "draw_of"),
        "see_all",
    ),
    **dict.fromkeys(("review", "withdraw_reviews", "swap", "draw_for_audit", "judge"), "review"),
    **dict.fromkeys(("add_coaching_note", "remove_coaching_note"), "coach"),
}


class GuardedStore:
    """Stands in for a `Store`. `own_calls` is asked at each use, since a button outlives the run that drew it."""

    def __init__(self, store: Store, visitor: Visitor, own_calls: Callable[[], OwnCalls]) -> None:
        self._store, self.visitor, self._own_calls = store, visitor, own_calls
        self.location = store.location

    def __getattr__(self, name: str) -> Method:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in _RIGHT_NEEDED:
            raise NotAllowed
        if not self.visitor.may(_RIGHT_NEEDED[name]):
            return _refuse
        method: Method = getattr(self._store, name)
        return method if self.visitor.may("see_all") else partial(self._for_agent, _FOR_AGENTS[name], method)

    def _for_agent(self, held: Method, method: Method, *arguments: Any, **options: Any) -> Any:
        return held(self._own_calls(), method, *arguments, **options)


def _refuse(*_: object, **__: object) -> NoReturn:
    raise NotAllowed
