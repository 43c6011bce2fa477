"""The grammar's rules for the words that select rows: bounds, times, values and their negations."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cocite_synthesis.proposing.cells.query import Condition, Refused
from cocite_synthesis.proposing.cells.sheets import Sheet
from cocite_synthesis.proposing.cells.tokens import Token, Tokens, column_of, one_of
from cocite_text.columns import YES, Column, text_key
from cocite_text.english import table_words as english
from cocite_text.english.inflection import looks_past
from cocite_text.values.quantities import parse_quantity
from cocite_text.values.reporting import Reported

_NUMBER, _WHEN, _COLUMN = "(number|year)", "(date|year)", "(field|time|measure|flag)"


class Conditions:
    """It uses up their tokens."""

    def __init__(self, tokens: Tokens, sheet: Sheet) -> None:
        self._tokens, self._sheet = tokens, sheet
        self._dates = [each for each in sheet.columns if each.kind == "date"]
        self.placed: list[tuple[int, Condition]] = []
        """Each with its place in the question."""
        self.having: list[Condition] = []
        self.measures = sheet.measures
        """Those that are for the period asked about."""
        for rule in (
            self._words_of_time,
            self._period_of_columns,
            self._bounds,
            self._times,
            self._blanks,
            self._values,
            self._flags,
        ):
            rule()

    @property
    def where(self) -> list[Condition]:
        return [condition for _, condition in sorted(self.placed, key=lambda each: each[0])]

    @property
    def fixed(self) -> list[Column]:
        """The columns that are held to one value."""
        held = (each for each in self.where if each.test == "is" and len(each.values) == 1 and not each.negated)
        return [self._sheet.column(each.column) for each in held]

    @property
    def is_one_row(self) -> bool:
        return any(column.is_unique and column.kind == "text" for column in self.fixed)

    def _add(self, found: Tokens, column: Column, test: Any, values: Sequence[str] = (), **more: Any) -> None:
        more.setdefault("negated", (len(found.of("not", "no")) + sum(each.meaning == "not" for each in found)) % 2 == 1)
        self.placed.append((found[-1].start, Condition(column=column.name, test=test, values=list(values), **more)))

    def _words_of_time(self) -> None:
        """Before a date, "by" and "up to" end a stretch of time, and ">" means "after"."""
        tokens = self._tokens
        for at, token in enumerate(tokens):
            before = tokens[at - 1].kind if at else ""
            is_a_figure = before == "measure" and token.kind == "bound" and tokens.near(token, 1).kind == "year"
            if not self._dates or is_a_figure or tokens.near(token, 1).kind not in ("date", "year"):
                continue
            if token.text.lower() in ("by", "up to") or (token.kind, token.meaning) == ("since", "at most"):
                tokens[at] = replace(token, kind="to" if before in ("date", "year") else "since", meaning="at most")
            elif token.kind == "bound" and (before == "time" or tokens.near(token, 1).kind == "date"):
                tokens[at] = replace(token, kind="since")

    def _period_of_columns(self) -> None:
        """In a table with a column for each period, or one period for all of it, a period selects no rows."""
        tokens, sheet = self._tokens, self._sheet
        times = [each for each in tokens.of("date", "year") if tokens.near(each, -1).kind != "bound"]
        if len(times) != 1 or tokens.of("since", "onward") or tokens.near(times[0], -1).kind == "not":
            return
        period = times[0].period
        is_split = self._dates and period.year and not any(each.period.year for each in sheet.measures)
        wanted = replace(period, year=0) if is_split else period  # A row for each year, and a column for each quarter.
        if fitting := [each for each in sheet.measures if each.period and wanted and wanted.is_met_by(each.period)]:
            self.measures = fitting
            for at, token in enumerate(tokens):
                tokens[at] = replace(token, columns=[c for c in token.columns if c in fitting or not c.period])
            at = tokens.index(times[0])
            tokens[at : at + 1] = [replace(times[0], period=Reported(period.year))] * bool(is_split)
        elif not (sheet.is_dated or self._dates) and any(map(times[0].period.is_met_by, sheet.stated_periods)):
            tokens.remove(times[0])

    def _bounds(self) -> None:
        tokens, is_timeless = self._tokens, not (self._sheet.is_dated or self._dates)
        ends = f"{_NUMBER} (and|to) number|number (and|to) year" + "|year (and|to) year" * is_timeless
        forms = f"(not|no)? bound {_NUMBER}|number measure? onward|not? (between|from) ({ends})"
        counted = "(of? measure (?! of? (not|no)? (bound|between|number))|rows|field (?! not? value))?"
        for found in tokens.take(f"(not? aggregate? measure (of|by)?)? ({forms}) {counted}"):
            self._bound(found)
        for found in tokens.take("measure not? bound measure|time not? since time"):
            self._add(found, column_of(found[0]), found[-2].meaning, other_column=column_of(found[-1]).name)
        for found in tokens.take("not? bound measure"):  # "Below their minimum".
            other = column_of(found[-1])
            counts = [
                each for each in self.measures if each.is_headed(english.QUANTITIES | {"actual"}) and each is not other
            ]
            self._add(found, one_of(counts, found[-2].text), found[-2].meaning, other_column=other.name)
        equal = "measure of? not? number|not? number measure"
        for found in tokens.take(equal) if not tokens.of("top") else ():
            self._bound(found)

    def _bound(self, found: Tokens) -> None:
        numbers, named = [each.text for each in found.of("number", "year")], found.of("measure")
        test: Any = "between" if numbers[1:] else next((each.meaning for each in found.of("bound", "onward")), "is")
        is_grouped = any(not each.columns[0].is_unique for each in self._tokens.of("field"))
        is_counted = found[-1].kind in ("rows", "field") and found[-1].start == found[-2].end + 1 and not named
        # "With more than two orders" and "with a total over 500" are said of groups.
        if is_counted or (found[0].kind == "aggregate" and is_grouped):
            self._tokens += found.of("aggregate", "measure", "rows", "field")
            self.having.append(Condition(column="", test=test, values=numbers, negated=bool(found.of("not", "no"))))
            return
        if found[0].meaning in ("mean", "median"):
            raise Refused(f"it does not say what the “{found[0].text}” is for")
        self._tokens += found.of("rows", "field")
        quantity = parse_quantity(numbers[-1])
        unit = quantity.unit.replace("pound", "GBP") if quantity else ""
        likely = [each for each in self.measures if each.unit and each.unit.base == unit] or self.measures
        self._add(found, column_of(*named) if named else one_of(likely, numbers[0]), test, numbers)

    def _times(self) -> None:
        forms = f"(between|from) {_WHEN} (and|to) {_WHEN}|{_WHEN} to {_WHEN}|from? {_WHEN} onward"
        # "Closed in March" does not ask for what was created in March.
        states = [self._tokens.near(each, -1) for each in self._tokens.of("date", "year", "since", "between")]
        state = next((each for each in states if each.kind == "value" and looks_past(each.text.lower())), None)
        for found in self._tokens.take(f"not? time? (of|from)? not? ({forms}|since? {_WHEN} ((and|or) {_WHEN})*)"):
            named, periods = found.of("time") or self._tokens.of("time")[-1:], [e.period for e in found if e.period]
            if len(periods) == 1 and not found.of("since", "onward", "not") and self._year_and_month(found, periods[0]):
                continue
            column = column_of(*named) if named else one_of(self._dates, found[-1].text)
            if state and not named and column.heading.lower() != "date":
                raise Refused(f"no column says when a row was “{state.text}”")
            test: Any = next((each.meaning for each in found.of("since", "onward")), "is")
            is_open = not periods[-1].year and test != "is" and len(column.years) > 1
            if is_open or any(each.is_fiscal for each in periods):
                raise Refused(f"it is not clear which dates “{found[-1].text}” stands for")
            periods = [each.over(Reported(periods[-1].year)) for each in periods]
            if periods[0].year in (each.year for each in self._sheet.stated_periods) and column.years == {"0000"}:
                periods = [replace(each, year=0) for each in periods]  # The year is in the title alone.
            spans = [each.ends for each in periods]
            if (len(spans) == 2 and found.of("between", "from", "to")) or (test == "is" and len(set(spans[0])) > 1):
                if found.of("or") or (found.of("and") and not found.of("between")):
                    raise Refused("it names several stretches of time")
                self._add(found, column, "between", [spans[0][0], spans[-1][1]])
            else:
                self._add(found, column, test, [each[test in ("above", "at most")] for each in spans])

    def _year_and_month(self, found: Tokens, period: Reported) -> bool:
        """Whether the table has a column for each, which then both get their part of the period."""
        months = [each for each in self._dates if each.years == {"0000"}]
        years = [each for each in self._dates if all(len(cell) == 4 and cell.isdigit() for cell in each.distinct)]
        if not len(months) == len(years) == len(self._dates) - 1 == 1:
            return False
        if period.year:
            self._add(found, years[0], "is", [str(period.year)])
        if period.month or period.ordinal:
            self._add(found, months[0], "between", replace(period, year=0).ends)
        return True

    def _blanks(self) -> None:
        for at, token in enumerate(self._tokens):  # "Out of stock", in a table that is called so.
            if token.kind == "rows" and token.columns and self._tokens.near(token, -1).kind == "no":
                self._tokens[at] = replace(token, kind="measure")
        for token in (each for each in self._tokens.of("field", "time") if each.meaning == "not"):  # "Unassigned".
            self._tokens.remove(token)
            self._add(Tokens([token]), column_of(token), "empty", negated=False)
        forms = f"{_COLUMN} not? (blank|no(?! ({_COLUMN}|value)))|(no|blank) (field (?! value)|time|measure)|not time"
        for found in self._tokens.take(forms):
            token = next(each for each in found if each.columns)
            column, said = column_of(token), found[0].text.lower()
            if column.kind == "flag":
                self._tokens += [Token("not")] * (not found.of("not")) + [token]
            elif (
                column.kind == "number" and found[0].kind == "no" and (said in ("zero", "out of") or all(column.cells))
            ):
                self._add(found, column, "is", ["0"], negated=False)
            else:
                self._add(found, column, "empty", negated=found[-1] is not token and bool(found.of("not")))

    def _values(self) -> None:
        while values := self._tokens.of("value"):
            self._run_from(values[0])

    def _run_from(self, value: Token) -> None:
        """Values of one column with what joins them, the column's name, and a "not" before them."""
        tokens, columns = self._tokens, set(value.columns)
        first = last = tokens.index(value)
        for at, token in enumerate(tokens[first + 1 :], first + 1):
            is_joined = token.start <= tokens[last].end + 2 or Tokens(tokens[last:at]).of("and", "or")
            if (
                token.kind == "value"
                and is_joined
                and columns & {*token.columns}
                and not (token.meaning or value.meaning)
            ):
                columns, last = columns & {*token.columns}, at
            elif token.kind not in ("and", "or", "from", "of", "by"):
                break
        # In "Ann's manager" and "the manager of Ann", Ann is the row and no manager.
        is_owner = "of" in (tokens.near(value, -1).kind, tokens.near(tokens[last], 1).kind)
        if is_named := is_owner and self._sheet.label in columns:
            columns = {self._sheet.label}
        for at, token in reversed(list(enumerate(tokens[:first]))):
            if token.kind in ("field", "flag") and columns & {*token.columns} and not is_named:
                columns, first, is_named = columns & {*token.columns}, at, True
            elif token.kind == "not" or token.text.lower() == "without" or token.meaning == "is":
                first = at
            elif token.kind not in ("by", "to", "from", "of"):
                break
        after = tokens.near(tokens[last], 1)
        if after.kind in ("field", "flag") and columns & {*after.columns} and not is_named:
            columns, last = columns & {*after.columns}, last + 1
        column = one_of([each for each in self._sheet.columns if each in columns], value.text)
        found, tokens[first : last + 1] = Tokens(tokens[first : last + 1]), [Token("used")]
        is_of_groups = any(not each.columns[0].is_unique for each in tokens.of("field"))
        is_of_groups = is_of_groups or any(each.meaning == "person" for each in tokens)
        if found.of("and") and is_of_groups and not (column.is_unique or found.of("not")):
            raise Refused("“and” may mean either or both")
        # "Excluding late orders from Holm" leaves out only the rows that are both.
        is_next = after.start == found[-1].end + 1 and after.kind != "not"
        is_qualified = is_next and Tokens(tokens[first + 1 :]).of("value", "used")
        if is_qualified and any(each.text.lower() not in ("not", "non", "!=") for each in found.of("not")):
            raise Refused("it is not clear how much is to be left out")
        if column in self.fixed and not found.of("not"):
            raise Refused(f"it gives “{column.name}” two values")
        self._add(found, column, "is", [cell for each in found.of("value") for cell in each.values[column]])

    def _flags(self) -> None:
        for found in self._tokens.take("(not|no) flag" if self.is_one_row else "(not|no)? (?<!by) flag"):
            column = column_of(found[-1])
            self._add(found, column, "is", [cell for cell in column.distinct if text_key(cell) in YES] or ["yes"])
