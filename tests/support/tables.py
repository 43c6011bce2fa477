"""Files as the sources that a search of them would give, with no search."""

from cocite_synthesis.model.records import Chunk, TablePassages
from cocite_synthesis.model.sources import Source
from cocite_synthesis.proposing.cells.proposing import answers_in_tables
from cocite_text.documents import Metadata
from tests.support.files import read


class _Tables(dict):
    def of_document(self, document_id):
        return [self[document_id]]

    def headed(self, headings_key):
        return [own for own in self.values() if any(c.table.headings_key == headings_key for c in own.chunks)]


def sources_of(files):
    tables, chunks = _Tables(), []
    for name, content in files.items():
        reading = read(name, content)
        about = Metadata(title=reading.metadata.title)
        own = [
            Chunk(name, each.text, "", about, 0, each.offset, each.anchor, table=each.table, tables=tables)
            for each in reading.passages
        ]
        tables[name] = TablePassages([each for each in own if each.table])
        chunks += own
    return [Source("", chunk) for chunk in chunks]


def values_for(question, sources):
    return [each.value for each in answers_in_tables(question, sources).proposals]
