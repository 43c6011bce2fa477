"""Giving each word of a question its place in one table: a column, a value, a number, a date or an operator."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from functools import lru_cache

from cocite_synthesis.model.analysis import terms
from cocite_synthesis.proposing.cells.query import Refused
from cocite_synthesis.proposing.cells.sheets import Sheet
from cocite_synthesis.proposing.cells.tokens import Token, Tokens
from cocite_text.columns import Column
from cocite_text.english import table_words as english
from cocite_text.english.inflection import singular, verb_stem
from cocite_text.english.lexicon import NEGATIONS, QUESTION_WORDS
from cocite_text.english.tokens import NO_CONTENT, in_words
from cocite_text.folding import fold
from cocite_text.values.dates import read_date
from cocite_text.values.quantities import parse_quantity
from cocite_text.values.reporting import Reported, periods_in
from cocite_text.values.units import unit_named

_WORD = re.compile(r"[^\W\d_]+(?:(?:\++|[#-])(?!\w))?|\d+")  # The grade "A+" is not "A-".
_PIECE = re.compile(rf"{_WORD.pattern}|[<>=!]=|<>|[<>=≤≥≠%+$€£¥₹]|'s\b|(?<!\w)-(?=[\d$€£])|(?<=\d)-(?=\d)")
_DOER = re.compile(r"(?<=...)(?:er|or|ee|ant|ly|ution|ve|ure|al)$")
_PER_UNIT = re.compile(r"\bunit (?=price|cost)")  # Such a column holds no units.
_KINDS = {"number": "measure", "date": "time", "text": "field", "flag": "flag"}
_LIGHT = {verb_stem(word, infinitive=True) for word in english.LIGHT_VERBS}
_TRADING = {verb_stem(word) for word in english.TRADING}
_OPERATORS = {word for word, *more in english.PHRASES if not more} | english.FILLERS | NO_CONTENT
_OF_PHRASES = {word for phrase in english.PHRASES for word in phrase} | _OPERATORS | {"fiscal", "half", "square"}
_LONGEST_PHRASE = 14
_LONGEST_UNIT = 3
_LONGEST_NAME = 6
_MOST_MEANT = 40


def words_of(text: str) -> list[str]:
    return list(map(singular, _WORD.findall(fold(text))))


@lru_cache(maxsize=1 << 14)
def stems_of(text: str, *, loosely: bool = False) -> frozenset[int]:
    text = _PER_UNIT.sub("", fold(in_words(text)))
    words = (word for word in _WORD.findall(text) if word not in NO_CONTENT)
    roots = (verb_stem(_DOER.sub("", singular(word)) if loosely else word) for word in words)
    return frozenset(terms(roots, "en"))


_PEOPLE = stems_of(" ".join(english.PEOPLE))


@lru_cache(maxsize=16)
def _reworded(question: str, *, has_ages: bool) -> str:
    text = (question if has_ages else re.sub(r"(?i)\boldest\b", "earliest", question)).replace("’", "'")
    for pattern, plainer in english.REWORDINGS.items():
        text = re.sub(pattern, plainer, text, flags=re.IGNORECASE)
    return text


class Vocabulary:
    """The words of a table."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._cells: dict[Column, dict[str, list[str]]] = {}
        """The cells that have each word, and under a "=" those that are just these words."""
        for column in (each for each in sheet.columns if each.kind in ("text", "flag")):
            holding = self._cells[column] = defaultdict[str, list[str]](list)
            totals = {column.cells[at] for at in sheet.totals}
            for cell in (each for each in column.distinct if each not in totals):
                words = words_of(cell)
                for key in {*words[:_LONGEST_PHRASE], f"={' '.join(words)}"}:
                    holding[key].append(cell)
        self._headings = {each: periods_in(in_words(each.heading))[1] for each in sheet.columns}
        self._has_times = sheet.is_dated or any(each.kind == "date" for each in sheet.columns)
        about = [(part.name, part.chunks[0].metadata) for part in sheet.parts or [sheet]]
        titles = [stems_of(f"{name} {each.title} {each.organization} {sheet.table.caption}") for name, each in about]
        self._title = frozenset.intersection(*titles)
        self._has_ages = any(each.is_headed({"age"}) for each in sheet.measures)
        is_a_list = sheet.chunks[0].anchor.sheet or sheet.chunks[0].document_id.lower().endswith((".csv", ".tsv"))
        is_of_people = (is_a_list and sheet.label.is_headed(english.PEOPLE_HEADINGS)) or self._title & _PEOPLE
        self._rows = english.ROW_NOUNS.union(
            english.PEOPLE if is_of_people else (),
            *(nouns for heading, nouns in english.WORKS.items() if any(c.is_headed({heading}) for c in sheet.labels)),
        )

    def values_in(self, question: str) -> dict[Column, list[str]]:
        """Cells with the question's words, the rarest word first."""
        words = set(words_of(question)) - NO_CONTENT
        held = {column: sorted((own.get(word, []) for word in words), key=len) for column, own in self._cells.items()}
        return {column: [cell for cells in own for cell in cells[:_MOST_MEANT]] for column, own in held.items()}

    def known_in(self, question: str) -> set[str]:
        stems = self._title.union(*map(stems_of, self._headings.values()))
        words = set(words_of(question)) - NO_CONTENT
        return {word for word in words if stems_of(word) & stems or any(word in own for own in self._cells.values())}

    def tag(self, question: str) -> Tokens:
        """Longer phrases are placed first. Raises Refused for a word that has no place."""
        text = _reworded(question, has_ages=self._has_ages)
        pieces, placed = list(_PIECE.finditer(text)), dict[int, Token]()
        self._require(each[0] for each in pieces if self._is_foreign(each[0]))  # Most tables are spared the rest.
        for length in range(min(len(pieces), _LONGEST_PHRASE), 0, -1):
            for at in range(len(pieces) - length + 1):
                span, covered = pieces[at : at + length], range(at, at + length)
                said, before = text[span[0].start() : span[-1].end()], pieces[at - 1][0].lower() if at else ""
                # A minus belongs to its number.
                is_free = placed.keys().isdisjoint(covered) and (span[-1][0] != "-" or length == 1)
                is_free = is_free and not (said[0] == "-" and before.isdigit() and length > 1)  # "2022-2023".
                if is_free and (token := next(self._meanings(said, before), None)):
                    placed |= dict.fromkeys(covered, replace(token, text=said, start=span[0].start()))
        self._require(piece[0] for at, piece in enumerate(pieces) if at not in placed)
        tokens = Tokens(dict.fromkeys(placed[at] for at in sorted(placed)))
        for at, token in enumerate(tokens):  # "Who" asks nothing in "people who".
            is_relative = token.text.lower() in QUESTION_WORDS and token.meaning != "thing"
            if is_relative and tokens.near(token, -1).kind not in ("", "ask", "filler", "by", "of", "to", "from"):
                tokens[at] = replace(token, kind="filler", meaning="")
        for token in tokens.of("from", "to"):  # "To Oslo" is of the destination, if there is one.
            ends = [each for each in self._sheet.labels if each.is_headed(english.ENDS[token.kind])]
            if ends and tokens.near(token, 1).kind == "value":
                tokens[tokens.index(token)] = replace(token, kind="field", columns=ends)
        if tokens and tokens[-1].text == "mean" and tokens.near(tokens[-1], -1).text != "the":
            raise Refused("it asks what a word means")
        return tokens

    def _require(self, unknown: Iterator[str]) -> None:
        if word := next(unknown, None):
            raise Refused(f"{self._sheet.name} has no column or value for the word “{word}”")

    def _is_foreign(self, word: str) -> bool:
        """It means nothing alone, and can be no part of a phrase."""
        if not word.isalpha() or len(word) <= _LONGEST_UNIT or fold(word) in _OF_PHRASES or self.known_in(word):
            return False
        return not (parse_quantity(f"1 {word}") or next(self._meanings(word, "in"), None))

    def _meanings(self, said: str, before: str) -> Iterator[Token]:
        """The likeliest first."""
        pieces, words, stems = tuple(_PIECE.findall(fold(said))), words_of(said), stems_of(said)
        phrase, is_filler = english.PHRASES.get(pieces or (said,)), fold(said) in english.FILLERS
        is_bare = bool(words) and pieces[0][0].isalnum() and (pieces[-1][0].isalnum() or said[-1] == "%")
        # A value such as "No" or "IT" is taken for one only with its capital.
        is_common = (phrase or is_filler) and (not before or said.islower() or said == "I")
        if is_bare and not is_common:
            yield from self._columns(each for each, own in self._headings.items() if words in _namings(own))
            if not (stems and stems <= self._title and said.islower() and before not in ("in", "for", "is", "are")):
                yield from self._values(words, said, is_whole=True)
        if phrase:
            own = [each for each, heading in self._headings.items() if words_of(heading) == words]
            yield from self._columns(own if phrase[0] in ("grain", "share", "change") or said == "name" else ())
            yield Token(phrase[0], meaning=phrase[1], columns=own if phrase[0] == "aggregate" else ())
        if is_filler:
            yield Token("verb" if fold(said) in english.VERBS else "filler")
        # Digits are part of a name in "invoice 1187", and in "2024" where the cells are such as "Q1 2024".
        for token in self._values(words, said, is_whole=False) if is_bare and said[-1].isdigit() else ():
            is_headed = any(each.is_headed({before, singular(before)}) for each in token.columns)
            is_period = not self._has_times and periods_in(said)[0] and periods_in(token.values[token.columns[0]][0])[0]
            yield from [token] * bool(is_headed or is_period)
        yield from _time_or_number(said)
        is_edged = pieces[0] in _OPERATORS or pieces[-1] in _OPERATORS
        if is_bare and stems and not is_edged and _OPERATORS.isdisjoint({*pieces} - {"of", "in", "per", "the", "s"}):
            yield from self._resembling(said, words, stems)

    def _resembling(self, said: str, words: list[str], stems: Set[int]) -> Iterator[Token]:
        headings, naming = self._headings, stems_of(" ".join(english.NAMING))
        is_light = verb_stem(fold(said), progressive=True) in _LIGHT
        yield from self._columns(each for each, own in headings.items() if stems_of(own) - naming == stems)
        partly = [each for each, own in headings.items() if stems <= stems_of(own)]
        groups = ([each for each, own in headings.items() if other <= stems_of(own)] for other in _synonyms(said))
        alike = next(filter(None, groups), [])
        if words[1:]:
            yield from self._columns(partly)
        elif stems <= self._title or words[0] in self._rows:  # "Sales" may be the rows or their amounts.
            yield Token("rows", columns=[each for each in (partly or alike) if each.kind == "number"])
        yield from self._columns(partly, is_weak=is_light)
        if not (is_light or (self._sheet.has_line_items and self._sheet.is_dated and said.islower())):
            yield from self._values(words, said, is_whole=False)
        if words[1:]:
            return
        roots = stems | stems_of(said, loosely=True)
        loosely = (each for each, own in headings.items() if roots & stems_of(own, loosely=True))
        yield from self._columns(alike if verb_stem(fold(said)) in _TRADING else (), is_weak=True)
        yield from self._columns(loosely, is_weak=True)
        yield from self._columns(alike, is_weak=words[0] in english.FIGURES)
        yield from self._columns(each for each in self._sheet.measures if each.unit and each.unit == unit_named(said))
        yield from [Token("verb")] * is_light + [Token("figure")] * (words[0] in english.FIGURES)
        yield from [Token("rows")] * any(other <= self._title for other in _synonyms(said))
        if words[0].startswith("un"):
            opposite = next(self._meanings(said[2:], "not"), Token())
            yield from [replace(opposite, meaning="not")] * (opposite.kind in ("value", "flag", "field", "time"))

    def _columns(self, found: Iterable[Column], *, is_weak: bool = False) -> Iterator[Token]:
        if columns := list(found):
            yield Token(_KINDS[columns[0].kind], columns=columns, is_weak=is_weak)

    def _values(self, words: list[str], said: str, *, is_whole: bool) -> Iterator[Token]:
        """Part of a name stands for all that have it, but "paid" never for "not paid"."""

        def fits(cell: str) -> bool:
            own = words_of(cell)
            is_plain = "@" not in cell and len(own) <= _LONGEST_NAME and NEGATIONS.isdisjoint(own)
            return is_plain and f" {' '.join(words)} " in f" {' '.join(own)} "

        values = {}
        for column, holding in self._cells.items():
            likely = min((holding.get(word, []) for word in words), key=len)
            likely = likely if len(likely) <= _MOST_MEANT else []
            cells = holding.get(f"={' '.join(words)}", []) if is_whole else list(filter(fits, likely))
            values[column] = [cell for cell in cells if fold(cell) == fold(said)] or cells
        if values := {column: cells for column, cells in values.items() if cells}:
            yield Token("value", columns=list(values), values=values)


def _namings(heading: str) -> tuple[list[str], list[str]]:
    return words_of(heading), words_of(heading.partition("(")[0])


@lru_cache(maxsize=1 << 10)
def _synonyms(word: str) -> list[frozenset[int]]:
    groups = (group for group in english.SYNONYMS if stems_of(word) <= stems_of(" ".join(group)))
    return [stems_of(other) for group in groups for other in group] if word.isalpha() else []


def _time_or_number(said: str) -> Iterator[Token]:
    if not said[-1].isalnum() and said[-1] not in "%$€£":
        return
    periods, rest = periods_in(said)
    if len(periods) == 1 and rest.strip(" ,") in ("", "of") and not said.lower().startswith("of"):
        is_whole = not said.lower().endswith(" of") and (periods[0].ordinal or not periods[0].months)
        yield from [Token("year" if said.isdigit() else "date", period=periods[0])] * bool(is_whole)
    elif not said.isalpha() and not said.isdigit() and said[0].isdigit() and (day := read_date(said)):
        yield Token("date", period=Reported(day.year, day.month or 0, day.day or 0))
    if parse_quantity(said) and not said.lower().startswith("a "):
        yield Token("number")
