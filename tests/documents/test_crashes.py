"""SIGKILL at each stage of a write. The killed process holds all four services, as embedded mode does."""

import multiprocessing
import os
import shutil
import signal
import subprocess
import sys

import pytest

import cocite_local
from cocite.v1.gateway_pb2 import DOCUMENT_STATE_READY
from cocite_gateway.ingestion import delivery
from cocite_gateway.ingestion.worker import Ingestion
from cocite_gateway.readers.sandbox import Sandbox
from cocite_gateway.store import documents
from cocite_gateway.store.queue import JobQueue

WRITES = {
    "add": lambda client: client.add_text("new", "Ida Brandt founded Tern Line. The ferry sails daily."),
    "replace": lambda client: client.add_text("old", "Olle Wick founded Tern Line. The shipyard closed."),
    "remove": lambda client: client.remove("old", "register"),
}

# What to die right after. Only the first of these comes before the write is durable.
STAGES = {
    "uncommitted": (documents.DocumentStore, "_put"),
    "stored": (documents.DocumentStore, "add"),
    "leased": (Ingestion, "_holding"),
    "read": (Sandbox, "read"),
    "in Synthesis": (delivery, "_both", lambda synthesis, _: synthesis()),
    "in KnowledgeTier": (delivery, "_both", lambda _, knowledge: knowledge()),
    "in both": (delivery, "_both"),
    "ready": (JobQueue, "complete"),
}
CASES = [
    (write, stage)
    for write in WRITES
    for stage in STAGES
    if write != "remove" or stage not in ("stored", "read", "ready")
]


def write_and_die(data, write, stage):
    owner, name, *instead = STAGES[stage]
    step = instead[0] if instead else getattr(owner, name)

    def die_after(*args, **kwargs):
        step(*args, **kwargs)
        os.kill(os.getpid(), signal.SIGKILL)

    setattr(owner, name, die_after)
    with cocite_local.open(data, lease_seconds=0.2) as client:
        WRITES[write](client)


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """A settled data folder."""
    data = tmp_path_factory.mktemp("start")
    with cocite_local.open(data) as client:
        client.add_text("old", "Tern Line acquired Skerry Yard. The ferry was late.")
        client.import_file(b"source,subject,predicate,object\nregister,Ida Brandt,founded,Tern Line\n")
    return data


@pytest.fixture(scope="module")
def undisturbed(start, tmp_path_factory, settled_state):
    states = {}
    for name, write in {"nothing": lambda _: None, **WRITES}.items():
        with cocite_local.open(shutil.copytree(start, tmp_path_factory.mktemp(name) / "data")) as client:
            write(client)
            states[name] = settled_state(client)
    assert all(states[name] != states["nothing"] for name in WRITES)
    return states


@pytest.fixture(scope="module")
def processes():
    """Forks from a process that has already imported the services, so each victim starts at once."""
    context = multiprocessing.get_context("forkserver")
    services = [f"cocite_{name}.app" for name in ("resolver", "knowledge", "synthesis", "gateway")]
    context.set_forkserver_preload(["pytest", "cocite_local", *services])
    return context


@pytest.mark.parametrize(("write", "stage"), CASES)
def test_a_killed_write_is_whole_or_absent_after_a_restart(
    write, stage, start, undisturbed, processes, tmp_path, settled_state
):
    data = shutil.copytree(start, tmp_path / "data")
    victim = processes.Process(target=write_and_die, args=(data, write, stage))
    victim.start()
    victim.join()
    assert victim.exitcode == -signal.SIGKILL
    with cocite_local.open(data) as client:
        assert settled_state(client) == undisturbed["nothing" if stage == "uncommitted" else write]


def test_two_adds_on_one_new_folder_at_once_both_succeed(tmp_path):
    (files := tmp_path / "files").mkdir()
    for number in range(12):
        (files / f"{number}.txt").write_text(f"Die Fähre {number} fährt heute nicht, weil der Wind zu stark ist.")
    command = [sys.executable, "-m", "cocite_cli", "--data", tmp_path / "data", "add", files]
    adds = [subprocess.Popen(command, stderr=subprocess.PIPE, text=True) for _ in range(2)]
    complaints = [add.communicate()[1] for add in adds]
    assert [add.returncode for add in adds] == [0, 0], complaints
    with cocite_local.open(tmp_path / "data") as client:
        assert [each.state for each in client.documents()] == [DOCUMENT_STATE_READY] * 12
        assert len(client.search("Fähre", k=100).chunks) == 12
