"""An answer as the Markdown that a chat front end shows, and as the turn of history that it sends back."""

import re
from urllib.parse import quote

from cocite.v1 import gateway_pb2, synthesis_pb2

# What could open a tag, an image, a link, code, emphasis or a formula. Each is known by what comes before it, so that a
# text can be escaped as it grows.
_MARKUP = re.compile(r"[\\`*<~$]|(?<![^\W_])_|(?<=\])[(:]")
_ESCAPED = re.compile(r"\\(.)")
_VALUES_HEADING, _SOURCES_HEADING = "\n\n**In short**\n\n", "\n\n**Sources**\n\n"
_QUOTE_CHARACTERS = 300


def as_text(text: str) -> str:
    """A document's markup must not act in the front end's page."""
    return _MARKUP.sub(r"\\\g<0>", text)


def appendix(response: gateway_pb2.AskResponse) -> str:
    """What follows the answer's text. Only text comes back as history, so the values are there for `turn_from`."""
    remarks = [*response.notes, *(f"Without the {each.missing}: {each.reason}" for each in response.degraded)]
    sections = {_VALUES_HEADING: map(_line, response.values), _SOURCES_HEADING: map(_source, response.citations)}
    lists = {heading: "\n".join(f"- {line}" for line in lines) for heading, lines in sections.items()}
    return "".join(f"\n\n{_line(remark)}" for remark in remarks) + "".join(
        h + body for h, body in lists.items() if body
    )


def turn_from(question: str, reply: str) -> synthesis_pb2.Turn:
    answer, _, listed = reply.partition(_SOURCES_HEADING)[0].partition(_VALUES_HEADING)
    values = [_ESCAPED.sub(r"\1", line.removeprefix("- ")) for line in listed.splitlines()]
    return synthesis_pb2.Turn(question=question, answer=_ESCAPED.sub(r"\1", answer), values=values)


def _source(citation: synthesis_pb2.Citation) -> str:
    said = citation.quote[:_QUOTE_CHARACTERS] + "…" * (len(citation.quote) > _QUOTE_CHARACTERS)
    line = _line(f"[{citation.label}] {citation.title or citation.document_id} {citation.anchor_text} “{said}”")
    is_web = citation.url.startswith(("http://", "https://"))
    return f"{line} <{quote(citation.url, safe='%/:?#&=+@,;')}>" if is_web else line


def _line(text: str) -> str:
    return as_text(" ".join(text.split()))
