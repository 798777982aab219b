"""What the commands that use the store share."""

import sys
from collections.abc import Iterable

import click

from auditors.cli.console import Progress, tell
from auditors.errors import AuditorsError
from auditors.labels import counted
from auditors.printable import one_line
from auditors.store import Store, regrade

_CAMPAIGNS_LISTED = 30


def bring_up_to_date(store: Store, jobs: int, scheduler: str | None) -> None:
    """Regrade the calls that older rules graded, so that no result mixes the two."""
    with Progress("Regrading") as progress:
        regraded = regrade(store, jobs=jobs, scheduler=scheduler, progress=progress)
    if regraded:
        tell(f"Regraded {counted(regraded, 'stored call')}, because the rules or the settings have changed.")


def confirm_at_a_terminal(question: str) -> bool:
    """Stop unless the person says yes. False means that there is no terminal, so nobody was asked."""
    sys.stdout.flush()  # what the question is about comes first
    return sys.stdin is not None and sys.stdin.isatty() and click.confirm(question, abort=True, err=True)


def require_campaigns(store: Store, names: Iterable[str]) -> None:
    """Refuse a misspelt campaign, which would otherwise look like an empty one."""
    for name in names:
        if name not in (known := store.campaigns()):
            listed = ", ".join(sorted(known)[:_CAMPAIGNS_LISTED]) or "none"
            raise AuditorsError(one_line(f'There is no campaign "{name}". Campaigns in the store: {listed}.'))
