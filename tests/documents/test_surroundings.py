"""A passage can be read alone."""

from cocite_gateway.readers.dispatch import read_document
from cocite_gateway.readers.model import ReadingOptions


def read(text, name="notes.md"):
    return read_document(name, text.encode(), ReadingOptions()).passages


def filler(words, topic="harbour"):
    return " ".join(f"The {topic} office opened desk {n} today." for n in range(words // 7))


def holding(passages, phrase):
    [passage] = [each for each in passages if phrase in each.text]
    return passage


def test_a_passage_has_the_whole_path_of_headings():
    markdown = "# Fares\n\nAll year.\n\n## Winter\n\nCold.\n\n### Dogs\n\nThey ride free.\n\n## Summer\n\nIt is dear.\n"
    page = "<h1>Fares</h1><p>All year.<h2>Winter</h2><p>Cold.<h3>Dogs</h3><p>They ride free.<h2>Summer</h2><p>Is dear."
    for passages in (read(markdown), read(page, "fares.html")):
        assert holding(passages, "ride free").anchor.headings == ["Fares", "Winter", "Dogs"]
        assert holding(passages, "dear").anchor.headings == ["Fares", "Summer"]


def test_a_bare_heading_joins_what_follows_it():
    [prose, table] = read(
        "# Fares\n\n## Dogs\n\nThey ride free.\n\n# Boats\n\n## Old\n\n|Boat|Seats|\n|-|-|\n|Tern|40|\n"
    )
    assert (prose.text, prose.anchor.heading) == ("Fares\nDogs\nThey ride free.", "Dogs")
    [row] = table.table.rows
    assert table.text.startswith("Boats\nOld\n")
    assert table.text[row.start :] == "Tern | 40"


def test_a_caption_or_an_address_is_no_passage():
    [passage] = read("|Boat|Seats|\n|-|-|\n|Tern|40|\n\nTable 2: The fleet\n\nhttps://example.org/fleet\n")
    assert passage.text.endswith("Tern | 40\nTable 2: The fleet\nhttps://example.org/fleet")


def test_a_list_stays_with_its_introduction_wherever_the_cut_falls():
    for words in range(90, 190, 7):
        items = "".join(f"- {filler(14, cargo)}\n" for cargo in ("coal", "salt", "timber"))
        passages = read(f"{filler(words)}\n\nThese cargoes are banned:\n\n{items}")
        for cargo in ("coal", "salt", "timber"):
            passage = holding(passages, cargo)
            assert "These cargoes are banned:" in (*passage.text.split("\n"), *passage.anchor.headings), words


def test_the_rest_of_a_long_list_knows_its_introduction():
    items = "".join(f"- Crates of the kind number {n} from the north\n" for n in range(60))
    first, *rest = read(f"These cargoes are banned:\n\n{items}")
    assert first.text.startswith("These cargoes are banned:\nCrates")
    assert {passage.anchor.sections for passage in rest} == {"These cargoes are banned:"}


def test_a_question_stays_with_its_answer():
    for words in range(90, 190, 7):
        passages = read(f"{filler(words)}\n\nMay I bring a dog?\n\nOnly on deck. {filler(40, 'kennel')}\n")
        assert "May I bring a dog?" in holding(passages, "Only on deck").text, words


def test_a_passage_in_the_middle_of_a_turn_knows_who_speaks():
    talk = "".join(f"Ida Moen: {filler(50)}\n\nOla Berg: {filler(50)}\n\n" for _ in range(3))
    passages = read(f"{talk}Ida Moen: {filler(200)} I would close the quay.\n")
    assert holding(passages, "close the quay").anchor.speaker == "Ida Moen"
    assert not passages[0].anchor.speaker
