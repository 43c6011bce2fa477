import pytest

from cocite.v1.knowledge_pb2 import ListFactsRequest
from cocite_runtime.background import Loop
from cocite_runtime.errors import InvalidArgument, LimitExceeded, Unavailable
from cocite_runtime.paging import Page
from cocite_runtime.settings import Limits


def test_a_token_continues_its_own_query_and_no_other():
    rows, token = Page.of(ListFactsRequest(subject="Irene", page_size=2), Limits()).cut(["a", "b", "c"], str)
    assert rows == ["a", "b"]
    assert Page.of(ListFactsRequest(subject="Irene", page_token=token), Limits()).after == "b"
    with pytest.raises(InvalidArgument, match="another query"):
        Page.of(ListFactsRequest(subject="Mette", page_token=token), Limits())


@pytest.mark.parametrize("token", ["?", "é", "bm90IGpzb24="])
def test_a_made_up_token_is_refused(token):
    with pytest.raises(InvalidArgument, match=r"^page_token"):
        Page.of(ListFactsRequest(page_token=token), Limits())


def test_a_page_past_the_limit_names_the_setting():
    with pytest.raises(LimitExceeded, match="COCITE_MAX_PAGE_SIZE"):
        Page.of(ListFactsRequest(page_size=1001), Limits())


def test_a_loop_sleeps_until_it_is_needed_and_then_does_everything():
    work = list(range(50))
    loop = Loop("work", lambda: bool(work) and work.pop() >= 0)
    assert len(work) == 50
    assert loop.settle(lambda: len(work), 30) == 0
    loop.stop(30)


def test_settling_reports_a_loop_that_keeps_failing():
    loop = Loop("work", lambda: 1 / 0)
    with pytest.raises(Unavailable, match="work keeps failing with ZeroDivisionError"):
        for _ in range(1000):
            loop.settle(lambda: 1, 0.02)
    loop.stop(30)
