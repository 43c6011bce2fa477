"""The set of local models that the services of one process share."""

import threading
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from cocite_models import catalog
from cocite_models.adapter import CHECKER_ADAPTER, Adapter
from cocite_models.cache import ModelCache
from cocite_models.embedder import Embedder
from cocite_models.entailment import Entailment
from cocite_models.errors import ModelUnavailable
from cocite_models.loading import Lazy
from cocite_models.parser import PIPELINE, load_pipeline, locate_pipeline
from cocite_models.reader import Reader
from cocite_models.reranker import Reranker
from cocite_models.settings import ModelSettings
from cocite_models.sources import AdaptedModel, HubModel, ModelSource, OwnModel

if TYPE_CHECKING:
    from spacy.language import Language

ROLES = ("embedder", "reranker", "entailment", "reader", "parser")


class LocalModels:
    """Each model is fetched and loaded when it is first used, and may be used from any thread."""

    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._cache = ModelCache(settings.model_cache.expanduser(), settings.offline)
        multilingual = settings.embedding_model == "multilingual"
        embedder = catalog.MULTILINGUAL_EMBEDDER if multilingual else catalog.ENGLISH_EMBEDDER
        self.embedder = Embedder(self._source(embedder), settings.model_threads, self._own_folder("embedder"))
        self.reranker = Reranker(self._source(catalog.RERANKER), settings.model_threads)
        self.entailment, self.checker = self._judges()
        self.reader = Reader(self._source(catalog.READER), settings.model_threads)
        self._parsers = {names: Lazy(partial(self._load_parser, names=names)) for names in (False, True)}

    def parser(self, *, names: bool = False) -> "Language":
        """spaCy's English pipeline. Its name tagger takes more time than all the rest, so it is there on request."""
        return self._parsers[names].get()

    def parser_folder(self) -> Path:
        return locate_pipeline(self._own_folder("parser"), self._cache, self._settings.parser_url)

    def fetch(self, role: str) -> tuple[str, Path]:
        """Make one model ready without loading it. Gives its name and its folder."""
        if role == "parser":
            return PIPELINE, self.parser_folder()
        source: ModelSource = getattr(self, role).source
        return source.name, source.files().folder

    def _load_parser(self, *, names: bool) -> "Language":
        return load_pipeline(self.parser_folder(), names=names)

    def _judges(self) -> tuple[Entailment, Entailment]:
        """The plain model compares wordings, and the checker holds a statement against evidence. A user's does both."""
        record, threads = catalog.ENTAILMENT, self._settings.model_threads
        if self._own_folder(record.role):
            own = Entailment(self._source(record), threads)
            return own, own
        adapted = AdaptedModel(record, self._cache, Adapter(CHECKER_ADAPTER, record.name))
        return Entailment(adapted.plain, threads), Entailment(adapted, threads)

    def _source(self, record: catalog.ModelRecord) -> ModelSource:
        if (folder := self._own_folder(record.role)) is None:
            return HubModel(record, self._cache)
        stated = frozenset(self._settings.embedding_languages.split(","))
        return OwnModel(folder, record, stated if record.role == "embedder" else record.languages, self._cache)

    def _own_folder(self, role: str) -> Path | None:
        root = self._settings.models_dir
        return root / role if root is not None and (root / role).is_dir() else None


_shared: dict[tuple[object, ...], LocalModels] = {}
_shared_lock = threading.Lock()


def local_models(settings: ModelSettings | None = None) -> LocalModels:
    """The process's models for these settings, or for the environment's. Services that agree share one copy."""
    settings = settings or ModelSettings()
    key = tuple(getattr(settings, field) for field in ModelSettings.model_fields)
    with _shared_lock:
        if key not in _shared:
            _shared[key] = LocalModels(settings)
        return _shared[key]


def fetch_all(settings: ModelSettings | None = None, roles: tuple[str, ...] = ROLES) -> list[tuple[str, str, Path]]:
    """Make the models ready for offline use, and give the role, name and folder of each.

    One that fails does not stop the others; the error then names every failure.
    """
    if unknown := sorted(set(roles) - set(ROLES)):
        raise ModelUnavailable(f"there is no model for {', '.join(unknown)}; choose from {', '.join(ROLES)}")
    models = local_models(settings)
    ready, failures = [], []
    for role in roles:
        try:
            ready.append((role, *models.fetch(role)))
        except ModelUnavailable as error:
            failures.append(f"{role}: {error}")
    if failures:
        raise ModelUnavailable("; ".join(failures))
    return ready
