import os
import subprocess
import sys

import pytest

from auditors.grader.models.encoder import shipped_encoder
from auditors.grader.models.model import shipped

THANKS, COMPLAINT = b"thanks, that is all i needed. ", b"nobody has bothered to return my calls."


def complaint(passage):
    return shipped_encoder().scores(passage)["complaint"]


def test_it_knows_the_labels_of_the_models_that_it_helps():
    labels = {label for name in ("complaints", "conduct", "signals") for label in shipped(name).labels}
    assert labels <= shipped_encoder().scores(THANKS).keys()


def test_it_tells_a_complaint_from_thanks():
    assert complaint(THANKS) < 0 < complaint(COMPLAINT)


def test_the_end_of_a_long_passage_is_read():
    assert complaint(THANKS * 40 + COMPLAINT) > complaint(THANKS * 40)


def test_masking_a_number_changes_no_score():
    clear, masked = (b"you never rang %b back." % number for number in (b"555-010-4477", b"##########77"))
    assert complaint(clear) == complaint(masked)


@pytest.mark.slow
def test_its_runtime_is_silenced_before_it_loads_and_needs_no_torch():
    script = """if True:
        import os, sys
        seen = []
        loads = lambda event, of: (event, *of[:1]) == ("import", "onnxruntime")
        sys.addaudithook(lambda *call: loads(*call) and seen.append({**os.environ}))
        from auditors.grader.models.encoder import shipped_encoder
        shipped_encoder().scores(b"hello")
        print(seen[0].get("ORT_DISABLE_TELEMETRY"), "torch" in sys.modules)
    """
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    printed = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, check=True).stdout
    assert printed.split() == [b"1", b"False"]
