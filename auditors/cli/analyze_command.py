"""`auditors analyze`."""

import os
import shutil
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial

import click

from auditors.card import Card
from auditors.cli.console import Progress, reading_status, tell_skipped
from auditors.cli.options import grading, reading, working
from auditors.output.exports.table import CARD_COLUMNS
from auditors.output.exports.to_csv import csv_card, csv_header
from auditors.output.exports.to_json import json_line
from auditors.readers import Input, ReadOptions, Skipped
from auditors.running.pipeline import grade_inputs
from auditors.settings import Settings

_WIDEST_CARD = 110


@click.command()
@click.option(
    "--format",
    "layout",
    type=click.Choice(["card", "jsonl", "csv"], case_sensitive=False),
    default="card",
    help="card is for people (the default); jsonl is one whole card a line; csv is one row a call.",
)
@reading
@grading
@working
def command(
    layout: str, inputs: list[Input], options: ReadOptions, settings: Settings, jobs: int, scheduler: str | None
) -> int:
    """Grade the calls in files, folders and archives, and print their cards in input order. Nothing is stored."""
    header, render = _layout(layout)
    write = sys.stdout.buffer.write
    calls = skipped = 0
    with Progress("Grading", shown=not sys.stdout.isatty()) as progress:
        results = grade_inputs(
            inputs, render, options=options, settings=settings, jobs=jobs, scheduler=scheduler, progress=progress
        )
        with closing(results):
            for result in results:
                if isinstance(result, Skipped):
                    tell_skipped(result)
                    skipped += 1
                else:
                    write(result if calls else header + result)
                    calls += 1
    return reading_status(calls, skipped)


def _layout(name: str) -> tuple[bytes, Callable[[Card], bytes]]:
    if name == "jsonl":
        return b"", json_line
    if name == "csv":
        return csv_header(CARD_COLUMNS), csv_card
    from auditors.cli.card_text import card_text  # slow to load, for its word lists

    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    width = min(shutil.get_terminal_size((100, 0)).columns, _WIDEST_CARD)
    return b"", partial(card_text, width=width, colour=colour)
