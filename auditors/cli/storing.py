"""What the commands that use the store share."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from auditors.cli.console import Progress, tell
from auditors.errors import AuditorsError
from auditors.labels import counted
from auditors.store import Store, regrade
from auditors.text.printable import one_line

_NAMES_LISTED = 30


def bring_up_to_date(store: Store, jobs: int, scheduler: str | None) -> None:
    """Regrade the calls that older rules graded, so that no result mixes the two."""
    with Progress("Regrading") as progress:
        regraded = regrade(store, jobs=jobs, scheduler=scheduler, progress=progress)
    if regraded:
        tell(f"Regraded {counted(regraded, 'stored call')}, because the rules or the settings have changed.")


def confirm_at_a_terminal(question: str) -> bool:
    """Stop unless the person says yes. False means that there is no terminal, so nobody was asked."""
    sys.stdout.flush()  # what the question is about comes first
    return sys.stdin.isatty() and click.confirm(question, abort=True, err=True)


def require_consent(warning: str) -> None:
    """Stop unless the person at the terminal agrees. With no terminal, the error asks for --yes."""
    if not confirm_at_a_terminal(f"{warning} Go on?"):
        raise AuditorsError(f"{warning} Add --yes to go on.")


def list_calls(store: Store, keys: Iterable[int]) -> None:
    """A line for each: its id, campaign, start and file."""
    for _, call in store.calls(keys):
        started = f"{call.started_at:%Y-%m-%d %H:%M} UTC" if call.started_at else "no date"
        print("\t".join(map(one_line, (call.call_id, call.campaign or "no campaign", started, call.source))))


def empty_store_text(store: Store) -> str:
    """It names the place, as the usual cause is an AUDITORS_STORE that is misspelt or not set."""
    return f"The store at {store.location} is empty. Import some calls, or name another store in AUDITORS_STORE."


def require_campaign(store: Store, name: str | None) -> None:
    """Refuse a misspelt campaign, which would otherwise look like an empty one."""
    require_names("campaign", [] if name is None else [name], store.campaigns)


def require_names(kind: str, names: Iterable[str], stored_names: Callable[[], Iterable[str]]) -> None:
    """Refuse a name that no stored call has, and list those in use."""
    for name in names:
        if name not in (known := sorted(stored_names())):
            listed = ", ".join(filter(None, known[:_NAMES_LISTED])) or "none"
            more = ", ..." if len(known) > _NAMES_LISTED else "."
            raise AuditorsError(one_line(f'There is no {kind} "{name}". Those in the store: {listed}{more}'))


def require_apart(store: Store, out: Path | None) -> None:
    """Refuse to write a result over the store that it comes from."""
    if out and store.database.is_kept_in(out):
        raise click.UsageError("--out would overwrite the store.")
