"""The screen has one word for each thing, and one rate for each name."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import pyarrow as pa
import pytest

import auditors
import dashboard
from auditors.rules import WHY

PACKAGE = Path(auditors.__file__).parent
WORDED = [Path(dashboard.__file__).parent, *(PACKAGE / name for name in ("analytics", "coaching", "output", "sources"))]


def phrases_in(file):
    """Its strings but for docstrings and keys."""
    nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    strings = (node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
    return [text for text in strings if isinstance(text, str) and not re.fullmatch(r"[a-z_.|]*", text)]


def test_the_other_side_is_the_customer():
    files = [PACKAGE / "labels.py", *(file for folder in WORDED for file in folder.rglob("*.py"))]
    phrases = [*WHY.values(), *(text for file in files for text in phrases_in(file))]
    assert sum("customer" in text for text in phrases) > 30
    assert [text for text in phrases if re.search(r"\bcallees?\b", text, re.IGNORECASE)] == []


@pytest.mark.parametrize("page", ["overview", "conduct", "politeness", "apologies"])
def test_a_name_is_a_share_of_the_same_calls_all_over_a_page(visit, page):
    bases = defaultdict(set)
    for chart in visit(page).get("vega_lite_chart"):
        rows = pa.ipc.open_stream(chart.proto.datasets[0].data.data).read_pandas()
        for row in rows.itertuples() if "share" in rows and "label" in rows else ():
            if row.total > 1 and row.count < row.total:  # the top of a funnel is all of its own calls
                bases[row.label].add(re.search(r" of [\d,]+ ([a-z ]+)", row.basis)[1])
    assert bases
    assert {name: kinds for name, kinds in bases.items() if len(kinds) > 1} == {}
    assert bases.get("No apology", {"complaints"}) == {"complaints"}
