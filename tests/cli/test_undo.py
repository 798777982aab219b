import pytest

from auditors.store import Store
from tests.store.making import lines


@pytest.fixture
def calls(run, tmp_path):
    (path := tmp_path / "calls.jsonl").write_bytes(lines(range(3)))
    run("import", path)
    return path


def campaigns():
    with Store.open() as store:
        return store.campaigns()


def test_undo_counts_names_the_reviews_and_asks(run, calls):
    with Store.open() as store:
        store.review(2, reviewer="Ana")
    asked = run("undo", status=2)
    assert "3 calls to remove, 0 to put back as before.\n1 review would be lost:\n  c1, by Ana\n" in asked.stdout
    assert "--yes" in asked.stderr
    run("undo", input="n\n", status=130)
    assert campaigns() == {"north": 3}
    assert run("undo", input="y\n").stdout.endswith("Undone: 3 calls removed, 0 put back.\n")
    assert "no import to undo" in run("undo", "--yes", status=2).stderr


def test_a_correction_is_counted_and_undone(run, calls):
    assert "3 replaced" in run("import", calls, "--campaign", "west").stdout
    assert campaigns() == {"west": 3}
    run("undo", "--yes")
    assert campaigns() == {"north": 3}


def test_an_erased_call_comes_back_only_when_asked_for(run, calls):
    run("erase", "c1")
    again = run("import", calls)
    assert ("1 left out" in again.stdout, "--bring-back-erased" in again.stderr) == (True, True)
    assert run("import", calls, "--bring-back-erased").stdout == "1 call added, 2 already there.\n"
