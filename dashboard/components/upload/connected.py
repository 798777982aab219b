"""The sources that bring calls by themselves. A page shows them and starts a sync, and can set no key or address."""

from functools import partial

import streamlit as st

from auditors.analytics import Filters
from auditors.labels import counted
from auditors.sources.background import BACKGROUND, period, syncable
from auditors.sources.health import Health, forget_source, source_health
from auditors.sources.syncing import name_of
from auditors.store import Store
from dashboard.components import stores
from dashboard.components.actions import confirm
from dashboard.components.clock import moment_text
from dashboard.components.errors import boundary
from dashboard.components.markup import div, dotted, note, strong
from dashboard.components.navigation import link
from dashboard.components.upload.receipt import receipt_link
from dashboard.roles import may

_ICONS = {"working": "check_circle", "syncing": "sync", "failing": "error"}


def connected_sources(store: Store) -> None:
    """Each source with its last success, its counts and its last error. Without any, one line on how to add one."""
    ours: list[str] = []
    every = None
    with boundary():
        ours, every = [name_of(source)[0] for source in syncable(store)], period()
    if not (ours or source_health(store)):
        st.caption("Calls can also arrive by themselves, from a platform, a folder or a webhook: see docs/sources.md.")
        return
    is_syncing = bool(BACKGROUND.task and not BACKGROUND.task.finished)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(gap=None):
            st.header("Connected sources", anchor=False)
            if ours and every:
                st.caption(f"Synced every {counted(max(round(every / 60), 1), 'minute')} while the dashboard runs.")
        if ours:
            label = "Syncing…" if is_syncing else "Sync now"
            st.button(label, key="sync_now", on_click=_sync_now, icon=":material/sync:", disabled=is_syncing)
    if not is_syncing and (asked := st.session_state.pop("sync_asked", None)):
        with boundary():
            results, _ = asked.result()
            added = counted(sum(result.receipt.added for result in results), "new call")
            if failed := sum(bool(result.problem) for result in results):
                st.warning(f"{added}. {counted(failed, 'source')} failed.", icon=":material/error:")
            else:
                st.success(f"Synced: {added}.", icon=":material/check_circle:")
    st.fragment(_rows, run_every=1 if is_syncing else None)(store, ours, is_syncing)


def source_warning() -> None:
    """One line, and only while a source is failing or has gone quiet, since the figures then lack calls."""
    if may("see_all") and (troubled := [each for each in source_health(stores.own_store()) if each.needs_attention]):
        with st.container(horizontal=True, vertical_alignment="center", gap="small", border=True):
            names = "; ".join(f"{each.status.name} {each.text}" for each in troubled)
            st.html(div("users-text", strong("Calls may be missing."), f" {names}."))
            link("upload", "See the sources", Filters(), icon=":material/sync_problem:")


@boundary()
def _sync_now() -> None:
    st.session_state.sync_asked = BACKGROUND.sync_now()


@boundary()
def _rows(store: Store, ours: list[str], was_syncing: bool) -> None:
    if was_syncing and (not BACKGROUND.task or BACKGROUND.task.finished):
        st.rerun()
    known = {each.status.name: each for each in source_health(store)}
    for name in sorted({*known, *ours}):
        with st.container(border=True, gap="xsmall"):
            if name in known:
                _row(store, known[name], name in ours)
            else:
                st.html(div("users-text", strong(name), " has not been synced yet."))


def _row(store: Store, health: Health, is_ours: bool) -> None:
    status = health.status
    is_pulled = status.kind != "webhook"
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        colour = "red" if health.state == "failing" else "orange" if health.needs_attention else "green"
        st.markdown(f":{colour}[:material/{_ICONS.get(health.state, 'warning')}:]", width="content")
        st.html(div("users-text", strong(status.name), f" {health.text}."))
        if status.import_id and store.past_import(status.import_id):
            receipt_link(status.import_id)
        if not is_ours and st.button("Remove", key=f"forget_{status.name}", type="tertiary", icon=":material/close:"):
            question = f"{status.name} leaves this list, until it is next synced or posted to. Its calls stay."
            confirm(question, "Remove the source", partial(_forget, store, status.name))
    facts = [
        f"Last success {moment_text(status.succeeded_at)}" if status.succeeded_at else "No success yet",
        f"{counted(status.added)} in all",
        is_pulled and f"{status.added_last:,} new in {'this' if status.under_way else 'the last'} sync",
        status.waiting and f"{status.waiting:,} not ready yet",
        is_pulled and not is_ours and "synced from outside the dashboard",
    ]
    lines = [dotted(facts), *map(note, status.notes)]
    if status.problem:
        shown = partial(div, "users-text") if status.failing else note
        which = "Last error" if status.failing else "Earlier error"
        lines.append(shown(f"{which}, {moment_text(status.problem_at)}: {status.problem}"))
    st.html(div("", *lines))


def _forget(store: Store, name: str) -> str:
    forget_source(store, name)
    return "The source is removed. Its calls stay."
