"""Finding and loading spaCy's English pipeline, which is not on PyPI."""

import hashlib
import importlib.util
import io
import os
import shutil
import subprocess
import zipfile
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from cocite_models.cache import ModelCache, announce
from cocite_models.errors import ModelUnavailable
from cocite_models.sources import first_line

if TYPE_CHECKING:
    from spacy.language import Language

PIPELINE = "en_core_web_sm"
_VERSION = "3.8.0"  # The rules of extraction are tested against this one.
_RELEASE = (
    f"https://github.com/explosion/spacy-models/releases/download/{PIPELINE}-{_VERSION}/"
    f"{PIPELINE}-{_VERSION}-py3-none-any.whl"
)
_RELEASE_SHA256 = "1932429db727d4bff3deed6b34cfc05df17794f4a52eeb26cf8928f7c1a0fb85"
_CONDA_PACKAGE = f"spacy-model-{PIPELINE}={_VERSION}"
_CONDA_PROGRAMS = ("micromamba", "mamba", "conda")
_CONDA_SECONDS = 600


def locate_pipeline(own_folder: Path | None, cache: ModelCache, mirror: str | None) -> Path:
    """The user's own folder, else an installed package, else the cache, which is filled on first need."""
    if own_folder is not None:
        return _pipeline_below(own_folder)
    if (installed := importlib.util.find_spec(PIPELINE)) and installed.origin:
        return _pipeline_below(Path(installed.origin).parent)
    if not (cache.root / PIPELINE).is_dir():
        cache.require_network(PIPELINE)
    return cache.provide(PIPELINE, partial(_fetch, mirror))


def load_pipeline(folder: Path, *, names: bool) -> "Language":
    import spacy
    from thinc.api import use_ops

    # With NumPy's own BLAS, parsing takes about 30% less. Given more threads than one, it keeps them spinning.
    is_on_one_thread = os.environ.get("OPENBLAS_NUM_THREADS") == "1"
    try:
        with use_ops("numpy", use_blis=not is_on_one_thread):
            return spacy.load(folder, exclude=["senter"] if names else ["senter", "ner"])
    except (OSError, ValueError) as error:
        raise ModelUnavailable(f"cannot load the spaCy pipeline in {folder}: {first_line(error)}") from error


def _fetch(mirror: str | None, scratch: Path, target: Path) -> None:
    announce(f"Fetching the parser {PIPELINE} (15 MB, MIT). This happens once.")
    failures = []
    release = partial(_from_release, mirror or _RELEASE)
    for fetch in (release, _from_conda) if mirror else (_from_conda, release):
        try:
            pipeline = _pipeline_below(fetch(scratch))
        except ModelUnavailable as error:
            failures.append(str(error))
        else:
            shutil.copytree(pipeline, target, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*"))
            return
    raise ModelUnavailable(
        f"cannot get the spaCy pipeline {PIPELINE} ({'; '.join(failures)}); "
        f"install it with `python -m spacy download {PIPELINE}`"
    )


def _from_release(url: str, scratch: Path) -> Path:
    import httpx

    try:
        wheel = httpx.get(url, follow_redirects=True, timeout=60).raise_for_status().content
    except httpx.HTTPError as error:
        raise ModelUnavailable(f"spaCy's release: {first_line(error)}") from error
    if hashlib.sha256(wheel).hexdigest() != _RELEASE_SHA256:
        raise ModelUnavailable(f"spaCy's release: {url} is not the wheel of version {_VERSION}")
    zipfile.ZipFile(io.BytesIO(wheel)).extractall(scratch / "release")
    return scratch / "release"


def _from_conda(scratch: Path) -> Path:
    program = next(filter(None, map(shutil.which, _CONDA_PROGRAMS)), None)
    if program is None:
        raise ModelUnavailable(f"conda-forge: none of {', '.join(_CONDA_PROGRAMS)} is on the PATH")
    prefix = scratch.resolve() / "conda"
    if prefix.exists():
        shutil.rmtree(prefix)
    command = [program, "create", "--yes", "--quiet", "--prefix", str(prefix), "--no-deps"]
    command += ["--override-channels", "--channel", "conda-forge", _CONDA_PACKAGE]
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, timeout=_CONDA_SECONDS)
    except subprocess.CalledProcessError as error:
        raise ModelUnavailable(f"conda-forge: {first_line(error.stderr or error)}") from error
    except subprocess.TimeoutExpired as error:
        raise ModelUnavailable(f"conda-forge: no result after {_CONDA_SECONDS} seconds") from error
    return prefix


def _pipeline_below(folder: Path) -> Path:
    """A package keeps the pipeline in a subfolder named after its version."""
    pipelines = [config.parent for config in folder.rglob("config.cfg") if (config.parent / "meta.json").is_file()]
    if not pipelines:
        raise ModelUnavailable(f"{folder} holds no spaCy pipeline (a folder with config.cfg and meta.json)")
    return min(pipelines)
