"""An answer and what it cites, as readable text."""

import textwrap

from cocite_synthesis.model.anchors import anchor_text, link
from cocite_synthesis.model.answers import Answer, Citation
from cocite_synthesis.model.sources import Source, Sources

_SNIPPET_CHARACTERS = 300


def format_answer(answer: Answer, sources: Sources) -> str:
    """The answer, the cited summaries, the cited chunks, any remarks, and last the model and the counts."""
    cited = {citation.label for citation in answer.citations}
    summaries = [_summary(source) for source in sources.summaries if source.label in cited]
    passages = [_passage(citation) for citation in answer.citations if not citation.label.startswith("S")]
    remarks = [*answer.notes, *(f"Without the {missing}: {reason}" for missing, reason in answer.degraded.items())]
    results = sources.results
    counts = f"Results: {results.total} (summaries: {len(results.summaries)}, chunks: {len(results.chunks)})"
    sections = [
        [answer.text],
        summaries and ["Documents", *summaries],
        passages and ["Passages", *passages],
        remarks,
        [f"Model: {answer.model}", counts],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _summary(source: Source) -> str:
    metadata = source.chunk.metadata
    details = {
        "Speaker": metadata.speaker,
        "Author": metadata.author,
        "Organization": metadata.organization,
        "Date": metadata.date,
        "Type": metadata.document_type,
        "Tags": ", ".join(metadata.tags),
        "URL": metadata.url,
    }
    heading = f"[{source.label}] {metadata.title or source.chunk.document_id}"
    return _entry(heading, *(f"{name}: {value}" for name, value in details.items() if value))


def _passage(citation: Citation) -> str:
    heading = f"[{citation.label}]{anchor_text(citation.anchor)} {citation.title or citation.document_id}"
    quote = " ".join(citation.quote.split())
    # Text in a script without spaces is one long word, which `shorten` would leave out whole.
    snippet = textwrap.shorten(quote, _SNIPPET_CHARACTERS, placeholder="…").removeprefix("…")
    return _entry(heading, f"“{snippet or quote[:_SNIPPET_CHARACTERS] + '…'}”", link(citation.url, citation.anchor))


def _entry(*lines: str) -> str:
    """Each value on one line, so that a title cannot pose as another entry."""
    return "\n    ".join(" ".join(line.split()) for line in lines if line)
