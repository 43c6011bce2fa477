"""Join each name into one word, so that the parser cannot split it or mistake it for a verb."""

import re
from collections.abc import Sequence
from itertools import takewhile

from cocite_knowledge.extraction.rules.prepare.alias_index import AliasIndex
from cocite_knowledge.extraction.rules.prepare.capitalisation import Usage, is_past_form
from cocite_knowledge.extraction.rules.prepare.name_shapes import (
    STYLES,
    after_post,
    is_edition,
    is_one_of_many,
    quoted_title_end,
)
from cocite_knowledge.extraction.rules.words import QUOTES, Kind, Word, joined, kind_at, lower_at, split_words
from cocite_knowledge.model.name_words import is_demonym
from cocite_knowledge.model.vocabulary import EntityType, Vocabulary
from cocite_text.english.lexicon import (
    BE,
    CALENDAR,
    EVENTS,
    FIRM_ENDINGS,
    GENERATIONS,
    HAVE,
    INSTITUTIONS,
    KIN,
    LEGAL_FORMS,
    NAME_PARTICLES,
    NOT_THE_HOLDER,
    OBJECT_PREPOSITIONS,
    PEOPLE,
    PLACE_ENDINGS,
    PLACE_OPENINGS,
    RANKS,
    SENTENCE_OPENERS,
    SITES,
    WORKS,
    word_set,
)

_TAKES_OF = INSTITUTIONS | word_set(
    "treaty battle siege duke earl isle gulf sea house order act book hall bay "
    "charter declaration marquis count professor secretary minister governor-general"
)
_TAKES_ON = word_set("treaty agreement convention declaration committee commission council panel report")
_OF_FIELDS = word_set("academy department ministry chamber institute school college museum office bureau university")
_TAKES_FOR = word_set("museum center centre institute society association agency council office department fund")
_BEFORE_MONTHS = word_set("in since until during last next this early late")
_SUFFIXES = (LEGAL_FORMS | GENERATIONS) - word_set("co sa ab limited incorporated corporation")
_NICKNAME = re.compile(r" [\"“][^\"”]+[\"”] ")
_OPENERS = frozenset({"", ":", "(", "!", "?", "."})
PLACED = ("-based", "-born", "-headquartered", "-owned", "-led", "-backed", "-controlled", "-funded", "-operated")


