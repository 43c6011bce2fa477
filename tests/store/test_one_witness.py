"""Who is one witness: a text with its copies, and a publisher with all its texts."""

import random

import pytest
import sqlalchemy as sa

from cocite_knowledge.store import tables
from tests.support.knowledge import part

BORN = "Orla Venn was born in Tarsk."
OPENINGS = ["It rained.", "The ferry was late.", "A bell rang twice.", "Nobody came."]


def origins_of(knowledge, *documents):
    for number, about in enumerate(documents):
        knowledge.put(f"d{number}", **{"text": f"{OPENINGS[number]} {BORN}", **about})
    return knowledge.fact("Tarsk").origin_count


def letter(sender):
    return {"document_type": "mail", "author": sender}


@pytest.mark.parametrize(
    ("count", "documents"),
    [
        (1, [{"text": BORN}, {"text": BORN.replace(" ", "  "), "organization": "Keld Post"}, {"text": BORN}]),
        (1, [{"organization": "The Keld Post"}, {"organization": "KELD POST Ltd."}]),
        (1, [{"url": "https://www.keld.co.uk/a"}, {"url": "http://news.keld.co.uk:8080/b?c"}]),
        (1, [{"url": "https://keld.co.uk/a"}, {"url": "https://keld.co.uk/b", "organization": "The Post"}]),
        (1, [letter("Piet Aarn"), letter("Aarn, Piet")]),
        (1, [{"url": f"https://youtube.com/watch?v={n}", "author": "Keld TV"} for n in (1, 2)]),
        (2, [{"url": "https://keld.co.uk/a"}, {"url": "https://sable.co.uk/a"}]),
        (2, [{"url": "https://keld.github.io/a"}, {"url": "https://sable.github.io/a"}]),
        (2, [{"url": "https://www.youtube.com/watch?v=1"}, {"url": "https://www.youtube.com/watch?v=2"}]),
        (2, [{"url": "gs://papers/a.pdf"}, {"url": "gs://papers/b.pdf"}]),
        (2, [{"url": f"https://library.example/{name}", "organization": name} for name in ("Keld", "Sable")]),
        (2, [{"author": "Writer 7.1", "document_type": "pdf"}] * 2),
        (2, [{"organization": "Keld Post"}, {"organization": "Keld Post", "origin": "letters page"}]),
        (2, [{"text": BORN, "origin": "first"}, {"text": BORN, "origin": "second"}, {"text": BORN}]),
    ],
)
def test_a_text_or_a_publisher_is_one_witness_unless_a_user_parts_them(knowledge, count, documents):
    assert origins_of(knowledge, *documents) == count


def test_an_origin_that_is_set_later_parts_a_publisher_until_it_is_cleared(knowledge):
    assert origins_of(knowledge, {"organization": "Keld Post"}, {"organization": "Keld Post"}) == 1
    knowledge.call("UpdateSource", id="d0", origin="a reader")
    assert knowledge.fact("Tarsk").origin_count == 2
    knowledge.call("UpdateSource", id="d0", origin="")
    assert knowledge.fact("Tarsk").origin_count == 1


def test_papers_that_print_one_wire_story_stay_independent_in_their_own(knowledge):
    for paper in ("Keld Post", "Sable Times"):
        knowledge.put(f"wire in {paper}", "Keld Works acquired Sable Mills.", organization=paper)
    assert origins_of(knowledge, {"organization": "Keld Post"}, {"organization": "Sable Times"}) == 2
    assert knowledge.fact("acquired").origin_count == 1


def filler(chance, count):
    return " ".join(f"w{chance.randrange(10**6)}" for _ in range(count))


def crowd(chance):
    """Texts that share paragraphs in every way: twenty or more hold each, as copies of each other or not."""
    paragraphs = [filler(chance, 30) for _ in range(4)]
    texts = [f"{chance.choice(paragraphs)} {filler(chance, chance.choice([3, 60, 60]))}" for _ in range(70)]
    texts += [" ".join(chance.sample(paragraphs, 2)) for _ in range(3)] * 2
    return [part(f"t{number}", text, sequence=0) for number, text in enumerate(texts)]


def texts_and_links(knowledge):
    rows = knowledge.rows()
    return [rows[f"knowledge_{table}"] for table in ("sources", "copies", "fingerprints", "spare_fingerprints")]


@pytest.mark.parametrize("seed", [1, 2])
def test_which_texts_are_copies_depends_neither_on_order_nor_on_what_was_removed(knowledge, seed):
    chance = random.Random(seed)
    parts, fresh = crowd(chance), knowledge.another()
    for start in range(0, len(parts), 7):
        knowledge.call("PutDocuments", parts=parts[start : start + 7])
    chance.shuffle(parts)
    for start in (0, 10):
        knowledge.remove(*(each.header.document_id for each in parts[start : start + 10]), sequence=0)
    fresh.call("PutDocuments", parts=parts[20:])
    assert texts_and_links(knowledge) == texts_and_links(fresh)
    assert 1 < len({source.origin for source in fresh.sources().values()}) < len(parts[20:])


def test_no_copy_and_no_other_text_of_a_publisher_adds_an_origin(knowledge):
    chance, papers = random.Random(3), ["Keld Post", "Sable Times", "Tarsk Radio"]
    texts = [f"{filler(chance, 40)}. {BORN}" for _ in papers]
    knowledge.call("PutDocuments", parts=[part(p, text, organization=p) for p, text in zip(papers, texts, strict=True)])
    assert knowledge.fact("Tarsk").origin_count == 3
    for turn in range(3):
        copies = [part(f"copy {turn} {n}", f"Page {n}. {texts[turn]}", organization=f"{turn} {n}") for n in range(18)]
        more = part(f"more {turn}", f"{filler(chance, 40)}. {BORN}", organization=chance.choice(papers))
        knowledge.call("PutDocuments", parts=[*copies, more])
        assert knowledge.fact("Tarsk").origin_count == 3


def test_what_an_earlier_release_stored_is_grouped_again_in_the_background(knowledge):
    chance, papers = random.Random(4), ["", "Keld Post", "Sable Times"]
    texts = [part(f"t{n}", f"{BORN} Note {n % 60}.", organization=chance.choice(papers)) for n in range(130)]
    knowledge.call("PutDocuments", parts=texts)
    before = texts_and_links(knowledge)
    with knowledge.database.write() as connection:
        own = sa.select(tables.collections.c.id).where(tables.collections.c.name == knowledge.collection)
        own, sources = connection.scalar(own), tables.sources
        for table in (tables.copies, tables.fingerprints, tables.spare_fingerprints):
            connection.execute(sa.delete(table).where(table.c.collection_id == own))
        as_it_was = {"origin_id": sources.c.text_id, "label_id": None}
        connection.execute(sa.update(sources).where(sources.c.collection_id == own).values(as_it_was))
        connection.execute(sa.update(tables.collections).where(tables.collections.c.id == own).values(regroup_from=0))
    assert texts_and_links(knowledge) == before
