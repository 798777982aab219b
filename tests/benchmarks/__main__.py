"""`python -m tests.benchmarks`: times the product on calls that it makes itself, in a temporary folder."""

import platform
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from auditors.running.batch import cores
from tests.benchmarks.sections import SECTIONS, Bench

COUNT = click.IntRange(min=1)


@click.command(context_settings={"show_default": True})
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--calls", type=COUNT, default=100_000, help="Calls to grade and to import.")
@click.option("--files", type=COUNT, default=20_000, help="Calls in each layout, and so files in each folder.")
@click.option("--stored", type=COUNT, default=100_000, help="Calls in the store.")
@click.option("--pulled", type=COUNT, default=10_000, help="Calls on each stand-in platform.")
@click.option("--rounds", type=COUNT, default=2, help="Runs of which the fastest counts.")
def main(sections, **sizes):
    """Print the figures of the sections named, or of all, each beside its target."""
    print(f"{cores()} cores, {platform.machine()}, {platform.system()}, Python {platform.python_version()}")
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder), **sizes)
        bench.use_store("unused")
        for name in sections or SECTIONS:
            print(f"\n{SECTIONS[name].__doc__.format(**sizes)}")
            SECTIONS[name](bench)


if __name__ == "__main__":
    main()
