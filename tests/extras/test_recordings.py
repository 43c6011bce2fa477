"""The smallest Whisper, on speech from eSpeak NG."""

import io
import subprocess

import av
import numpy as np
import pytest

import cocite
import cocite_local
from cocite_gateway.readers import recordings
from cocite_text.documents import Unreadable
from tests.support.files import read, text_of

RATE = 22_050


def spoken(text):
    sound = subprocess.run(["espeak-ng", "-v", "en-us", "-s", "130", "--stdout", text], capture_output=True, check=True)
    return np.frombuffer(sound.stdout[44:], np.int16)


def silence(seconds):
    return np.zeros(seconds * RATE, np.int16)


def recorded(parts, container, codec):
    file = io.BytesIO()
    with av.open(file, "w", container) as output:
        track = output.add_stream(codec, 48_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(np.concatenate(parts)[None], "s16", "mono")
        frame.sample_rate, frame.pts = RATE, 0
        output.mux([*track.encode(frame), *track.encode(None)])
    return file.getvalue()


FIRST, SECOND = "The library opens on Monday morning.", "The hospital is near the station."


def test_a_talk_is_cited_by_its_times_and_shows_its_progress(tmp_path, monkeypatch):
    monkeypatch.setenv("COCITE_SPEECH_MODEL", "tiny")
    talk, left = recorded([spoken(FIRST), silence(70), spoken(SECOND)], "mp4", "aac"), []
    with cocite_local.Stack(tmp_path) as stack, cocite.Client(stack.target) as client:
        client.add_file("talk.mp4", talk, wait=False)
        client.wait(progress=lambda settling: left.append(settling.pending_recording_seconds))
        (chunk, _) = client.search("Where is the hospital?").chunks
    assert "hospital" in chunk.text
    assert chunk.anchor_text.startswith(("[1:12-", "[1:13-"))
    assert (max(left) > 0, left[-1]) == (True, 0)


@pytest.mark.parametrize(("container", "codec"), [("mp3", "mp3"), ("webm", "libopus"), ("flac", "flac")])
def test_a_long_recording_is_heard_in_stretches_and_keeps_its_times(container, codec, monkeypatch):
    monkeypatch.setattr(recordings, "_STRETCH", 40 * 16_000)
    reading = read("talk", recorded([silence(65), spoken(SECOND)], container, codec), speech_model="tiny")
    assert "hospital" in text_of(reading)
    assert (64 <= reading.passages[0].anchor.start_sec <= 66, reading.warning) == (True, "")


def test_silence_is_given_no_words_and_a_cut_is_said():
    with pytest.raises(Unreadable, match="no speech"):
        read("a.wav", recorded([silence(5)], "wav", "pcm_s16le"), speech_model="tiny")
    whole = recorded([spoken(FIRST), *[np.arange(RATE, dtype=np.int16) % 7] * 30], "flac", "flac")
    assert "breaks off" in read("a.flac", whole[: len(whole) * 3 // 4], speech_model="tiny").warning
