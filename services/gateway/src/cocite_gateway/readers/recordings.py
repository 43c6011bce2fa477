"""Audio and video, as the captions of what is said in them. Only the `speech` extra can import this."""

import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import av
import numpy as np
from numpy.typing import NDArray

from cocite_gateway.readers.captions import read_cues
from cocite_gateway.readers.metadata import metadata_from
from cocite_gateway.readers.model import Content, Progress, ReadingOptions
from cocite_models import ModelUnavailable
from cocite_models.speech import SAMPLES_IN_A_SECOND, transcribe
from cocite_text.documents import Unreadable

# FFmpeg also knows playlists, which would have it open other files and addresses.
_CONTAINERS = "wav,mp3,aac,flac,ogg,mov,matroska,avi,asf,aiff,amr,caf,mpeg"
# A long recording is heard a stretch at a time, so that its length costs no memory.
_STRETCH = 600 * SAMPLES_IN_A_SECOND
_MOMENT = SAMPLES_IN_A_SECOND // 5
_MOMENTS_TO_CUT_AT = 100
_MISSING_SECONDS_WORTH_A_WARNING = 5

_Samples = NDArray[np.float32]


def read_recording(content: bytes, options: ReadingOptions, progress: Progress) -> Content:
    cues, languages, heard = [], Counter[str](), 0.0
    try:
        with av.open(io.BytesIO(content), "r", options={"format_whitelist": _CONTAINERS}) as file:
            if not file.streams.audio:
                raise Unreadable("it has no sound")
            track = file.streams.audio[0]
            length = float(track.duration * track.time_base) if track.duration and track.time_base else 0.0
            length = length or (file.duration or 0) / av.time_base
            progress(round(length))
            tags = {name.lower(): value for name, value in (track.metadata | file.metadata).items()}
            for samples in _stretches(file.decode(track)):
                for said in transcribe(samples, options.speech_model):
                    cues.append((heard + said.start, heard + min(said.end, _seconds(samples)), said.text))
                    languages[said.language] += len(said.text)
                    progress(max(0, round(length - heard - said.end)))
                progress(max(0, round(length - (heard := heard + _seconds(samples)))))
    except av.FFmpegError as error:
        if not cues:
            raise Unreadable("the recording is damaged or was cut short; copy or export it again") from error
    except ModelUnavailable as error:
        raise Unreadable(f"{error}; then retry the document") from error
    if not cues:
        raise Unreadable("no speech was heard in it")
    fields = {"title": tags.get("title"), "speaker": tags.get("artist"), "date": tags.get("date")}
    is_short = length - heard > max(_MISSING_SECONDS_WORTH_A_WARNING, length / 50)
    return replace(
        read_cues(cues),
        metadata=metadata_from(fields | {"language": languages.most_common(1)[0][0]}),
        warning=f"it breaks off after {heard:.0f} of its {length:.0f} seconds; copy it again" * is_short,
    )


def _seconds(samples: _Samples) -> float:
    return len(samples) / SAMPLES_IN_A_SECOND


def _stretches(frames: Iterator[av.AudioFrame]) -> Iterator[_Samples]:
    """Each ends at the quietest of its last moments, so that no word is cut. What came before a fault is given too."""
    resampler = av.AudioResampler("flt", "mono", SAMPLES_IN_A_SECOND)
    held: list[_Samples] = [np.zeros(0, np.float32)]
    count = 0
    try:
        for frame in frames:
            frame.pts = None
            for part in resampler.resample(frame):
                held.append(part.to_ndarray()[0].astype(np.float32))
                count += part.samples
            if count >= _STRETCH:
                samples = np.concatenate(held)
                loudness = np.abs(samples[-_MOMENTS_TO_CUT_AT * _MOMENT :]).reshape(-1, _MOMENT).sum(axis=1)
                cut = len(samples) - (_MOMENTS_TO_CUT_AT - int(loudness.argmin())) * _MOMENT + _MOMENT // 2
                yield samples[:cut]
                held, count = [samples[cut:]], len(samples) - cut
    except av.FFmpegError:
        yield np.concatenate(held)
        raise
    yield np.concatenate(held)
