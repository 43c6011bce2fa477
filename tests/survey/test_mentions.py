import pytest

from cocite import errors
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.surveying.phrases import Phrases


@pytest.mark.parametrize(
    ("phrase", "text", "expected"),
    [
        (
            "irene rask",
            "IRÈNE  Rask met Irene Raskin and Ire\u0300ne Rask's aunt.",
            ["IRÈNE  Rask", "Ire\u0300ne Rask"],
        ),
        ("strasse", "Maß für die Straße.", ["Straße"]),
        ("dry dock", "A dry-dock, a dry, dock and a sundry dock.", ["dry-dock"]),
        ("40,000", "Of £140,000 and 40,000.5, £40,000 is left.", ["40,000"]),
        ("C++", "C, C# and C++.", ["C++"]),
        ("a.c", "abc and a.c", ["a.c"]),
        ("港口", "这个港口很大。", ["港口"]),
    ],
)
def test_a_phrase_is_found_as_whole_words_whatever_its_case_and_accents(phrase, text, expected):
    mentions = list(Phrases([phrase]).mentions(Chunk("a", text)))
    assert [each.text for each in mentions] == expected
    assert all(text.startswith(each.text, each.start) for each in mentions)
    assert Phrases([phrase]).count(text) == len(expected)


def test_every_mention_comes_once_by_id_with_the_total_on_each_page(client, add, http_pages):
    rows = "".join(f"{number},{'Orla Venn' if number == 70 else 'Ivo Ek'}\n" for number in range(300))
    add(
        {
            "c.md": "Orla Venn rows. Venn met Orla. The pilot thanked Orla Venn, and Orla Venn waved.",
            "a.md": ("Die Lotsin Orla Venn ist heute nicht im Hafen, sondern auf der Insel.", {"tags": ["de"]}),
            "b.csv": f"Berth,Checked for Orla Venn by\n{rows}",
        }
    )
    pages = http_pages("/mentions", words="orla venn", page_size=2)
    places = [each["place"] for page in pages for each in page["mentions"]]
    assert [each["document_id"] for each in places] == ["a.md", "b.csv", "b.csv", "c.md", "c.md", "c.md"]
    assert places[2]["quote"] == "70 | Orla Venn"
    assert {(page["total"], page["document_count"]) for page in pages} == {(6, 3)}
    assert client.count_mentions("orla venn", filter="tags:de") == 1

    client.put_aliases({"Orla Venn": "the pilot"})
    assert [each.text for each in client.mentions("Orla Venn", filter="id:c.md")][:2] == ["Orla Venn", "The pilot"]
    with pytest.raises(errors.InvalidArgument, match="words: has no letter"):
        client.count_mentions("?!")
