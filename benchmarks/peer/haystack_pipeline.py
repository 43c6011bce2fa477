"""Haystack's extractive pipeline, on cocite's embedder, reranker and reader. It runs in an environment of its own.

It indexes the folder that it is given, prints the CPU seconds that took, and then answers each line of its input.
After the folder may come the three models' ONNX graphs, which it then runs in place of PyTorch's.
"""

import json
import sys
import time
from pathlib import Path

import eight_bits
from haystack import Pipeline
from haystack.components.converters import MultiFileConverter
from haystack.components.joiners import DocumentJoiner
from haystack.components.preprocessors import DocumentSplitter
from haystack.components.retrievers.in_memory import InMemoryBM25Retriever, InMemoryEmbeddingRetriever
from haystack.components.writers import DocumentWriter
from haystack.document_stores.in_memory import InMemoryDocumentStore
from haystack_integrations.components.embedders.sentence_transformers import (
    SentenceTransformersDocumentEmbedder,
    SentenceTransformersTextEmbedder,
)
from haystack_integrations.components.rankers.sentence_transformers import SentenceTransformersSimilarityRanker
from haystack_integrations.components.readers.transformers import TransformersExtractiveReader

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
READER = "deepset/roberta-base-squad2"
# Half of Haystack's default, which would make its answers dearer and flatter ours.
PASSAGES_READ = 5


def pipeline(*connections: tuple[str, str], **components: object) -> Pipeline:
    made = Pipeline()
    for name, component in components.items():
        made.add_component(name, component)
    for sender, receiver in connections:
        made.connect(sender, receiver)
    made.warm_up()
    return made


def indexing(store: InMemoryDocumentStore) -> Pipeline:
    return pipeline(
        ("converter.documents", "splitter"),
        ("splitter", "embedder"),
        ("embedder", "writer"),
        converter=MultiFileConverter(),
        splitter=DocumentSplitter(),
        embedder=SentenceTransformersDocumentEmbedder(model=EMBEDDER, progress_bar=False),
        writer=DocumentWriter(store),
    )


def answering(store: InMemoryDocumentStore) -> Pipeline:
    return pipeline(
        ("embedder", "by_meaning"),
        ("by_meaning", "joiner"),
        ("by_words", "joiner"),
        ("joiner", "ranker"),
        ("ranker", "reader"),
        embedder=SentenceTransformersTextEmbedder(model=EMBEDDER, progress_bar=False),
        by_meaning=InMemoryEmbeddingRetriever(store),
        by_words=InMemoryBM25Retriever(store),
        joiner=DocumentJoiner(),
        ranker=SentenceTransformersSimilarityRanker(model=RERANKER, top_k=PASSAGES_READ),
        reader=TransformersExtractiveReader(model=READER, top_k=1),
    )


def main() -> None:
    store = InMemoryDocumentStore()
    index, ask = indexing(store), answering(store)
    if graphs := sys.argv[2:]:
        for each in (index, ask):
            eight_bits.swap(each.get_component("embedder").embedding_backend.model, "embedder", graphs[0])
        eight_bits.swap(ask.get_component("ranker")._cross_encoder, "reranker", graphs[1])
        eight_bits.swap(ask.get_component("reader").model, "reader", graphs[2])
    started = time.process_time()
    index.run({"sources": sorted(path for path in Path(sys.argv[1]).rglob("*") if path.is_file())})
    print(time.process_time() - started, flush=True)
    for line in sys.stdin:
        question = json.loads(line)
        answers = ask.run({"text": question, "query": question})["reader"]["answers"]
        # Its best span, even where it would rather abstain: only answerable questions are scored.
        best = next((answer for answer in answers if answer.data), None)
        found = [best.data, best.document.content, best.document_offset.start] if best else ["", "", 0]
        print(json.dumps(found), flush=True)


if __name__ == "__main__":
    main()
