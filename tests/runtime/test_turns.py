import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from cocite_runtime import turns as module
from cocite_runtime.errors import Overloaded
from cocite_runtime.turns import Turns
from tests.support.processes import eventually


def order_of(turns, *arrivals):
    """Each arrival is a collection's letter and a number; "~" is background work. They come while the place is held."""
    served, refused = [], []

    def work(name):
        try:
            with turns.turn(name[0], is_background=name[0] == "~"):
                served.append(name)
        except Overloaded:
            refused.append(name)

    with ThreadPoolExecutor(len(arrivals)) as pool, turns.turn("a"):
        for count, name in enumerate(arrivals, start=1):
            pool.submit(work, name)
            eventually(lambda count=count: len(turns._waiting) + len(refused) == count)
    return " ".join(served), " ".join(refused)


def test_collections_take_turns():
    assert order_of(Turns(1), "a1", "a2", "a3", "b1", "b2", "c1") == ("a1 b1 c1 a2 b2 a3", "")


def test_a_full_queue_sheds_from_the_collection_that_fills_it():
    assert order_of(Turns(1, most_waiting=3), "a1", "a2", "a3", "a4", "b1") == ("a1 b1 a2", "a4 a3")


@pytest.mark.parametrize(("patience", "expected"), [(600, "a1 b1 ~1"), (0, "~1 a1 b1")])
def test_background_work_gives_way_but_not_for_ever(monkeypatch, patience, expected):
    monkeypatch.setattr(module, "_LONGEST_DEFERENCE_SECONDS", patience)
    assert order_of(Turns(1), "~1", "a1", "b1") == (expected, "")


@pytest.mark.parametrize(("reserved", "expected"), [(600, 2), (0, 4)])
def test_background_work_keeps_to_half_of_the_places_while_calls_come(monkeypatch, reserved, expected):
    monkeypatch.setattr(module, "_RESERVED_SECONDS", reserved)
    turns, running, done = Turns(4), [], threading.Event()

    def work():
        with turns.turn("", is_background=True):
            running.append(True)
            done.wait()

    with turns.turn("a"):
        pass
    with ThreadPoolExecutor(4) as pool:
        for _ in range(4):
            pool.submit(work)
        eventually(lambda: len(running) + len(turns._waiting) == 4)
        at_once = len(running)
        done.set()
    assert (at_once, len(running)) == (expected, 4)
