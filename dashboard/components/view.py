"""What a page is looking at: a store, and the calls in it that pass the filters."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property, partial
from threading import Semaphore

from auditors.analytics import Dataset, Filters, Selection
from auditors.grader import Grader, grader_for
from auditors.store import Store
from dashboard.components import stores
from dashboard.roles import visitor

_holding_calls: ContextVar[list["View"]] = ContextVar("views that hold a snapshot")
_running = Semaphore(2)  # runs share one interpreter lock, so more at once would be no quicker
_WAITING_PAGES = ("Upload", "Settings")  # these may wait on a long job, and must not keep other viewers waiting too


@dataclass(frozen=True)
class View:
    """Made anew for each run of a page. Keep it out of the session's state, where it would go stale."""

    store: Store
    sample: bool
    filters: Filters

    @cached_property
    def data(self) -> Dataset:
        _holding_calls.get([]).append(self)
        return stores.dataset(self.store)

    @cached_property
    def calls(self) -> Selection:
        return self.data.select(self.filters)

    @property
    def dimensions(self) -> list[str]:
        """What the pages offer to filter and compare by."""
        return [each for each in self.data.dimensions if self.has(each)]

    def has(self, dimension: str) -> bool:
        """Whether any call, whatever the filters, names an agent, a version, an outcome or the like."""
        data = self.data
        return data.facts.remember(("used", dimension), lambda: any(data.select().names(dimension)))

    @cached_property
    def grader(self) -> Grader:
        return grader_for(self.store.settings())

    @property
    def own_agent(self) -> str | None:
        """The name that a signed-in agent has in the calls. None for any other role."""
        listed_as = visitor().agent
        return listed_as and next(iter(self.data.select().names("agent")), listed_as)

    def later(self) -> Callable[[], "View"]:
        """For a button that outlives this run. It holds the filters and not the calls, which may since be erased."""
        return partial(View, self.store, self.sample, self.filters)


@contextmanager
def page_run(title: str) -> Iterator[None]:
    """Bounds how many snapshots of the store are in memory. During an import, each run of a page takes a new one.

    It waits for a turn. On leaving, the views used inside forget their calls, which the page's callbacks would keep.
    """
    views: list[View] = []
    token = _holding_calls.set(views)
    try:
        with nullcontext() if title in _WAITING_PAGES else _running:
            yield
    finally:
        _holding_calls.reset(token)
        for view in views:
            vars(view).pop("data", None)
            vars(view).pop("calls", None)
