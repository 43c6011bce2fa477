"""The wheel as the README installs it: without the constraints, and so with whatever is newest."""

import io
import json
import subprocess
import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from benchmarks.formats import FORMATS
from tests.support.files import compound_file, zipped

SAID = "Herons nest beside the lake in spring. They leave again before winter comes."


def picture():
    page, file = Image.new("L", (1200, 200), "white"), io.BytesIO()
    ImageDraw.Draw(page).text((40, 60), SAID[:38], font=ImageFont.load_default(44), fill="black")
    page.save(file, "PNG")
    return file.getvalue()


def test_a_file_of_every_format_is_read_and_a_missing_extra_is_named(tmp_path):
    uv = (Path(sys.executable).with_name("uv"), "--quiet")
    subprocess.run([*uv, "build", "--wheel", "--out-dir", tmp_path, Path(__file__).parents[2]], check=True)
    subprocess.run([*uv, "venv", "--python", sys.executable, tmp_path / "env"], check=True)
    wheel = next(tmp_path.glob("*.whl"))
    subprocess.run([*uv, "pip", "install", "--upgrade", "--python", tmp_path / "env", wheel], check=True)

    def cocite(*words):
        command = [tmp_path / "env/bin/cocite", "--data", "data", "--json", *words]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        return [json.loads(line) for line in done.stdout.splitlines()], done.stderr

    outlook = {"__properties_version1.0": bytes(32), "__substg1.0_1000001F": SAID.encode("utf-16-le")}
    files = {name: make([SAID]) for name, make in FORMATS.items()} | {
        "styled.html": f"<html><style>.x {{display: none}}</style><p class=x>No.<p>{SAID}".encode(),
        "talk.vtt": f"WEBVTT\n\n00:01.000 --> 00:04.000\n{SAID}\n".encode(),
        "letter.msg": compound_file(outlook),
        "scan.png": picture(),
        "pack.zip": zipped({"a.txt": SAID}),
    }
    (tmp_path / "in").mkdir()
    for name, content in (files | {"talk.mp3": b"ID3\x04\0" + bytes(50)}).items():
        (tmp_path / "in" / name).write_bytes(content)

    documents, complaints = cocite("add", "in")
    assert [each["id"] for each in documents if each["error"]] == ["talk.mp3"], complaints
    assert 'pip install ".[speech]"' in complaints
    (found,), _ = cocite("search", "Herons nest", "--k", "100")
    with_the_word = {
        each["document_id"] for each in found["chunks"] if "nest" in each["text"] or "Herons" in each["text"]
    }
    assert len(with_the_word) == len(files)
    assert 'pip install ".[buckets]"' in cocite("sync", "s3://yard")[1]
