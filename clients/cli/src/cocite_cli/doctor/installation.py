"""The settings, models, programs and outside services that the services would use on this machine."""

import os
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from tempfile import TemporaryDirectory

from cocite_cli.doctor.check import Check, Doubt
from cocite_cli.output import Failure
from cocite_gateway import diagnosis as gateway_diagnosis
from cocite_gateway.settings import GatewaySettings
from cocite_knowledge.settings import KnowledgeSettings
from cocite_models import LocalModels, local_models
from cocite_models.llm import language_model
from cocite_resolver.settings import ResolverSettings
from cocite_runtime.settings import load
from cocite_synthesis import diagnosis as synthesis_diagnosis
from cocite_synthesis.settings import SynthesisSettings

_SETTINGS = (GatewaySettings, KnowledgeSettings, ResolverSettings, SynthesisSettings)
_THE_COMMANDS_OWN = ("server", "collection", "api_key", "server_tls", "server_ca", "timeout", "debug")

# Each model gets a task that no working one fails.
_QUESTION = "Who repaired the kiln?"
_RELEVANT = "Odile Vane repaired the kiln in the spring."
_IRRELEVANT = "Herons nest beside shallow lakes."


def settings() -> str:
    for kind in _SETTINGS:
        load(kind)
    load(SynthesisSettings).template()
    fields = {*_THE_COMMANDS_OWN, *(field for kind in _SETTINGS for field in kind.model_fields)}
    known = sorted(f"COCITE_{field.upper()}" for field in fields)
    strays = sorted(name for name in os.environ if name.startswith("COCITE_") and name.upper() not in known)
    if strays:
        raise Doubt("; ".join(_stray(name, known) for name in strays))
    return "valid"


def _stray(name: str, known: list[str]) -> str:
    guesses = get_close_matches(name, known, n=1, cutoff=0.85)
    return f"{name} is not a setting" + (f" (is {guesses[0]} meant?)" if guesses else "")


def checks(data: Path | None) -> Iterator[tuple[str, Check]]:
    synthesis = load(SynthesisSettings, data=data)
    models = local_models(synthesis)
    yield "embedder", lambda: _embedder(models)
    yield "reranker", lambda: _reranker(models)
    yield "entailment", lambda: _entailment(models)
    yield "reader", lambda: _reader(models)
    yield "parser", lambda: _parser(models)
    yield "language model", lambda: _language_model(synthesis)
    yield "search", lambda: _search(synthesis)
    yield from gateway_diagnosis.checks(load(GatewaySettings)).items()


def _embedder(models: LocalModels) -> str:
    question, relevant, irrelevant = models.embedder.embed([_QUESTION, _RELEVANT, _IRRELEVANT])
    return _working(models.embedder.name, bool(question @ relevant > question @ irrelevant))


def _reranker(models: LocalModels) -> str:
    relevant, irrelevant = models.reranker.score(_QUESTION, [_RELEVANT, _IRRELEVANT])
    return _working(models.reranker.source.name, relevant > irrelevant)


def _entailment(models: LocalModels) -> str:
    follows, does_not = models.entailment.judge([(_RELEVANT, "The kiln was repaired."), (_RELEVANT, _IRRELEVANT)])
    return _working(models.entailment.source.name, follows.entailment > 0.5 > does_not.entailment)


def _reader(models: LocalModels) -> str:
    (reading,) = models.reader.read(_QUESTION, [_RELEVANT])
    return _working(models.reader.source.name, "Vane" in reading.text)


def _parser(models: LocalModels) -> str:
    roots = [token.text for token in models.parser()(_RELEVANT) if token.dep_ == "ROOT"]
    return _working(models.parser_folder().name, roots == ["repaired"])


def _working(name: str, was_right: bool) -> str:
    if not was_right:
        raise Failure(f"{name} loads, but gets an easy case wrong: is it a model for this task?")
    return f"{name} works"


def _language_model(settings: SynthesisSettings) -> str:
    model = language_model(settings)
    if model is None:
        return "none is set, so answers use the documents' own words"
    usage = model.check(settings.prompt_tokens)
    return f"{model.name} answers ({usage.input_tokens:,} tokens in, {usage.output_tokens:,} out)"


def _search(settings: SynthesisSettings) -> str:
    with TemporaryDirectory(prefix="cocite-") as scratch:
        if not settings.data.exists():  # A check leaves no folder behind.
            settings = settings.model_copy(update={"data": Path(scratch)})
        return "; ".join(check() for check in synthesis_diagnosis.checks(settings).values())
