"""From a question to a query. Each rule uses tokens up, and one that is left over means no query."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cocite_synthesis.proposing.cells.conditions import Conditions
from cocite_synthesis.proposing.cells.query import Condition, Query, Refused, Select
from cocite_synthesis.proposing.cells.sheets import PART, Sheet
from cocite_synthesis.proposing.cells.tagging import Vocabulary
from cocite_synthesis.proposing.cells.tokens import Token, Tokens, column_of, one_of
from cocite_text.columns import Column, date_key
from cocite_text.english import table_words as english
from cocite_text.values.quantities import parse_quantity
from cocite_text.values.reporting import Reported

_IDLE = ("used", "rows", "figure", "of", "from", "to", "by", "and", "everywhere", "distinct")


def queries_for(question: str, sheet: Sheet) -> list[Query]:
    """One query, or the readings of an ambiguous question, which must then agree. Raises Refused."""
    tokens = sheet.kept(Vocabulary).tag(question)
    names_parts = tokens.of("everywhere") or any(each.name == PART for token in tokens for each in token.columns)
    if sheet.parts and sheet.repeats_rows and not names_parts:
        return []
    is_of_a_period = sheet.is_dated and tokens.of("aggregate")
    if not (is_of_a_period or tokens.of("rows") or any(token.columns for token in tokens)):
        raise Refused("it names nothing in the table")
    is_bare = [each.meaning or each.kind for each in tokens] == ["person", "verb", "value"]
    if is_bare and tokens[-1].text.istitle() and tokens[1].text in english.VERBS:
        raise Refused("it names no column")  # "Who is Eldby?" does not ask who is in Eldby.
    if tokens.of("change"):
        return [_change(tokens, sheet)]
    parser = _Parser(tokens, sheet)
    return [parser.share()] if tokens.of("share") else [Query(selects=each) for each in parser.readings()]


def row_and_conditions(statement: str, sheet: Sheet) -> tuple[Condition, list[Condition]]:
    """For a statement that names one row, and then only says what is in its cells. Raises Refused."""
    said = sheet.kept(Vocabulary).tag(statement)
    tokens = Tokens(each for each in said if each.kind not in ("verb", "filler"))
    rows = Conditions(tokens, sheet)
    named = [each for each in rows.where if each.column == sheet.label.name]
    used = {each.column for each in rows.where}
    is_whole = all(each.kind in _IDLE or used & {column.name for column in each.columns} for each in tokens)
    is_one_row = sheet.label.is_unique and sheet.label in rows.fixed and len(named) == 1
    # A figure is checked apart, where it may be rounded.
    if not (is_whole and is_one_row and rows.where[1:]) or sheet.is_statement or rows.having or said.of("number"):
        raise Refused("it is not about the cells of one row")
    return named[0], [each for each in rows.where if each is not named[0]]


def _change(tokens: Tokens, sheet: Sheet) -> Query:
    """The same question is put of each of two times, or else of two values."""
    change, *more = tokens.use("change")
    is_share, is_upward = tokens.use("share"), bool(tokens.use("from"))
    asks = " ".join(each.text for each in (change, *tokens.use("ask", "between", "to"))).lower()
    is_of_times = len(tokens.of("date", "year")) == 2
    is_of_columns = len({tuple(each.columns) for each in tokens.of("measure") if not each.is_weak}) == 2
    pair = tokens.use(*(("date", "year") if is_of_times else ("measure",) if is_of_columns else ("value",)))
    is_a_pair = len(pair) == 2 and (pair[0].columns != pair[1].columns) == is_of_columns
    if more or not is_a_pair or (is_share and change.meaning != "difference"):
        raise Refused(f"it is not clear which two figures “{change.text}” is of")
    if is_of_times:
        pair = [replace(each, period=each.period.over(Reported(pair[1].period.year))) for each in pair]
        is_upward = "than" not in asks and change.meaning != "ratio" and pair[0].period.order < pair[1].period.order
    ask = Token("ask", meaning="count" if ("many" in asks or "number" in asks) and not is_of_columns else "amount")
    pair = pair[::-1] if is_upward != (change.meaning == "fall") else pair
    selects = [_Parser([ask, *tokens, Token("used"), each], sheet).readings()[0][0] for each in pair]
    how: Any = "growth" if is_share else change.meaning.replace("fall", "difference")
    return Query(selects=selects, arithmetic=how)


class _Parser:
    def __init__(self, tokens: Sequence[Token], sheet: Sheet) -> None:
        self._sheet, self._said = sheet, Tokens(tokens)
        self._tokens = Tokens(each for each in tokens if each.kind not in ("verb", "filler"))
        # What stands after "how many", "most" or "fewest" is what is counted.
        counting = [each for each in self._tokens if each.meaning in ("count", "most", "fewest")]
        after = self._tokens[self._tokens.index(counting[-1]) + 1 :] if counting else []
        self._counted = next((each for each in after if each.kind not in ("distinct", "of")), Token(start=-1))
        self._rows = Conditions(self._tokens, sheet)
        asks = [each.meaning for each in self._tokens.use("ask")]
        if asks.count("count") + asks.count("amount") > 1:
            raise Refused("it asks for several figures at once")
        self._ask = min(asks, key=("person", "place", "time", "count", "amount", "thing").index, default="thing")
        self._ask = "count" if "count" in asks and not self._tokens.of("top") and not self._rows.having else self._ask
        said = {each.meaning for each in self._tokens.use("aggregate")}
        self._aggregate = min(said - {"sum"}, default="sum" * bool(said))
        if len(said - {"sum"}) > 1:
            raise Refused("it asks for a figure of figures")

    def readings(self) -> list[list[Select]]:
        forms = "by (field|time|grain|flag)" + "|by rows" * (self._aggregate == "mean")  # "Per order".
        group = next(self._tokens.take(forms), [Token()])[-1]
        grouping = self._grouping(Token() if self._names_rows(group) and self._aggregate else group)
        if self._tokens.of("top"):
            return self._finished([[each] for each in self._ranking(grouping)])
        if self._rows.having and not grouping:
            if self._ask == "count" or not (subject := self._subject()):
                raise Refused("it is not clear which groups it asks for")
            grouping = {"group_by": subject.name}
        is_figure = self._aggregate or grouping or self._ask in ("count", "amount")
        return self._finished([[self._figure(grouping)] if is_figure else self._cells()])

    def share(self) -> Query:
        """In "What share of A is B", the conditions before the verb give the whole."""
        [share], placed = self._tokens.use("share", most=1), self._rows.placed
        verb = next((each.start for each in self._said.of("verb") if each.start > share.start), 0)
        whole = [condition for start, condition in placed if start < verb]
        is_clear = len(whole) < len(placed) and (verb or len(placed) == 1) and self._aggregate in ("", "sum")
        if not is_clear or self._said.near(share, -1).kind == "by":  # The latter is "per share".
            raise Refused("it is not clear which rows the share is of")
        is_sum = self._tokens.of("measure") or any(each.columns for each in self._tokens.of("rows"))
        part = self._select(aggregate="sum", column=self._measure()) if is_sum else self._count({})
        return Query(selects=self._finished([[part, part.model_copy(update={"where": whole})]])[0], arithmetic="share")

    def _figure(self, grouping: dict[str, str]) -> Select:
        is_named, counted = bool(self._tokens.of("measure")), self._counted
        is_count = self._ask == "count" or (not (is_named or self._aggregate) and self._ask != "amount")
        # A period that picked a column, and bounds nothing, asks for that column's figures.
        tested = {each.column for each in self._rows.where}
        is_picked = self._rows.measures is not self._sheet.measures and tested.isdisjoint(
            e.name for e in self._rows.measures
        )
        if is_count and is_picked and counted.kind == "field":
            raise Refused("it is not clear what is to be counted for that period")
        is_count = is_count and not is_picked
        # "How many laptops" adds up quantities, where "how many laptop orders" counts rows.
        is_of_units = counted.kind == "value" and not self._names_rows(self._said.near(counted, 1))
        quantities = [each for each in self._rows.measures if each.is_headed(english.QUANTITIES)] * is_of_units
        if is_count and not (quantities or (is_named and (counted.kind == "measure" or is_of_units))):
            if self._aggregate not in ("", "sum") or (
                self._rows.is_one_row and (is_of_units or self._sheet.label in self._rows.fixed)
            ):
                raise Refused("it does not say which column the figure is in")
            return self._count(grouping)
        column = one_of(quantities, counted.text) if quantities and not is_named else self._measure()
        is_added = not (self._rows.is_one_row or column.is_headed(english.NEVER_ADDED))
        if not (self._aggregate or is_added) and (grouping or not self._rows.where) and len(self._sheet.rows) > 1:
            raise Refused(f"it does not say whether to add up or to average “{column.name}”")
        return self._select(aggregate=self._aggregate or "sum" * is_added, column=column, **grouping)

    def _count(self, grouping: dict[str, Any]) -> Select:
        """Of rows, or of the different cells in a column that repeats them."""
        things = [each for each in self._tokens.of("field", "time") if not (each.is_weak or self._names_rows(each))]
        if things and (things[0].start == self._counted.start or not any(map(self._names_rows, self._tokens))):
            return self._select(aggregate="distinct", column=column_of(things[0]), **grouping)
        return self._select(aggregate="count", **grouping)

    def _cells(self) -> list[Select]:
        sheet, rows, tokens = self._sheet, self._rows, self._tokens
        if not rows.where and len(sheet.rows) > 1 and not self._is_plural():
            raise Refused("it names no row")
        named = [each for each in tokens.of("measure", "rows") if each.columns and not each.is_weak]
        has_subject = any(not (self._names_rows(each) or each.is_weak) for each in tokens.of("field", "time"))
        asks_for_rows = any(
            each.text.lower() not in english.VERBS for each in self._said.of("verb")
        )  # "What did Ann make?"
        asks_for_rows = asks_for_rows or bool(self._said.of("no", "not", "bound", "blank"))
        others = [each for each in sheet.columns if each not in rows.fixed]
        if named and self._ask == "thing" and not has_subject and not self._says("which", "list"):
            if not (column := self._measure()).is_headed(english.ADDED_UP) or rows.is_one_row:
                shown = [column]
            else:
                return [self._select(aggregate="sum", column=column)]
        elif rows.is_one_row and len(others) == 1 and (self._ask == "thing" or others[0].kind != "number"):
            shown = others
        elif subject := self._subject():
            shown = [subject]
        elif len(rows.measures) == 1 and sheet.is_dated and rows.is_one_row:
            shown = rows.measures
        elif (
            sheet.label.is_unique
            and (self._says("which") or self._is_plural() or asks_for_rows)
            and not sheet.is_statement
        ):
            shown = [sheet.label]
        else:
            raise Refused("it does not say which column to give")
        while rows.is_one_row and not self._says("but") and tokens.use("and", most=1):
            shown = [*shown, *map(column_of, tokens.use("field", "measure", "time", most=1))]
        # "Who did not order lamps" is of all of a customer's rows, which no condition on one row can say.
        is_never = any(self._said.near(each, -1).text.lower() in english.DOING for each in self._said.of("not"))
        is_never = is_never or self._says("never")
        if (shown[0] in rows.fixed and shown[0].kind != "date") or (is_never and not shown[0].is_unique):
            raise Refused("it is not clear which rows or which column it asks for")
        return [self._select(column=column) for column in shown]

    def _ranking(self, grouping: dict[str, str]) -> list[Select]:
        tokens, sheet = self._tokens, self._sheet
        *others, top = sorted(tokens.use("top"), key=lambda each: each.text.lower() != "top")
        if others and (others[1:] or others[0].text.lower() != "top"):
            raise Refused(f"it ranks by both “{others[0].text}” and “{top.text}”")
        earlier = [each for each in self._said if each.start < top.start]
        is_nested = any(each.kind == "aggregate" or each.meaning in ("count", "amount") for each in earlier)
        is_nested = is_nested or (len(self._rows.measures) > 1 and any(each.kind == "measure" for each in earlier))
        is_in_time = top.meaning in ("latest", "earliest") and self._ask != "count" and not self._aggregate
        if is_nested and not (is_in_time or self._says("which", "who", "when")):
            raise Refused(f"it asks for a figure of the “{top.text}” rows")  # "The total of the top three".
        rank = self._places(top)
        if top.meaning in ("latest", "earliest"):
            by = self._time()
            shown = by if self._ask == "time" or self._says("date") else None
            shown = shown or (self._measure() if tokens.of("measure") or self._ask == "amount" else self._subject())
            if not (shown or sheet.label.is_unique):
                raise Refused("it does not say which column to give")
            return [self._select(column=shown or sheet.label, order_by=by.name, **rank)]
        is_per_group, is_often = bool(grouping), tokens.use("often")
        counts_rows = self._counted.kind in ("rows", "field", "value") and not self._counted.is_weak
        counts_rows = bool(is_often) or (counts_rows and not tokens.of("measure"))
        grouping = grouping or self._grouping(next(iter(tokens.use("grain")), Token()))
        # "Which is larger, A or B" ranks what it names, and "which order from A or B" does not.
        is_of_rows = any(self._said.near(each, -1).kind == "ask" for each in self._said.of("rows"))
        is_choice = self._says("which", "who") and not is_of_rows
        named = (each for each in self._rows.where if each.test == "is" and each.values[1:] and not each.negated)
        choices = [sheet.column(each.column) for each in named if is_choice and not self._says("of")]
        subject = None if grouping and not is_per_group else self._subject() or next(iter(choices), None)
        grouping = grouping or ({"group_by": subject.name} if subject and not subject.is_unique else {})
        if counts_rows and grouping and not is_per_group:
            by_rows = self._count({**grouping, **rank})
            by_units = [self._measure()] if self._counted.kind == "rows" and self._counted.columns else []
            by_units += [c for c in sheet.measures if c.is_headed(english.QUANTITIES) and self._counted.kind == "value"]
            return [by_rows, *(self._select(aggregate="sum", column=each, **grouping, **rank) for each in by_units)]
        if counts_rows and not (sheet.is_dated or (self._counted.columns and self._counted.kind == "rows")):
            raise Refused(f"it is not clear what “{top.text}” counts")
        return self._ranking_by_figure(top, subject, grouping, rank, is_per_group=is_per_group)

    def _ranking_by_figure(
        self, top: Token, subject: Column | None, grouping: dict[str, str], rank: dict[str, Any], *, is_per_group: bool
    ) -> list[Select]:
        label, is_named = self._sheet.label, bool(self._tokens.of("measure"))
        is_single = self._tokens.use("single") or (not is_named and any(map(self._names_rows, self._tokens)))
        is_figure = any(self._said.near(each, 1).kind in ("of", "filler") for each in self._tokens.of("measure"))
        by = self._measure()
        if by.is_headed({"rank", "position", "place", "priority"}):
            raise Refused(f"it is not clear which end of “{by.name}” is the {top.text}")
        if is_per_group:  # "The highest price in each category".
            if subject or self._aggregate or rank["limit"] > 1 or rank["skip"]:
                raise Refused("it ranks within groups")
            return [self._select(aggregate="most" if rank["order"] == "highest" else "least", column=by, **grouping)]
        if is_figure and subject is label and label.is_unique and not self._says("which", "who"):
            subject = None  # "The highest amount of an order".
        is_thing = not is_named or (any(map(self._names_rows, self._tokens)) and not is_figure)
        is_thing = label.is_unique and (is_thing or self._says("which"))
        of_rows = self._select(column=subject or (label if is_thing else by), order_by=by.name, **rank)
        if not grouping:
            if self._aggregate and not (subject or is_thing or by.is_headed({"total", "average"})):
                raise Refused("it does not say what to group by")
            return [of_rows]
        of_groups = self._select(aggregate=self._aggregate or "sum", column=by, **grouping, **rank)
        if self._aggregate or not subject or (rank["limit"] > 1 and not by.is_headed(english.NEVER_ADDED)):
            return [of_groups]
        if by.is_headed(english.NEVER_ADDED) or (is_single and not by.is_plural and not self._is_plural()):
            return [of_rows]
        return [of_groups] if top.meaning in ("most", "fewest") or by.is_plural else [of_rows, of_groups]

    def _places(self, top: Token) -> dict[str, Any]:
        numbers, nth = self._tokens.use("number", most=1), self._tokens.use("nth")
        limit = parse_quantity(numbers[0].text if numbers else "1")
        if limit is None or limit.unit or limit.figure % 1 or limit.figure < 1:
            raise Refused(f"“{numbers[0].text}” is no number of rows")
        order = "lowest" if top.meaning in ("lowest", "fewest", "earliest") else "highest"
        return {"order": order, "limit": int(limit.figure), "skip": int(nth[0].meaning) if nth else 0}

    def _subject(self) -> Column | None:
        """The column whose cells are asked for."""
        if self._ask == "time":
            return self._time()
        named = [each for each in self._tokens.of("field", "time", "flag") if each.start != self._counted.start]
        named = [each for each in named if not self._names_rows(each)] or named if self._rows.is_one_row else named
        headings = {"person": english.PEOPLE_HEADINGS, "place": english.PLACE_HEADINGS}.get(self._ask)
        if named and not (headings and (self._names_rows(named[0]) or named[0].kind != "field")):
            self._tokens.remove(named[0])
            return column_of(named[0])
        if headings is None:
            return None
        free = [each for each in self._sheet.labels if each.kind == "text" and each not in self._rows.fixed]
        likely = [each for each in free if each.is_headed(headings)]
        if self._ask == "person":
            names = [each for each in free if each is self._sheet.label and each.is_unique]
            is_a_name = names and names[0].distinct[0].replace(" ", "").isalpha() and names[0].distinct[0].istitle()
            doers = [each for each in free if each.heading.lower().endswith(english.DOERS)]
            likely = names if names and names[0] in likely else likely or names * bool(is_a_name) + doers
            likely = list(dict.fromkeys(likely))
        return one_of(likely, "who" if self._ask == "person" else "where")

    def _measure(self) -> Column:
        """The one that is named, or else the only one that it can be."""
        named = self._tokens.use("measure") or [each for each in self._tokens.of("rows") if each.columns]
        if named:
            return column_of(*([each for each in named if not each.is_weak] or named))
        measures = self._rows.measures
        said = {each.text.lower() for each in self._said.of("aggregate")}
        money = [each for each in measures if self._ask == "amount" and each.is_headed({"amount", "total", "price"})]
        is_bare = not self._tokens.of("figure") or self._sheet.is_dated
        headed = [each for each in measures if each.heading.lower() in said]  # A column "Total".
        return one_of(headed or money or measures * is_bare, "the figure")

    def _time(self) -> Column:
        named = self._tokens.use("time")
        return column_of(*named) if named else one_of([c for c in self._sheet.columns if c.kind == "date"], "the time")

    def _grouping(self, token: Token) -> dict[str, str]:
        if token.kind == "grain":
            return {"group_by": self._time().name, "grain": token.meaning}
        return {"group_by": column_of(token).name} if token.kind else {}

    def _select(self, column: Column | None = None, **fields: Any) -> Select:
        if column and fields.get("aggregate") == "sum" and not self._aggregate and not fields.get("grain"):
            # Nobody asked for a sum, and a firm's staff of 2022 and of 2023 do not add up to its staff.
            for time in (each for each in self._sheet.columns if each.kind == "date" and each.distinct[1:]):
                asked = [each.values for each in self._rows.where if each.column == time.name]
                is_yearly = len(time.distinct[0]) == 4 and not (self._sheet.label.is_unique or asked)
                is_one_time = time in self._rows.fixed and len(asked[0][0]) >= len(date_key(time.distinct[0]) or "")
                is_a_level = column.is_headed(english.LEVELS) and not is_one_time
                if (is_yearly or is_a_level) and time.name != fields.get("group_by"):
                    raise Refused(f"“{column.name}” is given for several times; name one, or ask for the total")
        return Select(where=self._rows.where, having=self._rows.having, column=column.name if column else "", **fields)

    def _finished(self, readings: list[list[Select]]) -> list[list[Select]]:
        select, sheet = readings[0][0], self._sheet
        is_named = self._says("which", "who") or any(sheet.label in each.columns for each in self._said.of("field"))
        if sheet.is_dated and select.column in ("", sheet.label.name) and not (is_named or self._ask == "count"):
            raise Refused("it does not say which column to give")  # The caption of accounts does not name their rows.
        used = {select.column, select.order_by, select.group_by, *(each.column for each in select.where)}
        is_of_units = select.column and sheet.column(select.column).is_headed(english.QUANTITIES)
        for token in self._tokens:
            word = token.text.lower()
            is_idle = token.kind in _IDLE or self._names_rows(token) or (token.is_weak and word in english.TRADING)
            # "Per head", "more than Ann" and "the value of the stock" each ask for more than the query gives.
            is_telling = word == "than" or (token.kind == "by" and word != "by") or (word == "value" and is_of_units)
            is_telling = is_telling or (word == "but" and len(select.where) < 2)
            if is_telling or not (is_idle or used & {each.name for each in token.columns}):
                raise Refused(f"“{token.text}” has no place in a query on {sheet.name}")
        return readings

    def _names_rows(self, token: Token) -> bool:
        """Whether it only says what the rows are."""
        column = token.columns[0] if token.kind == "field" else None
        is_key = column and column.is_unique and (column is self._sheet.label or column.is_headed(english.NAMING))
        return token.kind == "rows" or bool(is_key)

    def _is_plural(self) -> bool:
        return any(english.is_plural(each.text) for each in self._said.of("field", "rows", "measure", "value"))

    def _says(self, *words: str) -> bool:
        return any(each.text.lower() in words for each in self._said)
