import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.files import read, text_of


def clock(seconds, mark=","):
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{mark}000"


def test_speakers_tags_and_entities():
    reading = read(
        "talk.vtt",
        "WEBVTT - Pier talk\nLanguage: en-GB\n\nSTYLE\n::cue { color: red }\n\nintro\n"
        "00:01.000 --> 00:04.000 align:start\n<v.loud Ida Brandt>Fish &amp; chips <i>sell</i>\nwell.</v>\n\n"
        "NOTE not spoken\n\nb7/2-0\n00:04.000 --> 00:06.500\n<v Ida Brandt>Very well. <v Olle>Is 2 &lt; 3?\n",
    )
    (passage,) = reading.passages
    assert passage.text == "Ida Brandt: Fish & chips sell well. Very well.\nOlle: Is 2 < 3?"
    assert (passage.anchor.start_sec, passage.anchor.end_sec) == (1, 6.5)
    metadata = reading.metadata
    assert (metadata.title, metadata.speaker, metadata.language) == ("Pier talk", "Ida Brandt, Olle", "en")


@pytest.mark.parametrize(
    "timings",
    ["01:02:03,500 --> 01:02:05,000", "1:2:3.5-->1:2:5", "62:03,50 -> 62:05 X1:40", "01:02:03:500 --> 01:02:05:000"],
)
def test_loose_timestamps(timings):
    anchor = read("a.srt", f"{timings}\n{{\\an8}}Cast off.").passages[0].anchor
    assert (anchor.start_sec, anchor.end_sec) == (3723.5, 3725)


def test_a_spoken_number_is_not_a_cue_number():
    cues = f"1\n{clock(0)} --> {clock(2)}\nThe year was\n1911\n\n2\n{clock(2)} --> {clock(3)}\n42\n\n"
    assert text_of(read("a.srt", f"{cues}{clock(3)} --> {clock(4)}\nsailors\n4\n{clock(4)} --> {clock(5)}\nleft.")) == (
        "The year was 1911 42 sailors left."
    )


def test_rolling_captions_lose_their_repeats():
    shown = ["we left", "we left the quay", "we left the quay\nat dawn", "at dawn\n ", "at dawn\nin fog"]
    cues = "".join(f"{clock(at, '.')} --> {clock(at + 1, '.')}\n{text}\n\n" for at, text in enumerate(shown))
    assert text_of(read("a.vtt", f"WEBVTT\n\n{cues}")) == "we left the quay at dawn in fog"


def test_words_that_are_really_said_twice_stay():
    assert (
        text_of(read("a.srt", f"{clock(0)} --> {clock(1)}\nAhoy!\n\n{clock(3)} --> {clock(4)}\nAhoy!")) == "Ahoy! Ahoy!"
    )


@given(
    st.lists(st.tuples(st.integers(0, 100), st.integers(1, 20), st.sampled_from(["", "."])), min_size=1, max_size=60),
    st.booleans(),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_every_cue_is_found_once_in_a_short_window_that_covers_it(steps, is_webvtt, ending):
    cues, now = [], 0
    for number, (gap, length, stop) in enumerate(steps):
        cues.append((now + gap, now + gap + length, f"word{number}x{stop}"))
        now += gap + length
    body = "".join(f"{n}\n{clock(start)} --> {clock(end)}\n{text}\n\n" for n, (start, end, text) in enumerate(cues, 1))
    reading = read("captions", ("WEBVTT\n\n" * is_webvtt + body).replace("\n", ending))
    assert text_of(reading).split() == [text for _, _, text in cues]
    for start, end, text in cues:
        (anchor,) = [passage.anchor for passage in reading.passages if text in passage.text]
        assert anchor.start_sec <= start < end <= anchor.end_sec <= anchor.start_sec + 60


def test_speech_without_punctuation_comes_in_half_minutes():
    body = "".join(f"{clock(at)} --> {clock(at + 3)}\nand then part {at} came\n\n" for at in range(0, 300, 3))
    assert [passage.anchor.start_sec for passage in read("a.srt", body).passages] == list(range(0, 300, 30))
