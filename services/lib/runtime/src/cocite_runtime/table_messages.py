"""Tables to and from their messages, for the three services that pass them on."""

from cocite.v1 import common_pb2
from cocite_runtime.errors import InvalidArgument
from cocite_text.tables import Row, Table


def table_message(table: Table | None) -> common_pb2.Table | None:
    if table is None:
        return None
    message = common_pb2.Table(columns=table.columns, caption=table.caption, unit=table.unit, number=table.number)
    for row in table.rows:
        message.rows.add(cells=row.cells, sections=row.sections, start=row.start, number=row.number)
    return message


def table_from(message: common_pb2.Table) -> Table | None:
    if not message.rows:
        return None
    if any(len(row.cells) != len(message.columns) for row in message.rows):
        raise InvalidArgument("table.rows: each must have a cell for every column")
    rows = tuple(Row(tuple(row.cells), tuple(row.sections), row.start, row.number) for row in message.rows)
    return Table(tuple(message.columns), rows, message.caption, message.unit, message.number)
