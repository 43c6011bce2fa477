"""Haystack's fast path: its components, with their networks in 8 bits on ONNX Runtime.

Its own switch, `backend="onnx"`, cannot be used. The reader has none, and needs transformers 5, which optimum-onnx
0.1.0 refuses. So each network is swapped for the very graph that cocite runs, and is spared all padding, as cocite is.
"""

from typing import Any

import onnxruntime
import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedModel
from transformers.modeling_outputs import BaseModelOutput, QuestionAnsweringModelOutput, SequenceClassifierOutput

_OUTPUTS = {
    "embedder": lambda states: BaseModelOutput(last_hidden_state=states),
    "reranker": lambda logits: SequenceClassifierOutput(logits=logits),
    "reader": lambda logits: QuestionAnsweringModelOutput(start_logits=logits[..., 0], end_logits=logits[..., 1]),
}


def swap(model: torch.nn.Module, role: str, graph: str) -> None:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # More would spin, and that counts as CPU.
    session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    names = [each.name for each in session.get_inputs()]

    def forward(**batch: Any) -> object:
        batch.setdefault("token_type_ids", torch.zeros_like(batch["input_ids"]))
        lengths = enumerate(batch["attention_mask"].sum(dim=1).tolist())
        rows = ({name: batch[name][row : row + 1, :length].numpy() for name in names} for row, length in lengths)
        outputs = [torch.from_numpy(session.run(None, inputs)[0][0]) for inputs in rows]
        return _OUTPUTS[role](pad_sequence(outputs, batch_first=True))

    next(each for each in model.modules() if isinstance(each, PreTrainedModel)).forward = forward
