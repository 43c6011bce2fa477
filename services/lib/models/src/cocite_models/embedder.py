"""Text to vectors."""

import zlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from cocite_models.catalog import ENGLISH_EMBEDDER
from cocite_models.loading import LocalModel
from cocite_models.recipes import Recipe, recipe_in
from cocite_models.sources import ModelSource

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Embedder(LocalModel):
    def __init__(self, source: ModelSource, threads: int, own_folder: Path | None = None) -> None:
        super().__init__(source, threads)
        self._own_folder = own_folder

    @property
    def name(self) -> str:
        """Vectors are stored under it, so it changes with all that they depend on."""
        usage = (self._recipe, self.source.max_tokens)
        is_usual = usage == (Recipe(), ENGLISH_EMBEDDER.max_tokens)
        return self.source.name if is_usual else f"{self.source.name}.{zlib.crc32(repr(usage).encode()):08x}"

    @property
    def dimensions(self) -> int:
        return self.source.dimensions

    def embed(self, texts: Sequence[str], *, as_passages: bool = False) -> "NDArray[np.float32]":
        """One row of unit length for each text, so that a dot product is a cosine. Long texts are cut.

        Some models tell what is searched through from what is searched for, or compared with its like.
        """
        import numpy as np

        prefix = self._recipe.passage_prefix if as_passages else self._recipe.query_prefix
        vectors = np.empty((len(texts), self.dimensions), dtype=np.float32)
        if texts:
            network = self._network.get()
            for row, states in enumerate(network.run([network.tokenizer.encode(prefix + text) for text in texts])):
                pooled = self._pooled(states)
                vectors[row] = pooled / np.linalg.norm(pooled)
        return vectors

    def _pooled(self, states: "NDArray[np.float32]") -> "NDArray[np.float32]":
        pooling = self._recipe.pooling
        tokens = {"cls": states[:1], "lasttoken": states[-1:]}.get(pooling, states)
        pooled: NDArray[np.float32] = tokens.max(axis=0) if pooling == "max" else tokens.mean(axis=0)
        return pooled

    @cached_property
    def _recipe(self) -> Recipe:
        return recipe_in(self._own_folder) if self._own_folder else Recipe()
