"""An example of each call, for the OpenAPI description. They tell one story, so that they can be tried in turn."""

from typing import Any

_QUESTION = "Who founded Tarn Works?"
_STATEMENT = "Irene Rask founded Tarn Works in 1987."
_ID = "0123456789abcdef"

# For the parameters that are required, by name.
_PARAMETERS: dict[str, object] = {
    **dict.fromkeys(("document_id", "source_id", "old_document_id", "new_document_id"), "history.txt"),
    **dict.fromkeys(("fact_id", "conflict_id", "dispute_id"), _ID),
    **dict.fromkeys(("query", "topic", "words"), "Tarn Works"),
    "questions": [_QUESTION],
    "offset": 0,
    "page": 1,
    "kind": "claims",
    "model": "default",
    "name": "Tarn",
    "other": "Tarn Works",
}
_BODIES: dict[str, object] = {
    **{path: {"question": _QUESTION} for path in ("/chat", "/chat/formatted", "/chat/stream")},
    "/corroborate": {"statement": _STATEMENT},
    "/corroborate/draft": {"draft": f"{_STATEMENT} It makes bricks."},
    "/disputes/{dispute_id}/decision": {"keep_value": "1987", "reasoning": "The register says so."},
    "/grid/file": {"rows": [{"document_id": "history.txt", "cells": [{"question": _QUESTION, "value": "Irene Rask"}]}]},
    "/documents/{document_id}": _STATEMENT,
    "/retries": {"ids": ["history.txt"]},
    "/reverts": {"ids": ["history.txt"]},
    "/imports/{kind}": "source,subject,predicate,object\nregister,Irene Rask,founded,Tarn Works\n",
    "/sources/{source_id}": {"trust": 0.96, "date": "2021-06-30"},
    "/conflicts/{conflict_id}/decision": {"keep_fact_id": _ID, "reasoning": "The register says so."},
    "/names": {"name": "Tarn", "other": "Tarn Works", "joined": True},
    "/quota": {"max_documents": 10_000},
    "/v1/chat/completions": {"model": "default", "messages": [{"role": "user", "content": _QUESTION}]},
}


def with_examples(description: dict[str, Any]) -> dict[str, Any]:
    for path, operations in description["paths"].items():
        for operation in operations.values():
            for parameter in operation.get("parameters", ()):
                if parameter["required"] and parameter["name"] in _PARAMETERS:
                    parameter["example"] = _PARAMETERS[parameter["name"]]
            if path in _BODIES:
                for content in operation.get("requestBody", {}).get("content", {}).values():
                    content["example"] = _BODIES[path]
    return description
