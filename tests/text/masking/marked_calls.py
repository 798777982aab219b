"""The calls of calls.txt, each with what must be hidden in it."""

import re
from pathlib import Path
from typing import NamedTuple

_MARK = re.compile(r"\[(?:(\w+)=)?(.*?)\]")


class Marked(NamedTuple):
    lines: list[str]  # as `call_of` takes them
    secrets: list[tuple[str, int, int, int]]  # kind, turn, start and end


def marked(line, kind):
    lines, secrets = [], []
    for turn, text in enumerate(line.split(" | ")):
        for mark in _MARK.finditer(text):
            start = len(_MARK.sub(r"\2", text[: mark.start()]))
            secrets.append((mark[1] or kind, turn, start, start + len(mark[2])))
        lines.append("ac"[turn % 2] + ":" + _MARK.sub(r"\2", text))
    return Marked(lines, secrets)


def _read():
    for section in Path(__file__).with_name("calls.txt").read_text("utf-8").split("\n== ")[1:]:
        kind, *lines = section.strip().splitlines()
        yield from (marked(line, kind) for line in lines)


CALLS = list(_read())
