import pytest

from tests.support.synthesis import synthesis


@pytest.fixture(scope="module")
def stub(tmp_path_factory):
    with synthesis(tmp_path_factory.mktemp("synthesis")) as stub:
        yield stub
