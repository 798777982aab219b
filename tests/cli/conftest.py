import json

import pytest
from click.testing import CliRunner

from auditors.cli import cli


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command in this process, in the test's folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0, **options):
        result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False, **options)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def cards(run):
    """The cards that a command prints as JSON Lines."""
    return lambda *arguments, **options: [
        json.loads(line) for line in run(*arguments, "--format", "jsonl", **options).stdout.splitlines()
    ]
