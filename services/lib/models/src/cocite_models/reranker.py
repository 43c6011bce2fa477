"""How well a passage answers a query."""

from collections.abc import Sequence

from cocite_models.loading import LocalModel


class Reranker(LocalModel):
    def score(self, query: str, passages: Sequence[str]) -> list[float]:
        """A logit for each passage: about -11 for an unrelated one, and above 0 for one that probably answers."""
        if not passages:
            return []
        network = self._network.get()
        outputs = network.run([network.tokenizer.encode(query, passage) for passage in passages])
        return [float(logits[-1]) for logits in outputs]
