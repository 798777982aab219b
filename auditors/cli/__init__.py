"""The `auditors` command. Each subcommand is a module here, loaded only when it runs."""

import errno
import gc
import io
import os
import sys
from contextlib import suppress
from difflib import get_close_matches
from importlib import import_module
from typing import Any

import click

from auditors.cli.console import FAILED, INTERRUPTED, PIPE_CLOSED, tell
from auditors.errors import AuditorsError, describe_fault

_BUFFER_BYTES = 2**16

COMMANDS = {
    "analyze": "Grade calls and print their cards.",
    "check": "Fail a pipeline when test calls pass a limit.",
    "import": "Grade calls and keep them in the store.",
    "sync": "Pull new calls from a platform or a folder.",
    "listen": "Receive calls by webhook.",
    "undo": "Take back the latest import.",
    "dashboard": "Open the dashboard.",
    "report": "Write a report of the stored calls as one HTML file.",
    "scorecard": "Print every measure for each agent, team or campaign.",
    "notify": "Send the notices that are due.",
    "export": "Write the stored calls as cards or as a table.",
    "roster": "Name agents, and add teams and other details from a table.",
    "regrade": "Grade the stored calls again.",
    "erase": "Erase stored calls for good.",
    "retention": "Show or set how long calls are kept.",
    "backup": "Copy the whole store to one file.",
    "restore": "Bring a backup back.",
    "craft": "Print a goal template for CALL-E's plan_call.",
    "calibrate": "Fit a weight profile to rated sentences.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            near = get_close_matches(cmd_name, COMMANDS, 1)
            if near and not ctx.resilient_parsing:
                ctx.fail(f"No such command {cmd_name!r}. Did you mean {near[0]!r}?")
            return None
        command: click.Command = import_module(f"auditors.cli.{cmd_name}_command").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        """Run the subcommand, and turn whatever stops it into a message and an exit status."""
        try:
            status = super().invoke(ctx)
            sys.stdout.flush()
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (KeyboardInterrupt, click.Abort):
            tell("Stopped.")
            status = INTERRUPTED
        except Exception as error:
            status = _report(error)
        ctx.exit(status or 0)


def _report(error: Exception) -> int:
    if isinstance(error, AuditorsError):
        tell(f"Error: {error}")
    elif isinstance(error, OSError) and error.strerror:
        if error.errno == errno.EPIPE:
            return PIPE_CLOSED
        from auditors.text.masking import mask_name  # slow to load, and `--help` needs none of it

        tell(f"Error: {mask_name(str(error.filename)) + ': ' if error.filename else ''}{error.strerror}.")
    elif isinstance(error, MemoryError):
        tell("Error: there is not enough memory.")
    else:
        tell(f"Error: a fault in this program ({describe_fault(error)}). Please report it.")
    return FAILED


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="call-conduct")
def cli() -> None:
    """Grade how phone agents ask for things and answer complaints.

    Exit status: 0 all read; 1 some input skipped, and the rest done; 2 nothing usable, or a wrong call.
    """


def main() -> None:
    """Run the command line."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads would slow every start
    gc.set_threshold(100_000)  # as in a pool's workers; it saves a twentieth of grading
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller; `print` would then send problems among the results
            setattr(sys, name, open(os.open(os.devnull, os.O_RDWR), mode, closefd=False))  # noqa: SIM115
    sys.unraisablehook = lambda _: None  # a file that failed fails again as it is dropped, with a traceback
    # Our own buffer even under PYTHONUNBUFFERED, where a write may silently take only part of its bytes.
    results = open(sys.stdout.fileno(), "wb", _BUFFER_BYTES, closefd=False)  # noqa: SIM115
    sys.stdout = io.TextIOWrapper(results, encoding="utf-8", line_buffering=results.isatty())
    try:
        cli(prog_name="auditors")
    except SystemExit as stop:
        if stop.code != INTERRUPTED:
            with suppress(OSError):
                sys.stdout.flush()
        # What is still unwritten cannot be written. Python would try again as it exits, and complain or wait.
        os.dup2(os.open(os.devnull, os.O_WRONLY), results.fileno())
        gc.freeze()  # spares the exit a search of every object for cycles
        raise
