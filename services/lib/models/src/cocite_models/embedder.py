"""Text to vectors."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from cocite_models.loading import LocalModel

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Embedder(LocalModel):
    @property
    def dimensions(self) -> int:
        return self.source.dimensions

    def embed(self, texts: Sequence[str]) -> "NDArray[np.float32]":
        """One row of unit length for each text, so that a dot product is a cosine. Long texts are cut."""
        import numpy as np

        vectors = np.empty((len(texts), self.dimensions), dtype=np.float32)
        if texts:
            network = self._network.get()
            for row, states in enumerate(network.run([network.tokenizer.encode(text) for text in texts])):
                pooled = states[0] if self._pools_first_token else states.mean(axis=0)
                vectors[row] = pooled / np.linalg.norm(pooled)
        return vectors

    @cached_property
    def _pools_first_token(self) -> bool:
        pooling = self._network.get().folder / "1_Pooling" / "config.json"  # The layout of sentence-transformers.
        return pooling.is_file() and bool(json.loads(pooling.read_bytes()).get("pooling_mode_cls_token"))
