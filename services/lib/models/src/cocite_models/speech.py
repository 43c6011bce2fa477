"""Speech to text, by Whisper. It needs the `speech` extra. `python -m cocite_models.speech SIZE` fetches the model."""

import sys
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from faster_whisper import WhisperModel
from numpy.typing import NDArray

from cocite_models.cache import ModelCache, announce
from cocite_models.conversion.whisper import FILES, convert_whisper
from cocite_models.errors import ModelUnavailable
from cocite_models.settings import ModelSettings
from cocite_models.sources import download

SAMPLES_IN_A_SECOND = 16_000

# OpenAI's, under Apache-2.0. Each with its megabytes.
_REVISIONS = {
    "tiny": ("169d4a4341b33bc18d8881c4b69c2e104e1cc0af", 151),
    "base": ("e37978b90ca9030d5170a5c07aadb050351a65bb", 290),
    "small": ("973afd24965f72e36ca33b3055d56a652f456b4d", 967),
}
_NOTICE = """Whisper, by OpenAI
Source: https://huggingface.co/{repository}/tree/{revision}
Licence: Apache-2.0 https://www.apache.org/licenses/LICENSE-2.0
Changes: converted for CTranslate2, with its weights rounded to 8 bits.
"""


class Utterance(NamedTuple):
    start: float
    end: float
    text: str
    language: str


def transcribe(samples: NDArray[np.float32], size: str) -> Iterator[Utterance]:
    """`size` may also be the folder of a model in CTranslate2's form.

    Whisper makes up words for silence and music, and then repeats them. So it hears only what has a voice in it, and
    is not reminded of what it wrote before. It does not sample, so that a recording reads the same each time.
    """
    segments, about = _model(size).transcribe(
        samples, vad_filter=True, condition_on_previous_text=False, temperature=0.0
    )
    return (Utterance(each.start, each.end, each.text.strip(), about.language) for each in segments)


def fetch(size: str) -> Path:
    settings = ModelSettings()
    if size not in _REVISIONS:
        if not (Path(size) / "model.bin").is_file() or not (Path(size) / "tokenizer.json").is_file():
            raise ModelUnavailable(
                f"COCITE_SPEECH_MODEL must be {', '.join(_REVISIONS)} or a folder with model.bin and tokenizer.json"
            )
        return Path(size)
    repository, (revision, megabytes) = f"openai/whisper-{size}", _REVISIONS[size]
    cache, entry = ModelCache(settings.model_cache, settings.offline), f"openai--whisper-{size}@{revision[:8]}.1"
    if cache.offline and not (cache.root / entry).is_dir():
        raise ModelUnavailable(
            f"the model {repository} is not in {cache.root} and COCITE_OFFLINE is set; "
            f"run `python -m cocite_models.speech {size}` where there is a network"
        )

    def build(scratch: Path, target: Path) -> None:
        announce(f"Fetching the speech model {repository} ({megabytes} MB, Apache-2.0). This happens once.")
        download(repository, revision, FILES, scratch)
        convert_whisper(scratch, target)
        (target / "NOTICE").write_text(_NOTICE.format(repository=repository, revision=revision), encoding="utf-8")

    return cache.provide(entry, build)


@lru_cache(maxsize=1)
def _model(size: str) -> WhisperModel:
    return WhisperModel(str(fetch(size)), device="cpu", compute_type="int8", cpu_threads=ModelSettings().model_threads)


if __name__ == "__main__":
    try:
        print(*map(fetch, sys.argv[1:]), sep="\n")
    except ModelUnavailable as error:
        sys.exit(str(error))
