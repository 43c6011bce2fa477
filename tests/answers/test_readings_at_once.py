"""What reading passages may cost a server that has other calls to take."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack

from cocite_models import local_models
from cocite_runtime.cores import default_workers
from cocite_synthesis.answering.finding import Finder, Search
from cocite_synthesis.checking.particulars import missing_names
from cocite_synthesis.model.inquiry import Inquiry
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Source


def test_questions_beyond_one_for_each_core_wait_their_turn_and_are_then_answered():
    places, began, may_end = max(default_workers(), 2), threading.Semaphore(0), threading.Event()

    def held_search(_question):
        began.release()
        may_end.wait()
        return []

    finder = Finder(local_models(), 0.0)
    inquiry = Inquiry("Where did the founder of Orla Works study?")
    sources = [Source("C1", Chunk("notes", "The founder of Orla Works studied in Bergen.", language="en"))]
    with ThreadPoolExecutor(places + 1) as pool:
        asked = [pool.submit(finder.find, inquiry, sources, Search(held_search, list, list)) for _ in range(places + 1)]
        running = [began.acquire(timeout=30) for _ in range(places)] + [began.acquire(timeout=0.5)]
        may_end.set()

    assert running == [True] * places + [False]
    assert {each.result().candidates[0].value for each in asked} == {"Bergen"}


def test_a_graph_answers_search_for_witnesses_waits_its_turn_too():
    finder = Finder(local_models(), 0.0)
    with ThreadPoolExecutor(1) as pool, ExitStack() as readings:
        for _ in range(max(default_workers(), 2)):
            readings.enter_context(finder._turn())
        search = pool.submit(finder.beside, Inquiry("Who founded Orla Works?"), [], [], [])
        assert wait([search], timeout=0.5).not_done
    assert not search.result().candidates


def test_a_name_that_is_given_in_full_needs_no_model():
    asked = []

    assert missing_names("Who bought Orla Works?", "Tarn bought Orla Works.", asked.append) == ()
    assert asked == []
