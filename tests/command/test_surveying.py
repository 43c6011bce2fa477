import csv

from python_calamine import CalamineWorkbook

from cocite import grids
from cocite.v1.survey_pb2 import GridRow


def test_a_grid_has_a_cited_cell_or_a_blank_from_each_document_alone(run, write, tmp_path):
    leases = [
        {"id": 'quay "A"\\1', "text": "The rent is £900 a month."},
        {"id": "shed", "text": "The shed is painted green."},
    ]
    run("add", write("leases.jsonl", leases), write("scan.pdf", b"%PDF-1.4 broken"))
    result = run("--json", "grid", "How much is the rent?", "--csv", tmp_path / "grid.csv")
    let, blank = (row["cells"][0] for row in result.rows)
    assert ("£900" in let["value"], let["citations"][0]["document_id"]) == (True, leases[0]["id"])
    assert (blank["value"], blank["citations"]) == ("", [])
    assert "could not be read: scan.pdf" in result.err
    assert "scan.pdf' has not been read" in run("changes", "shed", "scan.pdf").complaint
    with (tmp_path / "grid.csv").open(encoding="utf-8-sig") as file:
        assert [row[:2] for row in csv.reader(file)][1:] == [[leases[0]["id"], let["value"]], ["shed", ""]]


def test_a_documents_text_stays_text_in_a_spreadsheet(tmp_path):
    texts = ["=1+1", " @SUM(A1)", "-2+3", "-2.5"]
    rows = [GridRow(document_id="+a", cells=[{"question": "=Q", "value": text}]) for text in texts]
    (tmp_path / "g.csv").write_bytes(grids.as_csv(rows))
    (tmp_path / "g.xlsx").write_bytes(grids.as_xlsx(rows))
    with (tmp_path / "g.csv").open(encoding="utf-8-sig") as file:
        assert [row[1] for row in csv.reader(file)] == ["'=Q", "'=1+1", "' @SUM(A1)", "'-2+3", "-2.5"]
    sheet = CalamineWorkbook.from_path(tmp_path / "g.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert [row[1] for row in sheet] == ["=Q", *texts]


def test_each_survey_reads_well_and_a_dispute_is_settled_by_its_value(run, write):
    texts = {"a": "The Sella Tunnel, dug in 1950, is 4,100 metres long.", "b": "The Sella Tunnel is 4,300 metres long."}
    run("add", write("tunnel.jsonl", [{"id": name, "text": text} for name, text in texts.items()]))
    assert "1. The Sella Tunnel is ___ long\n   4,100 metres\n" in run("disputes").out
    assert "4,100 metres → 4,300 metres" in run("changes", "a", "b").out
    assert run("timeline", "Sella Tunnel").out.startswith(f"1950        {texts['a']}")
    assert run("mentions", "sella", "tunnel").err == "2 mentions in 2 documents.\n"

    (dispute,) = run("--json", "disputes").rows
    assert "4,300 metres · Overruled" in run("resolve", dispute["id"], "--keep", "4,100 metres").out
    assert run("disputes").err == "No disagreement was found.\n"


def test_an_empty_result_says_so(read):
    for words in (["timeline", "kiln"], ["mentions", "glaze"], ["changes", "kiln.txt", "kiln.txt"]):
        result = read(*words)
        assert (result.status, result.out, len(result.err.splitlines())) == (0, "", 1)
