"""A small transformer, for the few passages that a model leaves in doubt. It reads better, and far more slowly."""

import os
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from auditors.grader.models.model import shipped_arrays

MOST_PIECES = 128
_NUMBER = re.compile(rb"[#\d]+(?:[ .,-]{0,2}[#\d]+)*")


def as_read(folded: bytes) -> str:
    """Every number reads alike, so that masking one changes no score."""
    return _NUMBER.sub(b"20", folded).decode()


class Encoder:
    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        """`arrays` are as training/encoder.py makes them."""
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or ONNX Runtime would report to its makers from the moment it loads
        import onnxruntime  # these are slow to load, and most single calls leave no doubt
        import tokenizers

        self._labels: list[str] = arrays["labels"].tolist()
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the calls are shared out among the cores already
        self._session = onnxruntime.InferenceSession(
            arrays["graph"].tobytes(),
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # the fused step makes each reading a third slower
        )
        self._tokenizer = tokenizers.Tokenizer.from_buffer(arrays["tokenizer"].tobytes())
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_PIECES, stride=MOST_PIECES // 4)

    def scores(self, folded: bytes) -> dict[str, float]:
        """The log-odds of every model's labels for a passage, or for the worst stretch of a long one.

        Each is read alone: the 8-bit numbers are scaled to all that is read at once, so a batch would change them.
        """
        first = self._tokenizer.encode(as_read(folded))
        stretches = (np.array([each.ids], np.int64) for each in (first, *first.overflowing))
        rows = np.concatenate([self._session.run(None, {"pieces": pieces})[0] for pieces in stretches])
        return dict(zip(self._labels, rows.max(axis=0).tolist(), strict=True))


@cache
def shipped_encoder() -> Encoder:
    return Encoder(shipped_arrays("encoder"))
