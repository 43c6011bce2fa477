"""The route that makes a spreadsheet of a grid. It is given the rows, since filling them again may cost tokens."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field, field_serializer

from cocite import grids
from cocite.v1.survey_pb2 import GridRow
from cocite_gateway.web.bodies import Body, Text
from cocite_gateway.web.relay import Collection, Relay
from cocite_gateway.web.routing import Route

router = APIRouter(tags=["Surveys"], route_class=Route)

_TYPES = {"xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "csv": "text/csv"}
_MOST_CELLS_IN_A_ROW = 1000


# These three ignore other fields, so that the rows of /grid can be sent as they came.
class FilledQuote(BaseModel):
    quote: Text = ""
    anchor_text: Text = ""


class FilledCell(BaseModel):
    question: Text
    value: Text = ""
    error: Text = ""
    outcome: Text = ""
    citations: list[FilledQuote] = []

    @field_serializer("outcome")
    def _only_if_disputed(self, outcome: str) -> str | None:
        return outcome if outcome == "OUTCOME_DISPUTED" else None


class FilledRow(BaseModel):
    document_id: Text
    cells: list[FilledCell] = Field(max_length=_MOST_CELLS_IN_A_ROW)


class FilledGrid(Body):
    rows: list[FilledRow] = Field(min_length=1, description="Those of /grid, from as many pages as you like.")


@router.post(
    "/grid/file", response_class=Response, responses={200: {"content": {each: {} for each in _TYPES.values()}}}
)
async def grid_file(
    grid: FilledGrid,
    relay: Relay,
    form: Annotated[Literal["xlsx", "csv"], Query(alias="format")] = "xlsx",
    collection: Collection = "default",
) -> Response:
    """A grid as a spreadsheet, with a column of answers and one of quotes for each question. No cell is a formula."""
    await relay.call("ListDocuments", collection=collection, page_size=1)  # It is for those who may read.
    write = grids.as_xlsx if form == "xlsx" else grids.as_csv
    content = await run_in_threadpool(lambda: write([GridRow(**row.model_dump()) for row in grid.rows]))
    return Response(
        content, media_type=_TYPES[form], headers={"content-disposition": f"attachment; filename=grid.{form}"}
    )
