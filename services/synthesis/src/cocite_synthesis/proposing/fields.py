"""The fields of a form or a bill, such as "Amount due: £98.10", which the reading model takes for no statement."""

import re
from collections.abc import Iterator, Sequence

from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.sources import Quote, Source
from cocite_text.english.questions import without_now
from cocite_text.english.time_phrases import without_dates
from cocite_text.values.dates import find_dates, read_date

_FIELD = re.compile(r"(?m)^(?P<label>[^\W\d_][\w ]{1,40}): +(?P<value>\S.{0,60}(?<![.?!]))$")
_ASKS_FOR_A_FIELD = re.compile(
    r"(?i)(?:what|who|when|how much) (?:is|was) the (?P<label>[\w ]+?)(?: (?:on|of|for|in|from) (?P<which>.+?))?\W*"
)
_FEWEST_FIELDS = 3
_LONGEST_HEAD_LINE = 60


def fields_asked_for(question: str, sources: Sequence[Source]) -> Iterator[tuple[str, Quote]]:
    """Each value whose label the question gives word for word, from the forms that fit all the rest of it."""
    if not (asked := _ASKS_FOR_A_FIELD.fullmatch(" ".join(without_now(question).split()))):
        return
    which = asked["which"] or ""
    periods, wanted = [each.period for each in find_dates(which)], content_terms(without_dates(which))
    for source in sources:
        chunk = source.chunk
        fields = {each["label"].lower(): each for each in _FIELD.finditer(chunk.text)}
        if len(fields) < _FEWEST_FIELDS or not (field := fields.get(asked["label"].lower())):
            continue
        head = " ".join(line for line in chunk.text.splitlines() if len(line) <= _LONGEST_HEAD_LINE)
        dated = read_date(chunk.metadata.date)
        is_of_its_time = all(dated and period.contains(dated) for period in periods)
        if is_of_its_time and wanted <= content_terms(f"{source.lead_in} {chunk.metadata.organization} {head}"):
            yield field["value"], Quote(source, *field.span())
