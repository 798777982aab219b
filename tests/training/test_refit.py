from auditors.grader.models.component_tables import load_component_tables
from auditors.grader.models.table import load_table
from training.refit import TRAINING, fit_components, fit_grievances


def pairs_of(table):
    return {(first, second): weight for first, row in table.pairs.items() for second, weight in row.items()}


def assert_alike(shipped, refitted):
    # Another processor may round a weight the other way, or to just under the cut for light entries.
    assert abs(shipped.bias - refitted.bias) <= 1
    for ours, theirs in ((shipped.words, refitted.words), (pairs_of(shipped), pairs_of(refitted))):
        common = ours.keys() & theirs.keys()
        assert len(common) > 0.995 * max(len(ours), len(theirs))
        assert max(abs(ours[entry] - theirs[entry]) for entry in common) <= 1


def test_the_grievance_table_is_what_its_sentences_give():
    assert_alike(load_table(), fit_grievances())


def test_the_component_tables_are_what_their_sentences_give():
    shipped, refitted = load_component_tables(), fit_components()
    assert shipped.keys() == refitted.keys()
    for rule in shipped:
        assert_alike(shipped[rule], refitted[rule])


def test_training_files_say_who_wrote_them():
    headings = {path.read_text("utf-8").splitlines()[0] for path in TRAINING.rglob("*.tsv")}
    assert headings == {"# Invented sentences, model-written and model-labelled."}
