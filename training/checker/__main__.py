"""python -m training.checker DATA: trains the adapter, and reports on the held-out pairs.

Each pass has all the written pairs and a fresh draw of public ones. A run that is stopped goes on from its last
checkpoint.
"""

import argparse
import random
import time
from collections.abc import Sequence
from pathlib import Path

import torch
from more_itertools import chunked, map_reduce, sort_together
from onnxruntime import InferenceSession
from safetensors.numpy import save_file
from tokenizers import Tokenizer
from torch import Tensor

from cocite_models.adapter import CHECKER_ADAPTER, Adapter
from cocite_models.catalog import ENTAILMENT
from cocite_models.conversion import convert
from cocite_models.conversion.checkpoint import Checkpoint
from cocite_models.sources import download
from training.checker.adapted import Adapted
from training.checker.examples import CONTRADICTED, SUPPORTED, Example
from training.checker.public import public_examples, shuffled
from training.checker.written import PAIRS, written_examples

_BATCH = 16
_LENGTH_SLACK = 4  # In tokens. It parts the two copies of a pair.
_LEARNING_RATE = 8e-4
_PASSES = 2
_WARM_UP_STEPS = 40
_STEPS_PER_CHECKPOINT = 50
# In logits. A true sentence strays further from a real document than from a passage that was written with it.
_LENIENCY = 0.5
_HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # It is three times as fast there, else slower.


class Training:
    def __init__(self, work: Path) -> None:
        torch.manual_seed(0)
        names = ["config.json", "tokenizer.json", ENTAILMENT.weights]
        if not all((work / name).exists() for name in names):
            download(ENTAILMENT.repository, ENTAILMENT.revision, names, work)
        self.model = Adapted(Checkpoint(work))
        self._tokenizer = Tokenizer.from_file(str(work / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(ENTAILMENT.max_tokens)
        self._optimizer = torch.optim.AdamW(self.model.parameters(), weight_decay=0.0)
        self._file = work / "checkpoint.pt"
        self._done = 0
        if self._file.exists():
            self._done, weights, moments = torch.load(self._file)
            self.model.load_state_dict(weights)
            self._optimizer.load_state_dict(moments)

    def train(self, passes: Sequence[Sequence[Example]], chance: random.Random) -> None:
        batches = [batch for examples in passes for batch in shuffled(self._batches(examples, chance), chance)]
        for step, batch in enumerate(batches[self._done :], self._done + 1):
            self._optimizer.param_groups[0]["lr"] = _LEARNING_RATE * min(
                step / _WARM_UP_STEPS, 1 - step / (len(batches) + 1)
            )
            with torch.autocast("cpu", torch.bfloat16, _HAS_BFLOAT16):
                logits = self._logits(batch)
            self._optimizer.zero_grad()
            _loss(logits.float(), batch).backward()
            torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0)
            self._optimizer.step()
            if step % _STEPS_PER_CHECKPOINT == 0 or step == len(batches):
                partial = self._file.with_suffix(".partial")
                torch.save((step, self.model.state_dict(), self._optimizer.state_dict()), partial)
                partial.replace(self._file)
                print(f"step {step} of {len(batches)}, {time.process_time():.0f} s of CPU", flush=True)

    @torch.no_grad()
    def judge(self, examples: Sequence[Example]) -> tuple[list[Example], Tensor]:
        batches = self._batches(examples, random.Random(0))
        return [each for batch in batches for each in batch], torch.cat([self._logits(batch) for batch in batches])

    def confirm(self, adapter: Adapter, example: Example, logits: Tensor) -> None:
        """That the product, which has its own code for the model, makes the same of the adapter."""
        graph = self._file.with_name("trial.onnx")
        convert(graph.parent, graph, adapter.changes(), quantize=False)
        [[converted]] = InferenceSession(graph).run(None, {"input_ids": [self._tokens(example)]})
        graph.unlink()
        graph.with_suffix(".weights").unlink()
        torch.testing.assert_close(torch.tensor(converted), logits, atol=0.02, rtol=0)

    def _batches(self, examples: Sequence[Example], chance: random.Random) -> list[list[Example]]:
        """Of like length, so that little is padding."""
        lengths = [len(self._tokens(each)) + chance.random() * _LENGTH_SLACK for each in examples]
        return list(chunked(sort_together([lengths, examples])[1], _BATCH))

    def _tokens(self, example: Example) -> list[int]:
        return list(self._tokenizer.encode(example.premise, example.statement).ids)

    def _logits(self, batch: Sequence[Example]) -> Tensor:
        return self.model.forward(self.model.lower([self._tokens(each) for each in batch]))


def _loss(logits: Tensor, examples: Sequence[Example]) -> Tensor:
    """Minus the logarithm of the probability of any right class."""
    is_right = torch.tensor([each.label for each in examples])
    return -logits.log_softmax(-1).masked_fill(~is_right, -torch.inf).logsumexp(-1).mean()


def _report(examples: Sequence[Example], shares: Tensor) -> None:
    rows = list(zip(examples, shares.tolist(), strict=True))
    print("held out           pairs  right")
    for origin, own in sorted(map_reduce(rows, lambda row: row[0].origin).items()):
        print(f"{origin:18} {len(own):5}  {sum(e.label[p.index(max(p))] for e, p in own) / len(own):.2f}")
    for name, label in (("support", SUPPORTED), ("contradiction", CONTRADICTED)):
        column = label.index(True)
        known = [(p[column], e.label == label) for e, p in rows if e.label == label or not e.label[column]]
        print(f"{name:18} pairs  stated  true")
        for band, held in sorted(map_reduce(known, lambda row: min(int(row[0] * 4), 3)).items()):
            stated, true = (sum(values) / len(held) for values in zip(*held, strict=True))
            print(f"{band / 4:.2f} to {(band + 1) / 4:.2f}       {len(held):5}  {stated:.2f}    {true:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the public sets")
    parser.add_argument("--pairs", type=Path, default=PAIRS)
    parser.add_argument("--work", type=Path, default=Path(".tools/checker"), help="for the model and the checkpoint")
    parser.add_argument("--out", type=Path, default=CHECKER_ADAPTER)
    parser.add_argument("--most", type=int, help="of the written pairs, for a trial")
    options = parser.parse_args()
    training = Training(options.work)
    chance = random.Random(0)
    own = [each for folder in sorted(options.pairs.iterdir()) for each in written_examples(folder, chance)]
    own = shuffled(own, chance)[: options.most]
    passes = [[*own, *public_examples(options.data, chance)] for _ in range(_PASSES)]
    training.train([[each for each in examples if not each.is_held_out] for examples in passes], chance)
    held_out = [each for examples in passes for each in examples if each.is_held_out]
    held_out, logits = training.judge(list(dict.fromkeys(held_out)))
    # Temperature scaling (Guo et al. 2017, "On Calibration of Modern Neural Networks").
    sharpness = min((step / 20 for step in range(5, 31)), key=lambda each: float(_loss(each * logits, held_out)))
    offsets = torch.tensor(SUPPORTED) * _LENIENCY
    _report(held_out, (sharpness * logits + offsets).softmax(-1))
    save_file(training.model.tensors(sharpness, offsets), options.out, {"model": ENTAILMENT.name})
    training.confirm(Adapter(options.out, ENTAILMENT.name), held_out[0], sharpness * logits[0] + offsets)


if __name__ == "__main__":
    main()
