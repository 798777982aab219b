"""The stores and their snapshots, shared by all viewers. Each cache is keyed by the store's generation."""

import streamlit as st

from auditors.analytics import Dataset
from auditors.store import Store, open_samples


@st.cache_resource(show_spinner="Opening the store…", on_release=Store.close)
def own_store() -> Store:
    """The user's store, which is where uploads go even while the samples are shown."""
    return Store.open()


@st.cache_resource(show_spinner="Preparing the sample campaigns…", on_release=Store.close)
def sample_store() -> Store:
    """The invented campaigns, in a store of their own."""
    return open_samples()


def apply_retention() -> None:
    """A server outlasts the day on which it opened the store."""
    with st.spinner("Erasing the calls that are past the retention period…"):
        own_store().apply_retention()


def showing_samples() -> bool:
    """Whether the user's store is empty, so that the samples stand in for it."""
    store = own_store()
    return not _count(store, store.location, store.generation())


def dataset(store: Store) -> Dataset:
    """The store's calls as they are now."""
    return _dataset(store, store.location, store.generation())


@st.cache_resource(max_entries=1, show_spinner="Loading the calls…")
def _dataset(_store: Store, location: str, generation: int) -> Dataset:
    return Dataset(_store)


@st.cache_resource(max_entries=1, show_spinner=False)
def _count(_store: Store, location: str, generation: int) -> int:
    return _store.count()
