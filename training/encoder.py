"""Makes the shipped encoder out of the teacher, in 8-bit numbers."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from auditors.grader.models.encoder import MOST_PIECES
from training.teacher import Teacher


class _OnePassage(nn.Module):
    def __init__(self, teacher: Teacher) -> None:
        super().__init__()
        self.encoder, self.head = teacher.encoder, teacher.head

    def forward(self, pieces: Tensor) -> Tensor:
        scores: Tensor = self.head(self.encoder.encoder(self.encoder.embeddings(pieces)).last_hidden_state.mean(1))
        return scores


def exported(teacher: Teacher) -> dict[str, NDArray[Any]]:
    """What an `Encoder` is made from."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from onnxruntime.quantization import quantize_dynamic

    length = torch.export.Dim("length", min=2, max=MOST_PIECES)
    with TemporaryDirectory() as folder:
        whole, small = Path(folder, "whole.onnx"), Path(folder, "small.onnx")
        program = torch.onnx.export(
            _OnePassage(teacher).eval(), (torch.ones(1, 9, dtype=torch.int64),), dynamic_shapes=({1: length},)
        )
        for node in program.model.graph.all_nodes():
            node.metadata_props.clear()  # which name the source files of this machine
        program.save(whole)
        # With the full range, processors without VNNI would overflow, and give other scores.
        quantize_dynamic(whole, small, ["MatMul", "Gather"], per_channel=True, reduce_range=True)
        parts = {"graph": small.read_bytes(), "tokenizer": teacher.tokenizer.backend_tokenizer.to_str().encode()}
    return {"labels": np.array(teacher.labels)} | {name: np.frombuffer(data, np.uint8) for name, data in parts.items()}
