import pytest

from cocite_runtime.cores import default_workers
from cocite_runtime.lull import Lull


class Clock:
    now = 0

    def __call__(self):
        return self.now


def test_work_waits_for_a_lull_in_the_writes_but_not_for_ever():
    lull = Lull(clock := Clock())
    may_work = []
    for clock.now in [*range(62), 100]:
        with lull.disturbed():
            pass
        may_work.append(lull.has_come())
    assert may_work == [False] * 60 + [True, True, False]
    clock.now = 110
    assert lull.has_come()


def test_a_long_write_is_no_lull_unless_someone_waits_for_the_work():
    lull = Lull(clock := Clock())
    with lull.disturbed():
        clock.now = 30
        assert not lull.has_come()
        lull.declare()
        assert lull.has_come()


@pytest.mark.parametrize(("quota", "workers"), [("max", 8), ("250000", 3), ("50000", 1), ("6400000", 8), (None, 8)])
def test_a_containers_cpu_limit_bounds_the_workers(tmp_path, monkeypatch, quota, workers):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    if quota:
        (tmp_path / "cpu.max").write_text(f"{quota} 100000\n")
    assert default_workers(tmp_path / "cpu.max") == workers
