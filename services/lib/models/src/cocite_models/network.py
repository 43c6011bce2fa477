"""A loaded model: its tokenizer and its ONNX session."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import cache, partial
from pathlib import Path

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from cocite_models.errors import ModelUnavailable
from cocite_models.sources import ModelSource, first_line, read_config
from cocite_runtime import calls
from cocite_runtime.cores import default_workers
from cocite_runtime.precedence import giving_way
from cocite_runtime.turns import Turns

_ERRORS_ONLY = 3


@cache
def _cores(threads: int) -> Turns:
    """All models of a process share them, an input at a time. Questions go ahead of background work."""
    return Turns(max(threads, default_workers()))


@cache
def _tokenizer(folder: Path, max_tokens: int) -> Tokenizer:
    """A model and its adapted twin share one, which takes longer to load than either's graph."""
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    tokenizer.encode_special_tokens = True  # "[SEP]" in a document is text, not a separator.
    return tokenizer


class Network:
    """Runs each input alone.

    An int8 model scales its activations by the largest in the batch, so in a batch one input would shift another's
    result. On a CPU nothing is lost: there is no padding, and the cores work on separate inputs.
    """

    def __init__(self, source: ModelSource, threads: int) -> None:
        files = source.files()
        self.graph = files.graph
        self.folder = files.folder
        self.config = read_config(files.folder)
        self.max_tokens = source.max_tokens
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = _ERRORS_ONLY
        options.enable_mem_pattern = False  # It keeps a plan for every length of input that it has seen.
        onnxruntime.disable_telemetry_events()  # In a program that loaded it before it imported cocite.
        try:
            with ThreadPoolExecutor(1) as pool:  # ONNX Runtime lets go of the interpreter while it loads.
                session = pool.submit(onnxruntime.InferenceSession, files.graph, options, ["CPUExecutionProvider"])
                self.tokenizer = _tokenizer(files.folder, self.max_tokens)
            self._session = session.result()
        except Exception as error:  # Both libraries raise direct subclasses of Exception.
            raise ModelUnavailable(
                f"cannot load the model in {files.folder} ({first_line(error)}); "
                "replace it, or delete that folder to have the standard model fetched"
            ) from error
        self._inputs = [declared.name for declared in self._session.get_inputs()]
        self._threads = threads

    def run(self, encodings: Sequence[Encoding]) -> Iterator[NDArray[np.float32]]:
        """The model's output for each input, without the batch axis."""
        run_one = partial(self._run_one, calls.current())
        if self._threads == 1 or len(encodings) == 1:
            return map(run_one, encodings)
        # A pool for each call: in a shared one, a question would queue behind the whole of another's batch.
        with ThreadPoolExecutor(self._threads, thread_name_prefix="model") as pool:
            return pool.map(run_one, encodings)

    def _run_one(self, call: calls.Call | None, encoding: Encoding) -> NDArray[np.float32]:
        columns = {
            "input_ids": encoding.ids,
            "token_type_ids": encoding.type_ids,
            "attention_mask": encoding.attention_mask,
        }
        inputs = {name: np.array([columns[name]], dtype=np.int64) for name in self._inputs}
        with (
            calls.serving(call),
            nullcontext() if call else giving_way(),
            _cores(self._threads).turn(call.collection if call else "", is_background=not call),
        ):
            calls.checkpoint()
            outputs = self._session.run(None, inputs)
        # Exported reading models give start and end scores as two outputs.
        is_pair = len(outputs) == 2 and outputs[0].shape == outputs[1].shape
        return np.asarray((np.stack(outputs, axis=-1) if is_pair else outputs[0])[0], dtype=np.float32)
