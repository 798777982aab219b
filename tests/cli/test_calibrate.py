import csv
from itertools import product

import pytest

from tests.scripted_calls import COURTEOUS, write_calls

RATED = {"Send the {} now.": 1, "I need the {}.": 2, "Please send the {}.": 4, "Could you perhaps send the {}?": 5}
THINGS = ["form", "bill", "code", "photo", "letter", "parcel", "key", "card", "list", "receipt"]


@pytest.fixture
def table(tmp_path):
    with (tmp_path / "rated.csv").open("w", newline="") as file:
        rows = [(sentence.format(thing), RATED[sentence]) for sentence, thing in product(RATED, THINGS)]
        csv.writer(file).writerows([("sentence", "rating"), *rows])
    return tmp_path / "rated.csv"


@pytest.mark.parametrize("option", ["--profile", "--settings"])
def test_the_fitted_profile_can_be_used(run, cards, table, tmp_path, option):
    assert run("calibrate", table, "--name", "ours", "--out", "ours.toml").stderr
    (card,) = cards("analyze", write_calls(tmp_path / "call.jsonl", COURTEOUS), option, "ours.toml")
    assert card["weight"]["profile"] == "ours"


def test_a_bad_row_is_named_and_the_rest_is_fitted(run, table):
    with table.open("a") as file:
        file.write("Thank you.,high\n")
    result = run("calibrate", table, status=1)
    assert "42" in result.stderr
    assert "[profiles.calibrated" in result.stdout


def test_the_table_is_never_overwritten(run, table):
    before = table.read_bytes()
    run("calibrate", table, "--out", table, status=2)
    assert table.read_bytes() == before
