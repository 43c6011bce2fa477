import gc

from cocite_runtime.garbage import collector_paused


def test_a_pause_that_begins_as_another_ends_leaves_the_collector_on(monkeypatch):
    is_enabled = gc.isenabled
    other = collector_paused()
    other.__enter__()

    def read_just_before_the_other_ends():
        answer = is_enabled()
        other.__exit__(None, None, None)
        return answer

    with monkeypatch.context() as patch:
        patch.setattr(gc, "isenabled", read_just_before_the_other_ends)
        with collector_paused():
            pass
    assert gc.isenabled()
