import pytest

from cocite_runtime import calls, precedence


class Clock:
    now = 0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.mark.parametrize(
    ("caller", "is_question", "work", "rest"),
    [("small", True, 0.01, 0.03), ("small", True, 5, 0.2), ("large", True, 5, 0), ("small", False, 5, 0)],
    ids=["in proportion", "until questions pause", "not for its own collection", "not for an upload"],
)
def test_bulk_work_rests_for_anothers_question(monkeypatch, caller, is_question, work, rest):
    monkeypatch.setattr(precedence, "time", clock := Clock())
    monkeypatch.setattr(precedence, "_latest", ("", -1))
    with precedence.giving_way("large"):
        clock.sleep(work)
        with calls.serving(calls.Call("id", float("inf"), lambda: True, print, caller, is_question)):
            calls.checkpoint()
    assert clock.now == pytest.approx(work + rest)
