"""What is timed. A section takes the `Bench` and prints its figures."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import auditors
from auditors.analytics.recurring import recurring
from auditors.output.exports import MEDIA_TYPES
from tests.benchmarks import workload
from tests.benchmarks.layouts import LAYOUTS
from tests.benchmarks.measuring import command, parse_lines, seconds, show
from tests.benchmarks.pages import pages
from tests.benchmarks.sources import sources


@dataclass
class Bench:
    folder: Path
    calls: int
    files: int
    stored: int
    pulled: int
    rounds: int

    def file_of(self, count, **growth):
        path = self.folder / f"{'-'.join([str(count), *growth])}.jsonl"
        return path if path.exists() else workload.write_lines(path, workload.calls(count, **growth))

    def use_store(self, name):
        os.environ.update(AUDITORS_STORE=str(self.folder / name), AUDITORS_KEY="the key of the benchmark")

    def best(self, *arguments):
        return min(command(*arguments) for _ in range(self.rounds))

    def analyze(self, path, *options):
        return self.best("analyze", path, "--format", "jsonl", *options).seconds

    @cached_property
    def yardstick(self):
        return min(seconds(parse_lines, self.file_of(self.calls)) for _ in range(self.rounds + 1))

    @cached_property
    def _filled_store(self):
        self.use_store("filled")
        command("import", self.file_of(self.stored))
        return "filled"

    def use_filled_store(self):
        """Point AUDITORS_STORE at a store of `stored` calls."""
        self.use_store(self._filled_store)


def grading(bench):
    """analyze --format jsonl, on {calls:,} calls"""
    for what, options, target in (("default options", [], 27), ("--jobs 1", ["--jobs", 1], None)):
        taken = bench.analyze(bench.file_of(bench.calls), *options)
        show(what, taken / bench.yardstick, "x json.loads", target, f"{bench.calls / taken:,.0f} calls/s")
    one_call = min(command("analyze", bench.file_of(1)).seconds for _ in range(3 * bench.rounds))
    show("one call as a card, whole process", one_call, "s", 0.6)


def importing(bench):
    """import, of {calls:,} calls"""
    path, runs = bench.file_of(bench.calls), []
    for number in range(bench.rounds):
        bench.use_store(f"import-{number}")
        runs.append(command("import", path))
    taken = min(runs).seconds
    show("into an empty store", taken / bench.yardstick, "x json.loads", 40, f"{bench.calls / taken:,.0f} calls/s")
    show("the same again", command("import", path).seconds / bench.yardstick, "x json.loads")
    show("largest process", max(run.peak_megabytes for run in runs), "MB", 1000)


def growth(bench):
    """Ten times the input, in one process"""
    count = max(bench.calls // 20, 1)

    def taken(count, **growth):
        path = bench.file_of(count, **growth)
        return min(seconds(_exhaust, auditors.analyze(path, jobs=1)) for _ in range(bench.rounds))

    taken(1)  # loads the rules
    base = taken(count)
    show("ten times the calls", taken(10 * count) / base, "x the time", 12)
    show("ten times the turns in a call", taken(count, longer_calls=10) / base, "x the time", 12)
    show("ten times the length of a turn", taken(count, longer_turns=10) / base, "x the time", 12)


def readers(bench):
    """analyze, on {files:,} calls in each layout"""
    calls = list(workload.calls(bench.files))
    for name, write in LAYOUTS.items():
        write(path := bench.folder / name, calls)
        read = []
        reading = seconds(read.extend, auditors.read(path))
        assert len(read) == len(calls), f"{name} gave {len(read)} calls"
        show(name, bench.analyze(path), "s", detail=f"reading alone: {len(calls) / reading:,.0f} calls/s on a core")


def stored(bench):
    """With {stored:,} stored calls"""
    bench.use_filled_store()
    with auditors.Store.open() as store:
        show("library: load the figures", seconds(store.facts), "s")
        calls = auditors.Dataset(store).select()
        show("library: overview", seconds(auditors.overview, calls), "s")
        show("library: word search", seconds(store.search, "charged twice"), "s")
        show("library: coaching", seconds(recurring, calls), "s")
        show("library: report", seconds(auditors.report_html, calls), "s")
    commands = {
        "report": ["report", "--out", bench.folder / "report.html"],
        **{f"export {format}": ["export", "--format", format] for format in MEDIA_TYPES},
        "regrade": ["regrade", "--profile", "healthcare"],
        "backup": ["backup", bench.folder / "backup"],
        "erase one call": ["erase", "call-0"],
        "restore": ["restore", bench.folder / "backup", "--yes"],
    }
    for name, arguments in commands.items():
        run = command(*arguments)
        show(f"auditors {name}", run.seconds, "s", detail=f"{run.peak_megabytes:,.0f} MB")


def _exhaust(items):
    for _ in items:
        pass


# A section's docstring is its heading.
SECTIONS = {section.__name__: section for section in (grading, importing, growth, readers, sources, pages, stored)}
