"""The options that several commands share. Each group reaches its command as one value."""

import logging
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from auditors.readers import Columns, Input, ReadOptions, Upload
from auditors.readers.files.decoding import repair
from auditors.readers.files.input_file import read_whole
from auditors.readers.limits import VALUE_BYTES
from auditors.rules.profiles import SHIPPED
from auditors.running.batch import cores
from auditors.settings import Settings

Callback = Callable[..., Any]

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)
_POSITIVE = click.IntRange(min=1)
DAY = click.DateTime(["%Y-%m-%d"])
_COLUMN_HELP = f"A table's column for one of {', '.join(Columns.__struct_fields__)}. Repeatable."


def _columns(ctx: click.Context, param: click.Parameter, choices: tuple[str, ...]) -> Columns:
    headers = {}
    for choice in choices:
        field, equals, header = choice.partition("=")
        field = field.strip().lower().replace("-", "_")
        if not equals or field not in Columns.__struct_fields__:
            raise click.BadParameter(f"write FIELD=HEADER, with one of {', '.join(Columns.__struct_fields__)}.")
        headers[field] = header
    return Columns(**headers)


def _standard_input() -> Upload:
    return Upload("stdin", read_whole(sys.stdin.buffer, "standard input", VALUE_BYTES, "save it to a file"))


def read_options(callback: Callback) -> Callback:
    """Adds how to read calls, as `options`."""

    @click.option("--campaign", metavar="NAME", help="The campaign of every call, whatever the files say.")
    @click.option("--swap-sides", is_flag=True, help="Exchange agent and callee.")
    @click.option("--agent-label", metavar="LABEL", help="The speaker who is the agent.")
    @click.option("--column", "columns", multiple=True, metavar="FIELD=HEADER", callback=_columns, help=_COLUMN_HELP)
    @click.option("--day-first/--month-first", default=None, help="How to read a date such as 03/04/2026.")
    @click.option("--time-zone", metavar="NAME", help="The zone of times that name none (UTC).")
    @click.option("--keep-rows-together", is_flag=True, help="A table's rows with one id are one call, even over days.")
    @wraps(callback)
    def with_options(**others: Any) -> Any:
        chosen = {name: others.pop(name) for name in ReadOptions.__struct_fields__ if name in others}
        chosen["campaign"] = repair(chosen["campaign"] or "").strip() or None  # a shell can pass bytes that are no text
        return callback(options=ReadOptions(**chosen), **others)

    return with_options


def reading(callback: Callback) -> Callback:
    """Adds the paths and how to read them, as `inputs` and `options`."""

    @click.argument("paths", nargs=-1, metavar="PATH...")
    @click.option("--transcript", multiple=True, metavar="PATH", help="Another way to name a PATH.")
    @read_options
    @wraps(callback)
    def with_inputs(paths: tuple[str, ...], transcript: tuple[str, ...], **others: Any) -> Any:
        if not paths and not transcript:
            raise click.UsageError("Name at least one file, folder or archive, or - for standard input.")
        if "" in (*paths, *transcript):  # as an unset variable gives
            raise click.UsageError("A PATH is empty.")
        inputs: list[Input] = [_standard_input() if path == "-" else path for path in (*paths, *transcript)]
        return callback(inputs=inputs, **others)

    return with_inputs


def grading(callback: Callback) -> Callback:
    """Adds the settings file and the weight profile, as `settings`."""

    @click.option("--settings", "settings_file", type=FILE, help="Your own phrases, checks and profiles (TOML).")
    @click.option("--profile", metavar="NAME|FILE", help="The weight profile for every call.")
    @wraps(callback)
    def with_settings(settings_file: Path | None, profile: str | None, **others: Any) -> Any:
        return callback(settings=chosen_settings(Settings(), settings_file, profile), **others)

    return with_settings


def chosen_settings(otherwise: Settings, settings_file: Path | None, profile: str | None) -> Settings:
    """What --settings and --profile ask for."""
    settings = Settings.load(settings_file) if settings_file else otherwise
    if profile is None:
        return settings
    profiles = settings.profiles
    if profile not in profiles and profile not in SHIPPED and (profile.endswith(".toml") or Path(profile).is_file()):
        from_file = Settings.load(profile)  # as `auditors calibrate` writes it
        profile, profiles = from_file.profile, profiles | from_file.profiles
    return replace(settings, profile=profile, profiles=profiles, campaign_profiles={})


def _quiet_dask(ctx: click.Context, param: click.Parameter, address: str | None) -> str | None:
    """Dask logs tracebacks for what our own message says in a line."""
    if address:
        logging.disable()
        ctx.call_on_close(lambda: logging.disable(logging.NOTSET))
    return address


def working(callback: Callback) -> Callback:
    """Adds where the work runs, as `jobs` and `scheduler`."""
    cluster = click.option("--scheduler", metavar="ADDRESS", callback=_quiet_dask, help="Grade on this Dask cluster.")
    jobs = click.option("--jobs", type=_POSITIVE, default=cores, metavar="N", help="Processes to use (one a core).")
    return jobs(cluster(callback))
