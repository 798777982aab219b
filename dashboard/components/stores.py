"""The stores and their snapshots, shared by all viewers. Each cache is keyed by the store's generation."""

from functools import partial
from typing import cast

import streamlit as st

from auditors.analytics import Dataset
from auditors.grader import grader_for
from auditors.store import Store, open_samples
from dashboard.guarded_store import GuardedStore, OwnCalls
from dashboard.roles import Visitor, visitor


def own_store() -> Store:
    """The user's store as this visitor may use it. It is where uploads go even while the samples are shown."""
    return _guarded(_whole_store(), visitor())


@st.cache_resource(show_spinner="Preparing the sample campaigns…", on_release=Store.close)
def sample_store() -> Store:
    """The invented campaigns, in a store of their own."""
    return open_samples()


def shown_store(sample: bool) -> Store:
    """The samples or the user's store, as this visitor may use it."""
    return _guarded(sample_store(), visitor()) if sample else own_store()


def unguarded(store: Store) -> Store:
    """For upkeep that is due whoever looks. Nothing that is read from it may be shown."""
    return store._store if isinstance(store, GuardedStore) else store


def apply_retention() -> None:
    """A server outlasts the day on which it opened the store."""
    with st.spinner("Erasing the calls that are past the retention period…"):
        _whole_store().apply_retention()


def showing_samples() -> bool:
    """Whether the user's store is empty, so that the samples stand in for it."""
    store = _whole_store()
    return not _count(store, store.location, store.generation())


def dataset(store: Store) -> Dataset:
    """The store's calls as they are now. For an agent, only their own."""
    if isinstance(store, GuardedStore) and not store.visitor.may("see_all"):
        return Dataset(store, _own_calls(store._store, store.visitor.agent).facts)
    return _dataset(unguarded(store), store.location, store.generation())


@st.cache_resource(show_spinner=False)
def warm_up() -> None:
    """Once the first page is drawn, so that no later one waits for the rules to compile."""
    grader_for(_whole_store().settings()).warm_up()


def _guarded(store: Store, by: Visitor) -> Store:
    return store if by.may("manage") else cast(Store, GuardedStore(store, by, partial(_own_calls, store, by.agent)))


def _own_calls(store: Store, agent: str | None) -> OwnCalls:
    return _calls_of_agent(store, store.location, store.generation(), agent)


@st.cache_resource(show_spinner="Opening the store…", on_release=Store.close)
def _whole_store() -> Store:
    return Store.open()


@st.cache_resource(max_entries=1, show_spinner="Loading the calls…")
def _dataset(_store: Store, location: str, generation: int) -> Dataset:
    """Everyone shares it, so the store that it holds can only be read."""
    return Dataset(_guarded(_store, Visitor("viewer")))


@st.cache_resource(max_entries=16, show_spinner=False)
def _calls_of_agent(_store: Store, location: str, generation: int, agent: str | None) -> OwnCalls:
    return OwnCalls(dataset(_store), agent or "")


@st.cache_resource(max_entries=1, show_spinner=False)
def _count(_store: Store, location: str, generation: int) -> int:
    return _store.count()
