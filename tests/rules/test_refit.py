from auditors.rules.refit import TRAINING, fit, read_examples
from auditors.rules.table import load_table


def test_the_shipped_table_is_what_the_training_sentences_give():
    shipped, refitted = load_table(), fit(read_examples())
    assert abs(shipped.bias - refitted.bias) <= 1
    # Another processor may round a weight the other way, or just under the cut for light entries.
    common = shipped.words.keys() & refitted.words.keys()
    assert len(common) > 0.999 * max(len(shipped.words), len(refitted.words))
    assert max(abs(shipped.words[word] - refitted.words[word]) for word in common) <= 1


def test_training_files_say_who_wrote_them():
    headings = {path.read_text("utf-8").splitlines()[0] for path in TRAINING.glob("*.tsv")}
    assert headings == {"# Invented sentences, model-written and model-labelled."}
