import json
import logging

import pytest

from cocite_runtime import errors, logs


@pytest.fixture
def logged(capsys, monkeypatch):
    """Logs an exception as a server would, and gives the line."""

    def log(error):
        with monkeypatch.context() as patch:
            patch.setattr(logging.root, "handlers", [])
            logs.configure(logging.getLevelName(logging.root.level))
            logging.getLogger("cocite_test").error("indexing failed: %s", error, exc_info=error)
        return json.loads(capsys.readouterr().err)

    return log


def test_a_bug_is_logged_with_its_place_and_without_the_text_that_it_met(logged):
    def weigh(sentence):
        try:
            return float(sentence)
        except ValueError as error:
            raise KeyError(sentence) from error

    sentence = "The patient is Odile Varenne."
    with pytest.raises(KeyError) as caught:
        weigh(sentence)
    entry = logged(caught.value)
    assert "Odile" not in json.dumps(entry)
    assert entry["message"] == "indexing failed: KeyError"
    assert "Caused by ValueError" in entry["exception"]
    assert "return float(sentence)" in entry["exception"]


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (errors.Unavailable("the database is down"), "Unavailable: the database is down"),
        (OSError(28, "No space left on device", "diary.txt"), "OSError: No space left on device"),
    ],
)
def test_an_outage_is_logged_with_its_cause(logged, error, cause):
    assert logged(error)["message"] == f"indexing failed: {cause}"
