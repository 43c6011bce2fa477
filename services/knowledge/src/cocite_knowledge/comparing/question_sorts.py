"""Tells from a question's wording whether it is after a lasting value, a state, or one of a series.

Ridge regression on the embeddings of example questions. It is fitted on first need, which takes about a second, so that
it suits whichever embedding model is in use.
"""

import logging
from functools import cached_property
from importlib.resources import files
from typing import TYPE_CHECKING

from cocite_knowledge.model.records import Sort
from cocite_models import LocalModels, ModelUnavailable

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_SORTS = (Sort.LASTING, Sort.STATE, Sort.SERIES)
_RIDGE = 1.0
_LONGEST_QUESTION = 300

log = logging.getLogger(__name__)


class QuestionSorter:
    def __init__(self, models: LocalModels) -> None:
        self._models = models

    def sort_of(self, question: str) -> Sort:
        """Without the model a value is taken to last, so that differing sources are shown as a dispute."""
        try:
            [vector] = self._models.embedder.embed([question[:_LONGEST_QUESTION]])
        except ModelUnavailable as error:
            log.warning("dates cannot decide between answers: %s", error)
            return Sort.LASTING
        return _SORTS[int((vector @ self._weights).argmax())]

    @cached_property
    def _weights(self) -> "NDArray[np.float64]":
        import numpy as np

        questions, sorts = zip(*examples(), strict=True)
        vectors = self._models.embedder.embed(questions).astype(np.float64)
        wanted = np.array([[sort is each for each in _SORTS] for sort in sorts], np.float64)
        weights = vectors.T @ np.linalg.solve(vectors @ vectors.T + _RIDGE * np.eye(len(vectors)), wanted)
        return np.asarray(weights, np.float64)


def examples() -> list[tuple[str, Sort]]:
    sections = files(__package__).joinpath("question_sorts.txt").read_text(encoding="utf-8").split("\n[")[1:]
    named = (section.split("]\n") for section in sections)
    return [(question, Sort[name.upper()]) for name, lines in named for question in lines.splitlines() if question]
