"""What a SQLite data folder holds, byte by byte, while its services still run."""

import os
import re
import sqlite3
import stat
import subprocess
import threading
from contextlib import closing

import pytest

import cocite_local


@pytest.fixture
def client(tmp_path):
    with cocite_local.open(tmp_path, search_vectors=False, rerank_depth=0) as opened:
        yield opened


def found_in(folder, pattern):
    """Read by another process, as closing a database's file here would drop the services' locks on it."""
    content = subprocess.run(["cat", *folder.iterdir()], capture_output=True, check=True).stdout
    return {match.decode().lower() for match in re.findall(pattern.encode(), content, re.IGNORECASE)}


def test_no_version_of_a_removed_document_is_in_any_file(client, tmp_path):
    for name, text in (("note", "Qzfirstqz left."), ("note", "Qzsecondqz came."), ("other", "Qzkeptqz stays.")):
        client.add_text(name, text)

    client.remove("note", wait=False)

    assert found_in(tmp_path, "qz[a-z]+qz") == {"qzkeptqz"}


def test_what_was_learned_from_a_removed_document_goes_with_it(client, tmp_path):
    client.add_text("secret", "The Zorvane Quillet Trust (ZQT) acquired Orla Works. Orla Works snorkelised Tarn Bay.")
    client.add_text("public", "ZQT is based in Lisbon.")
    words = "zorvane|quillet|snorkelis"
    assert len(found_in(tmp_path, words)) == 3

    client.remove("secret", wait=False)

    assert found_in(tmp_path, words) == set()


def test_a_dropped_collection_is_in_no_file_although_a_reader_was_slow(client, tmp_path):
    client.add_text("qzfileqz", "Qzpersonqz founded Lyric Bio.", metadata={"title": "qztitleqz"})
    client.add_triplets([{"subject": "qzkettleqz", "predicate": "price", "object": "$35", "source": "qzshopqz"}])
    client.put_aliases({"Lyric Bio": "qzaliasqz"})
    assert len(found_in(tmp_path, "qz[a-z]+qz")) >= 6

    with closing(sqlite3.connect(tmp_path / "knowledge.db", check_same_thread=False)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM knowledge_collections").fetchall()
        (slow := threading.Timer(0.5, reader.rollback)).start()
        client.delete_collection("default")
        left = found_in(tmp_path, "qz[a-z]+qz")
        slow.join()

    assert left == set()


def test_the_files_are_private_in_a_folder_that_is_not(tmp_path):
    tmp_path.chmod(0o755)
    (tmp_path / "gateway.db").touch()
    (tmp_path / "gateway.db").chmod(0o644)
    umask = os.umask(0o022)
    try:
        with cocite_local.open(tmp_path) as client:
            client.put_aliases({"Lyric Bio": "Lyric"})
            modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()}
    finally:
        os.umask(umask)
    assert {"gateway.db", "knowledge.db-wal", "synthesis.db-shm"} <= modes.keys()
    assert set(modes.values()) == {0o600}
