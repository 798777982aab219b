import os
import subprocess
import sys

import pytest

from auditors.grader.models.encoder import complaints_encoder

THANKS, COMPLAINT = b"thanks, that is all i needed. ", b"nobody has bothered to return my calls."


def test_it_tells_a_complaint_from_thanks():
    assert complaints_encoder().score(THANKS) < 0 < complaints_encoder().score(COMPLAINT)


def test_the_end_of_a_long_passage_is_read():
    assert complaints_encoder().score(THANKS * 40 + COMPLAINT) > complaints_encoder().score(THANKS * 40)


def test_masking_a_number_changes_no_score():
    clear, masked = (b"you never rang %b back." % number for number in (b"555-010-4477", b"##########77"))
    assert complaints_encoder().score(clear) == complaints_encoder().score(masked)


@pytest.mark.slow
def test_its_runtime_is_silenced_before_it_loads_and_needs_no_torch():
    script = """if True:
        import os, sys
        seen = []
        loads = lambda event, of: (event, *of[:1]) == ("import", "onnxruntime")
        sys.addaudithook(lambda *call: loads(*call) and seen.append({**os.environ}))
        from auditors.grader.models.encoder import complaints_encoder
        complaints_encoder().score(b"hello")
        print(seen[0].get("ORT_DISABLE_TELEMETRY"), "torch" in sys.modules)
    """
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    printed = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, check=True).stdout
    assert printed.split() == [b"1", b"False"]