class NameSpotter:
    def __init__(self, usage: Usage, aliases: AliasIndex, vocabulary: Vocabulary, title: str) -> None:
        """`title` is the document's, if it is a name."""
        self._title = [word.lower for word in split_words(title, 0, len(title))]
        self._usage = usage
        self._aliases = aliases
        self._roles = {role for relation in vocabulary.relations.values() for role in relation.roles}
        # Offices are often capitalised, and are still no part of a name: "Acme Chief Executive Lotte Maes".
        self._offices = {
            tuple(role.lower().split())
            for relation in vocabulary.relations.values()
            if (relation.changes and relation.single_subject and relation.subject_type is EntityType.PERSON)
            for role in relation.roles
        } | {("founder",), ("co-founder",)}

    def spot(self, words: Sequence[Word], text: str) -> list[Word]:
        spotted: list[Word] = []
        index = 0
        while index < len(words):
            alias = self._aliases.phrase_at(words, index)
            if alias is None and words[index].text.islower():
                spotted.append(words[index])
                index += 1
                continue
            end = quoted_title_end(words, index) or self._name_end(words, index, text)
            if (own := self._title_end(words, index)) >= max(end, index + 1) and not alias:
                end = own
                spotted.append(self._name(words, index, end, text, is_whole=True))
            elif alias and index + alias[0] >= end:
                end = index + alias[0]
                spotted.append(joined(words[index:end], text, Kind.NAME, alias[1]))
            elif end > index and not self._is_adjective(words, index, end):
                name = self._name(words, index, end, text)
                spotted.append(joined([spotted.pop(), name], text, Kind.NAME) if is_edition(spotted, name) else name)
            else:
                self._mark_place(words[index])
                end = index + (self._office_length(words, index) or 1)
                spotted += words[index:end]
            index = end
        return spotted

    def _is_adjective(self, words: Sequence[Word], start: int, end: int) -> bool:
        """A nationality or a party before a noun: "by Danish singer Ida Vane", "a Liberal candidate"."""
        following = words[end].text if end < len(words) else ""
        if not following.islower() or following in SENTENCE_OPENERS or is_past_form(following):
            return False
        is_noun = not following.endswith("s") and "noun" in self._usage.part_of_speech(following)
        is_noun = is_noun or "adj" in self._usage.part_of_speech(following)
        return all(
            is_demonym(word.text) or (is_noun and self._usage.is_adjective(word.text)) for word in words[start:end]
        )

    def _title_end(self, words: Sequence[Word], start: int) -> int:
        end = start + len(self._title)
        run = words[start:end]
        is_title = [word.lower for word in run] == self._title and any(word.is_capitalised for word in run[:1])
        return end if is_title else 0

    def _mark_place(self, word: Word) -> None:
        """Note the place in "Derby-based". There is none in "Cloud-based", "AI-based" or "Irish-born"."""
        if not word.text.endswith(PLACED) or not word.is_capitalised:
            return
        place = word.text.rpartition("-")[0]
        is_initials = place.isupper() and place not in ("US", "UK", "EU")
        if not (is_initials or self._usage.is_ordinary(place) or self._usage.is_nationality(place)):
            word.value = place

    def _name_end(self, words: Sequence[Word], start: int, text: str) -> int:
        word = words[start]
        if not self._is_name_word(words, start) or not self._starts_name(words, start, text):
            return start
        end = start + 1
        while (step := self._continuation(words, end)) and end - start < 12:
            end += step
        is_alone = end == start + 1
        return start if is_alone and word.lower.rstrip(".") in CALENDAR | STYLES | KIN else end

    def _starts_name(self, words: Sequence[Word], index: int, text: str) -> bool:
        word, following = words[index], lower_at(words, index + 1)
        opens = lower_at(words, index - 1) in _OPENERS or text[word.start - 1] in QUOTES
        if word.lower == "the" and not opens and word.text == "The":
            return self._is_name_word(words, index + 1)
        if word.lower.partition("'")[0] in SENTENCE_OPENERS - {"o"} or word.lower == "o":
            is_initials = word.text in ("US", "WHO", "IT")  # Any other is only stressed: "THE best".
            is_part = word.lower in ("may", "will") or not (opens or word.lower in ("the", "i", "o"))
            return is_initials or (is_part and self._is_name_word(words, index + 1))
        if not opens or self._aliases.name_of(word.text) or word.lower.rstrip(".") in STYLES:
            return True
        if word.lower in self._roles and self._is_name_word(words, index + 2):  # "Investor Lotte Maes"
            return False
        if self._usage.is_subject_of(word.text, following) or self._opens_long_name(words, index):
            return True
        goes_on = following == "'s" or (following == "of" and word.lower in _TAKES_OF)
        before_capital = goes_on or any(each.is_capitalised for each in words[index + 1 : index + 2])
        return self._usage.opens_with_name(word.text, before_capital=before_capital)

    def _opens_long_name(self, words: Sequence[Word], index: int) -> bool:
        """Whether a first word that could be a verb is part of a name, as in "Drew Hansen left", "Fell Brewery, a"."""
        end = index + 1
        while self._is_name_word(words, end):
            end += 1
        if end == index + 1:
            return False
        first, after = words[index].lower, lower_at(words, end)
        if self._usage.is_pair(words[index].text, words[index + 1].text):
            return True
        is_subject = after in BE | HAVE or is_past_form(after)
        if first.endswith("ing"):  # "Buying Orla Foods was a mistake"
            return is_subject and after not in BE and words[end - 1].lower in INSTITUTIONS | FIRM_ENDINGS
        return is_past_form(first) and (is_subject or after == "'s" or words[end - 1].lower in FIRM_ENDINGS)

    def _continuation(self, words: Sequence[Word], index: int) -> int:
        """How many more words belong to the name that reaches this far."""
        here, previous = lower_at(words, index), words[index - 1].lower
        if self._is_name_word(words, index):
            is_label = here == "a" or (previous, here) == ("war", "i")
            is_within = (
                here in OBJECT_PREPOSITIONS and self._is_name_word(words, index + 1) and words[index].text.istitle()
            )
            return int(here not in SENTENCE_OPENERS or is_label or is_within)
        if kind_at(words, index) is Kind.QUANTITY:
            return int(here.isdigit() and len(here) < 4 and previous not in CALENDAR)
        if here == "of" and previous in EVENTS | {"act"} and index + 1 < len(words) and words[index + 1].is_year:
            return 2
        if here == ",":
            return 2 if lower_at(words, index + 1).rstrip(".") in _SUFFIXES else 0
        if here == "'s":  # "St. Olaf's Academy" and "Children's Aid Fund", but not "Orla's Labour Party".
            is_one = lower_at(words, index + 1) in SITES | {"club", "church"} and not self._is_name_word(
                words, index + 2
            )
            is_common = previous in ("children", "women", "men", "people") or lower_at(words, index - 2) == "st."
            return 2 if (is_one or is_common) and self._is_name_word(words, index + 1) else 0
        if here == "and":  # "Academy of Arts and Letters"
            is_last = self._is_name_word(words, index + 1) and not self._is_name_word(words, index + 2)
            is_field = all(
                "noun" in self._usage.part_of_speech(each) for each in (previous, lower_at(words, index + 1))
            )
            is_of_body = lower_at(words, index - 2) == "of" and lower_at(words, index - 3) in _OF_FIELDS
            return 2 if is_last and is_field and is_of_body else 0
        if here == "the":
            return 2 if self._is_byname(words, index + 1) else 0
        links = self._links(words, index)
        goes_on = self._is_name_word(words, index + links) and lower_at(words, index + links) not in CALENDAR
        is_owner = here == "of" and lower_at(words, index + links + 1) == "'s" and previous not in _TAKES_OF
        return links + 1 if links and goes_on and not is_owner else 0

    def _links(self, words: Sequence[Word], index: int) -> int:
        """The number of small words here that may join two parts of a name: "van der", "of the", "&"."""
        here, previous = lower_at(words, index), words[index - 1]
        if (
            here == "&"
            or (here == "of" and self._takes_of(words, index - 1))
            or (here == "for" and previous.lower in _TAKES_FOR)
            or (here == "on" and previous.lower in _TAKES_ON)
        ):
            return 1 + (lower_at(words, index + 1) == "the")
        return len(list(takewhile(lambda word: word.lower in NAME_PARTICLES, words[index : index + 3])))

    def _is_byname(self, words: Sequence[Word], index: int) -> bool:
        """The last word of "Hakon the Bold"."""
        if not self._is_name_word(words, index) or self._is_name_word(words, index + 1):
            return False
        word = words[index].lower
        return "adj" in self._usage.part_of_speech(word) and not self._usage.is_nationality(word)

    def _is_name_word(self, words: Sequence[Word], index: int) -> bool:
        if kind_at(words, index) is not Kind.PLAIN:
            return False
        text, lower = words[index].text, words[index].lower
        # "April Berg" is a name; "in April Acme" and "on Monday Acme" are not.
        if lower in CALENDAR and (lower.endswith("day") or lower_at(words, index - 1) in _BEFORE_MONTHS):
            return False
        has_capital = text[0].isupper() or (text[0].isalpha() and text[1:2].isupper())  # also "iPhone"
        return has_capital and not text.endswith(PLACED) and not self._office_length(words, index)

    def _office_length(self, words: Sequence[Word], index: int) -> int:
        if not words[index].is_capitalised:
            return 0
        lowers = tuple(word.lower for word in words[index : index + 3])
        if lowers[0] in NOT_THE_HOLDER and len(lowers) > 1:
            return (length := self._office_length(words, index + 1)) and length + 1
        return next((length for length in (3, 2, 1) if len(lowers) >= length and lowers[:length] in self._offices), 0)

    def _name(self, words: Sequence[Word], start: int, end: int, text: str, *, is_whole: bool = False) -> Word:
        # "The" is kept only where it surely belongs to the title of a work.
        is_work = is_whole or words[start].quoted or lower_at(words, start - 1) in WORKS or lower_at(words, end) == "("
        is_work = is_work and INSTITUTIONS.isdisjoint(word.lower for word in words[start:end])
        run = words[start + (words[start].lower == "the" and end > start + 1 and not is_work) : end]
        name = joined(run, text, Kind.NAME)
        if self._aliases.name_of(name.text):
            return name
        is_body = any(word.lower.rstrip(".") in INSTITUTIONS | FIRM_ENDINGS for word in run[1:])
        is_body = is_body or (len(run) > 2 and run[0].lower in INSTITUTIONS)
        is_place = len(run) > 1 and run[-1].lower in PLACE_ENDINGS
        first = 0 if is_whole or (run[0].quoted and not run[-1].quoted) else after_post(run)
        if (
            first
            and (lower_at(words, start - 1) == "the" or self._usage.is_ordinary(run[-1].text))
            and not run[first - 1].text.endswith(".")
        ):
            first *= run[first - 1].lower in STYLES | {"leader", "speaker"}  # "the General Privacy Policy"
        if first:
            name.post, is_body = text[run[0].start : run[first - 1].end], False
        while first < len(run) - 1 and not (is_body or is_place) and self._is_title(run[first]):
            first += 1
        name.value = _NICKNAME.sub(" ", text[run[first].start : run[-1].end])
        before = run[first - 1].lower.rstrip(".") if first else lower_at(words, start - 1)
        name.title = before if first or before in RANKS else ""
        if is_body:
            name.type = EntityType.ORGANIZATION
        elif is_place:
            name.type = EntityType.PLACE
        elif name.post or name.title in STYLES | PEOPLE:
            name.type = EntityType.PERSON
        elif first == len(run) - 1 and (self._usage.is_class(run[-1].text) or is_one_of_many(words, start, end)):
            name.kind = Kind.CLASS
        elif len(run) == 1 and (self._usage.is_group(name.text) or self._is_nationality(words, start)):
            name.type = EntityType.GROUP
        return name

    def _takes_of(self, words: Sequence[Word], index: int) -> bool:
        """Whether "of" goes on with the name: "County of Kent", but not "the King of Kent" or "Ida Mason of Kent"."""
        word = words[index]
        if word.lower == "chief":
            return lower_at(words, index + 2) == "staff"
        if index and words[index - 1].is_capitalised and word.lower not in _TAKES_OF:
            before = words[index - 1].lower
            if before not in SENTENCE_OPENERS | PLACE_OPENINGS and "adj" not in self._usage.part_of_speech(before):
                return False
        is_noun = "noun" in self._usage.part_of_speech(word.lower) and word.lower not in PEOPLE
        is_noun = is_noun and not word.lower.endswith(("crat", "ican"))
        return word.lower in _TAKES_OF or (is_noun and not self._aliases.name_of(word.text))

    def _is_nationality(self, words: Sequence[Word], index: int) -> bool:
        """Whether a word names a people: "the French", "Greek prime minister", but not someone called Norman."""
        before_office = any(office[0] == lower_at(words, index + 1) for office in self._offices)
        return (before_office or lower_at(words, index - 1) == "the") and self._usage.is_nationality(words[index].text)

    def _is_title(self, word: Word) -> bool:
        return word.lower.rstrip(".") in STYLES or any(
            map(self._usage.is_people, (word.text, word.text.removesuffix("s")))
        )
