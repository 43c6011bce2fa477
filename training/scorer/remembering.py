"""Keeping the models' outputs on disk, so that a feature can be changed and fitted again at little cost."""

import hashlib
import io
import sqlite3
import threading
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding

from cocite_models.network import Network
from cocite_runtime import calls

_LARGEST = 1024  # Numbers in one output. An embedder's are far more, and the collections keep those.


def remember_outputs(path: Path) -> None:
    """From now on, in this process. A model's folder is named after its revision, and may hold two graphs."""
    database = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=60)
    database.executescript(
        "pragma journal_mode = wal; pragma synchronous = off;"
        "create table if not exists outputs (input blob primary key, output blob) without rowid"
    )
    lock, run = threading.Lock(), Network._run_one

    def remembered(network: Network, call: calls.Call | None, encoding: Encoding) -> NDArray[np.float32]:
        key = hashlib.sha256(f"{network.folder.name}/{network.graph.name} {encoding.ids}".encode()).digest()
        with lock:
            row = database.execute("select output from outputs where input = ?", [key]).fetchone()
        if row:
            return np.asarray(np.load(io.BytesIO(row[0])))
        output = run(network, call, encoding)
        if output.size <= _LARGEST:
            np.save(saved := io.BytesIO(), output)
            with lock:
                database.execute("insert or ignore into outputs values (?, ?)", [key, saved.getvalue()])
        return output

    Network._run_one = remembered  # type: ignore[method-assign,assignment]
