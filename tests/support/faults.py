"""Killing and freezing a cluster's replicas and its database, in a seeded order. Faults overlap, as real ones may."""

import itertools
import os
import random
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.support.processes import eventually

DATABASE = "database"
# One freeze in this many outlasts the leases and the callers' pings, so that the replica thaws to find its work taken.
_LONG_FREEZES_ONE_IN = 20
_LONG_FREEZE_SECONDS = 35


class Fault(NamedTuple):
    target: str
    is_kill: bool
    replica: int
    seconds: float


def schedule(targets, seed):
    """In rounds, each of which kills and freezes every target once."""
    chance = random.Random(seed)
    kinds = list(itertools.product(sorted(targets), (True, False)))
    while True:
        for target, is_kill in chance.sample(kinds, len(kinds)):
            is_long = target != DATABASE and chance.randrange(_LONG_FREEZES_ONE_IN) == 0
            yield Fault(
                target, is_kill, chance.randrange(2), _LONG_FREEZE_SECONDS if is_long else chance.uniform(0.5, 3)
            )


@contextmanager
def striking(cluster):
    """Gives a function that carries out a fault. On leaving, everything is ready again."""
    frozen, done = set(), threading.Event()

    def freeze(process, seconds):
        with _frozen(process.popen.pid):
            done.wait(seconds)
        frozen.remove(process)

    def strike(fault):
        if fault.target == DATABASE:
            _strike_the_database(fault)
            return
        # A fault counts only if it meets a replica at work.
        replicas = cluster.replicas[fault.target][:: 1 - 2 * fault.replica]
        process = eventually(lambda: next((each for each in replicas if each not in frozen and each.is_ready()), None))
        if fault.is_kill:
            process.send(signal.SIGKILL)
        else:
            frozen.add(process)
            tasks.append(pool.submit(freeze, process, fault.seconds))
        for task in tasks:
            if task.done():
                task.result()

    def restart_the_dead():
        while not done.wait(0.1):
            for process in cluster.processes:
                if (status := process.popen.poll()) is not None:
                    last_words = process.log.read_text()[-2000:]
                    # One that starts while the database is away gives up, for the kubelet to try again.
                    assert status == -signal.SIGKILL or "database failed" in last_words, f"{status}: {last_words}"
                    process.start()

    def wait_for(process):
        try:
            eventually(lambda: tasks[0].done() or process in frozen or process.is_ready())
        except AssertionError as failure:
            failure.add_note(f"{process.log.stem} is not ready: {process.log.read_text()[-2000:]}")
            raise

    with ThreadPoolExecutor(len(cluster.processes) + 1) as pool:
        tasks = [pool.submit(restart_the_dead)]
        try:
            yield strike
            for process in cluster.processes:
                wait_for(process)
        finally:
            done.set()
    for task in tasks:
        task.result()


def _strike_the_database(fault):
    control = Path(os.environ["COCITE_TEST_PG_CTL"])
    if fault.is_kill:
        subprocess.run([control, "stop", "--mode", "immediate"], check=True)  # It must recover, as from a crash.
        time.sleep(fault.seconds)
        subprocess.run([control, "start"], check=True)
    else:
        with _frozen(int((control.parent / "postgres/data/postmaster.pid").read_text().split()[0])):
            time.sleep(fault.seconds)


@contextmanager
def _frozen(pid):
    """With its children, as a paused container is."""
    (parent := psutil.Process(pid)).suspend()
    family = [parent, *parent.children(recursive=True)]
    try:
        _send(family, signal.SIGSTOP)
        yield
    finally:
        _send(family, signal.SIGCONT)


def _send(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)
