"""Runs the examples of the README and of docs/, each page from top to bottom in a folder of its own.

- A `python` block runs. Where an expression ends in `# -> VALUE`, that must be its repr.
- In an `sh` block, each line that calls `auditors` runs, and must exit 0 or as its `# exit N` says.
- A block marked `file=NAME` is written to that file.
"""

import ast
import re
import shlex
import shutil
import textwrap
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import auditors
import sample_calls
from auditors.cli import COMMANDS, cli

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RELEASED_PAGES = (ROOT / "tests/released_examples.md").read_text(encoding="utf-8").split("\n## ")[1:]
BLOCK = re.compile(r"^ *```(\w*)(?: +file=(\S+))?\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"(?:^|&& )(?:\$ )?(?:\w+=\S+ )*(?:\.venv/bin/)?(?:python3? -m )?auditors (.*)")


def run_python(code, namespace):
    for statement in ast.parse(code).body:
        _, arrow, promised = code.splitlines()[statement.end_lineno - 1].partition("# -> ")
        if arrow and isinstance(statement, ast.Expr):
            assert repr(eval(ast.unparse(statement), namespace)) == promised.strip(), ast.unparse(statement)
        else:
            exec(ast.unparse(statement), namespace)


def run_command(line):
    status = re.search(r"# exit (\d+)", line)
    command, _, redirection = line.partition(" > ")
    name, *arguments = shlex.split(command.partition(" | ")[0], comments=True)
    if name in ("dashboard", "sync", "listen", "notify") or "--scheduler" in arguments:  # these have tests of their own
        cli.get_command(None, name).make_context(name, arguments).close()
        return
    result = CliRunner().invoke(cli, [name, *arguments], catch_exceptions=False)
    assert result.exit_code == (int(status[1]) if status else 0), f"auditors {line}\n{result.stderr}"
    if redirection:
        Path(shlex.split(redirection)[0]).write_bytes(result.stdout_bytes)


def run_page(text):
    namespace = {"__name__": "__main__"}
    for language, file, body in BLOCK.findall(text):
        body = textwrap.dedent(body)
        if file:
            Path(file).write_text(body, encoding="utf-8")
        elif language == "python":
            run_python(body, namespace)
        elif language in ("sh", "bash", "shell", "console", ""):
            for found in filter(None, map(COMMAND.search, body.replace("\\\n", " ").splitlines())):
                run_command(found[1])


@pytest.fixture
def among_sample_calls(tmp_path, monkeypatch):
    shutil.copytree(
        Path(sample_calls.__file__).parent, tmp_path / "sample_calls", ignore=shutil.ignore_patterns("*.py*")
    )
    shutil.copytree(sample_calls.SINGLE_CALLS, tmp_path / "calls")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, among_sample_calls):
    run_page(page.read_text(encoding="utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize("page", RELEASED_PAGES, ids=lambda page: page.split()[0])
def test_the_released_examples_still_run(page, among_sample_calls):
    run_page(page)


@pytest.mark.parametrize("example", ["```sh\nauditors analyse\n```", "```python\n1 + 1  # -> 3\n```"])
def test_a_wrong_example_is_caught(example):
    with pytest.raises(AssertionError):
        run_page(example)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!\w+:|#)([^)#]+)", BLOCK.sub("", page.read_text(encoding="utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    page = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
    options = [option for option in cli.get_command(None, name).params if isinstance(option, click.Option)]
    flags = [flag for option in options for flag in option.opts + option.secondary_opts]
    assert f"\nauditors {name}" in page
    assert [flag for flag in flags if not re.search(rf"{flag}(?![\w-])", page)] == []


def test_every_public_name_is_documented():
    page = (ROOT / "docs/library.md").read_text(encoding="utf-8")
    assert [name for name in auditors.__all__ if not re.search(rf"[`.]{name}\b", page)] == []
