"""Whisper's word error rate, and its processor time for a second of speech.

python -m benchmarks.transcribing FOLDER [SIZE...]

The folder is laid out as LJ Speech is: NAME.wav, and a metadata.csv with lines of NAME|transcript.
"""

import re
import sys
import time
import wave
from pathlib import Path

from cocite_gateway.readers.dispatch import read_document
from cocite_gateway.readers.model import ReadingOptions
from cocite_models.speech import fetch


def words(text: str) -> list[str]:
    """Case and punctuation do not count. A number that is spelled otherwise does."""
    return re.findall(r"[\w']+", text.lower())


def errors(heard: list[str], said: list[str]) -> int:
    """The fewest words to insert, delete or replace."""
    row = list(range(len(said) + 1))
    for number, word in enumerate(heard, 1):
        above, row = row, [number]
        for at, other in enumerate(said):
            row.append(min(above[at + 1] + 1, row[at] + 1, above[at] + (word != other)))
    return row[-1]


def main() -> None:
    folder = Path(sys.argv[1])
    lines = (line.split("|") for line in (folder / "metadata.csv").read_text(encoding="utf-8").splitlines())
    clips = {folder / f"{name}.wav": words(text) for name, text, *_ in lines}
    count, seconds = sum(map(len, clips.values())), 0.0
    for path in clips:
        with wave.open(str(path)) as sound:
            seconds += sound.getnframes() / sound.getframerate()
    for size in sys.argv[2:] or [ReadingOptions().speech_model]:
        fetch(size)
        started, wrong = time.process_time(), 0
        for path, said in clips.items():
            reading = read_document(path.name, path.read_bytes(), ReadingOptions(speech_model=size))
            wrong += errors(words(" ".join(passage.text for passage in reading.passages)), said)
        cost = (time.process_time() - started) / seconds
        print(f"{size}: {wrong} errors in {count} words, {wrong / count:.1%}; {cost:.2f} s for a second", flush=True)


if __name__ == "__main__":
    main()
