"""`auditors undo`."""

import sys

import click

from auditors.labels import counted
from auditors.store import Store
from auditors.store.undoing import preview_undo, undo_import
from auditors.text.printable import one_line


@click.command()
@click.option("--yes", is_flag=True, help="Do not ask first.")
def command(yes: bool) -> None:
    """Take back the latest import that a person made.

    The calls that it added are removed with their reviews, and those that it changed are put back as they were.
    """
    with Store.open() as store:
        seen = preview_undo(store)
        made = store.past_import(seen.import_id)
        assert made
        source = f", of {made.source}" if made.source else ""
        click.echo(one_line(f"Import {made.import_id}{source}, by {made.by} on {made.imported_at:%Y-%m-%d %H:%M} UTC:"))
        click.echo("\n".join(seen.lines()))
        if not yes:
            sys.stdout.flush()
            try:
                agreed = click.confirm("Undo it?", err=True)
            except click.Abort:
                if sys.stdin.isatty():
                    raise
                raise click.UsageError(
                    "Nobody answered, so nothing was undone. Add --yes to undo without asking."
                ) from None
            if not agreed:
                raise click.Abort
        done = undo_import(store, seen=seen)
    click.echo(f"Undone: {counted(done.removed)} removed, {done.restored:,} put back.")
