import pytest

from cocite_knowledge.extraction import ParserExtractor, Passage
from cocite_knowledge.model.vocabulary import EntityType, general_vocabulary
from cocite_models import local_models


@pytest.fixture(scope="session")
def extractor():
    return ParserExtractor(local_models().parser)


@pytest.fixture(scope="session")
def claims(extractor):
    """The claims of a document whose passages are the texts given."""

    def extract(*texts, aliases=None, vocabulary=None):
        offsets = [sum(len(text) + 1 for text in texts[:index]) for index in range(len(texts))]
        passages = [Passage(text, offset) for text, offset in zip(texts, offsets, strict=True)]
        return list(extractor.extract(passages, aliases or {}, vocabulary or general_vocabulary()))

    return extract


@pytest.fixture(scope="session")
def facts(claims):
    """The same, folded as the store folds them and written as "not Subject|RELATION|Object@time"."""

    def extract(*texts, aliases=None, vocabulary=None):
        written = set()
        for claim in claims(*texts, aliases=aliases, vocabulary=vocabulary):
            is_date = claim.object_type is EntityType.TIME
            folded = (vocabulary or general_vocabulary()).fold(claim.predicate, object_is_date=is_date)
            subject, target = (claim.object, claim.subject) if folded.inverted else (claim.subject, claim.object)
            time = f"@{claim.time}" if claim.time else ""
            written.add(f"{'not ' * claim.negated}{subject}|{folded.relation}|{target}{time}")
        return written

    return extract
