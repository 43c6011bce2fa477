import os
import threading
from contextlib import closing
from pathlib import Path

import pytest

from cocite_runtime.cores import default_workers
from cocite_runtime.debounce import Debounce
from cocite_runtime.subprocesses import ProcessPool


class Clock:
    now = 0

    def __call__(self):
        return self.now


def test_work_waits_for_a_pause_in_the_writes_but_not_for_ever():
    debounce = Debounce(clock := Clock())
    may_work = []
    for clock.now in [*range(62), 100]:
        with debounce.writing():
            pass
        may_work.append(debounce.is_due())
    assert may_work == [False] * 60 + [True, True, False]
    clock.now = 110
    assert debounce.is_due()


def test_a_long_write_is_no_pause_unless_someone_waits_for_the_work():
    debounce = Debounce(clock := Clock())
    with debounce.writing():
        clock.now = 30
        assert not debounce.is_due()
        debounce.flush()
        assert debounce.is_due()


@pytest.mark.parametrize(("quota", "workers"), [("max", 8), ("250000", 3), ("50000", 1), ("6400000", 8), (None, 8)])
def test_a_containers_cpu_limit_bounds_the_workers(tmp_path, monkeypatch, quota, workers):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    if quota:
        (tmp_path / "cpu.max").write_text(f"{quota} 100000\n")
    assert default_workers(tmp_path / "cpu.max") == workers


def standing(_):
    return [(os.nice(0), os.getsid(0))]


def test_a_child_stands_behind_its_parent_in_the_same_session():
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    with closing(ProcessPool(standing, environment, threading.Event(), 60, niceness=3)) as pool:
        assert list(pool.run(None)) == [(min(19, os.nice(0) + 3), os.getsid(0))]
