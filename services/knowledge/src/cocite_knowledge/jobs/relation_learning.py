"""Learn which relations have one value, and which say the same in other words."""

import logging
import threading

from more_itertools import chunked

from cocite_knowledge.comparing import likeness
from cocite_knowledge.model.ids import content_id
from cocite_knowledge.store import Store, usage
from cocite_models import LocalModels, ModelUnavailable

_log = logging.getLogger(__name__)

_PAIRS_IN_A_BATCH = 200


def learn_relations(store: Store, name: str, models: LocalModels, stopping: threading.Event) -> None:
    with store.read(name) as scope:
        if usage.has_uncounted(scope):
            return
        revision = scope.state.inputs_revision
        wordings = usage.possibly_alike(scope)
        stored = usage.stored_likenesses(scope)

    known = {pair: stored[pair] for pair in wordings if stored.get(pair, (0,))[0] == content_id(*wordings[pair])}
    error = ""
    try:
        for batch in chunked(sorted(wordings.keys() - known.keys()), _PAIRS_IN_A_BATCH):
            if stopping.is_set():
                return
            scores = likeness(models, [wordings[pair] for pair in batch])
            known |= {pair: (content_id(*wordings[pair]), score) for pair, score in zip(batch, scores, strict=True)}
    except ModelUnavailable as unavailable:
        error = f"differently worded predicates are not compared until the next write: {unavailable}"
        _log.warning(error)

    with store.read(name) as scope:
        known = {pair: each for pair, each in known.items() if not (each[1] and usage.are_side_by_side(scope, pair))}
    with store.write(name) as scope:
        if scope.state.relations_revision < revision:  # Else another replica has been quicker.
            usage.learn_single_valuedness(scope)
            usage.write_likenesses(scope, known)
            scope.set_state(relations_revision=revision, learning_error=error)
