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


def test_work_that_has_caught_up_with_steady_writes_takes_them_in_batches():
    debounce = Debounce(clock := Clock())
    waiting, batches = [], []

    def step():
        batches.append(len(waiting))
        waiting.clear()
        return batches[-1] > 0

    for quarter in range(4 * 66 + 1):
        clock.now = quarter / 4
        with debounce.writing():
            waiting.append(quarter)
        while debounce.run(step):
            pass
    assert list(filter(None, batches)) == [241, 8, 8, 8]

    with debounce.writing():
        debounce.flush()
        assert not debounce.run(step)
        waiting.append("awaited")
        assert debounce.run(step)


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


def own_pid(_):
    return [os.getpid()]


def test_a_child_stands_behind_its_parent_once_told_to_give_way():
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    with closing(ProcessPool(own_pid, environment, threading.Event(), 60)) as pool:
        seen = []
        for pid in pool.run(None):
            seen.append(os.getpriority(os.PRIO_PROCESS, pid))
            pool.give_way()
            seen += os.getpriority(os.PRIO_PROCESS, pid), os.getsid(pid)
    assert seen == [os.nice(0), min(19, os.nice(0) + 10), os.getsid(0)]
