import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

import training
from auditors.card import CardTurn
from auditors.grader.models.encoder import Encoder
from auditors.grader.models.model import Model
from auditors.text.script import Script
from training.lessons import LESSONS
from training.texts import Texts

FOLDER = Path(training.__file__).parent
TURNS = {
    "natcs": [
        ("callee", "calm", "So I just wanted to check my balance."),
        ("callee", "complaint", "You lost my form."),
    ],
    "ibm-support": [
        ("callee", "borderline", "The app shuts when I open it."),
        ("agent", None, "We will look into it."),
    ],
    "star": [("callee", None, "I would like a table for two."), ("agent", None, "Which day would suit you?")],
    "convabuse": [(None, "abuse", "you are a clown"), (None, "fine", "what do you like")],
}
needs_the_extra = pytest.mark.skipif(
    not find_spec("transformers"), reason="Refitting the models needs the `training` extra, and a download."
)


@pytest.fixture
def real_text(tmp_path):
    """Invented turns, in the place of the real ones."""
    for name, turns in TURNS.items():
        lines = (json.dumps({"speaker": speaker, "label": label, "text": text}) for speaker, label, text in turns * 5)
        (tmp_path / f"{name}.jsonl").write_text("\n".join(lines).replace(' "label": null,', ""))
    return tmp_path


def refit(real_text, out):
    out.mkdir()
    command = [sys.executable, "-m", "training.refit", real_text, "--out", out, "--most", "40"]
    command += ["--mentor", "sentence-transformers/all-MiniLM-L6-v2"]  # a far smaller download
    subprocess.run(command, check=True, cwd=FOLDER.parent)
    return {file.stem: dict(np.load(file)) for file in out.iterdir()}


@needs_the_extra
def test_the_script_fits_every_model_and_does_the_same_again(real_text):
    models = refit(real_text, real_text / "first")
    assert models.keys() == {*LESSONS, "encoder"}
    scores = Encoder(models["encoder"]).scores(b"you lost my form.")
    assert list(scores) == [label for lesson in LESSONS for label in models[lesson]["labels"]]
    assert np.isfinite(list(scores.values())).all()
    again = refit(real_text, real_text / "second")
    assert all(np.array_equal(again[model][name], array) for model in models for name, array in models[model].items())

    taught = Texts(real_text, most=40).invented("imperatives.tsv")
    script = Script([CardTurn(0, "agent", text.words) for text in taught])
    scores = Model(again["instructions"]).turn_scores(script, np.arange(len(taught)))[:, 0]
    assert np.mean((scores > 0) == [text.label == "instruction" for text in taught]) > 0.9


def test_the_files_say_who_wrote_and_labelled_them():
    def headings(folder):
        return {path.read_text("utf-8").partition("\n")[0] for path in (FOLDER / folder).rglob("*.tsv")}

    assert headings("invented") == {"# Invented sentences, model-written and model-labelled."}
    assert {heading.partition(".")[0] for heading in headings("labels")} == {"# Model-labelled"}
