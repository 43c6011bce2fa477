import sqlalchemy as sa

from cocite_synthesis.model.matters import DisputeKind, Matter, Statement
from cocite_synthesis.search.tables import findings
from tests.support.retrieval import document


def rows_kept(database):
    with database.read() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(findings))


def test_findings_go_with_either_of_their_documents_even_if_it_goes_while_they_are_made(database, by_words):
    by_words.put("c", [document("a", "It is 4 m."), document("b", "It is 5 m.", date="2020")])
    holdings = by_words.holdings("c")
    said = [Statement(value, holdings.chunks(name)[0]) for name, value in (("a", "4 m"), ("b", "5 m"))]
    holdings.keep("step", ["a", "b"], [Matter(said, DisputeKind.FIGURE, "It is ___", "How long?", 0.9)])
    (kept,) = holdings.found(["step", "another"])["step"]
    assert [(each.value, each.evidence.text, each.evidence.metadata.date) for each in kept.statements] == [
        ("4 m", "It is 4 m.", ""),
        ("5 m", "It is 5 m.", "2020"),
    ]

    by_words.remove("c", {"b": 2})
    assert rows_kept(database) == 0
    holdings.keep("step", ["a", "b"], [kept])
    assert rows_kept(database) == 0


def test_holdings_are_one_collections_within_the_filter(by_words):
    by_words.put("c", [document("b", "Tarn Works", tags=("old",)), document("a", "Works of Tarn", "Tarn")])
    by_words.put("d", [document("z", "Tarn Works")])
    assert [(each.document_id, each.text) for each in by_words.holdings("c").texts_with(["tarn works"])] == [
        ("a", "Works of Tarn"),
        ("b", "Tarn Works"),
    ]
    narrowed = by_words.holdings("c", "tags:old")
    assert (narrowed.lengths(), narrowed.chunks("a"), narrowed.chunks("z")) == ({"b": 10}, [], [])
