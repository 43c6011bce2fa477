"""The ornaments of epic and scripture, which a parser trained on news misreads: invocations and epithets."""

from collections.abc import Sequence

from cocite_knowledge.extraction.rules.words import BREAKS, Kind, Word, kind_at, lower_at
from cocite_text.english.lexicon import BE, HAVE, PEOPLE, word_set

_LONGEST_ADDRESS = 9
_LONGEST_PRAISE = 7


def without_address(words: Sequence[Word]) -> list[Word]:
    """Drop "O king" with the commas around it."""
    kept: list[Word] = []
    index = 0
    while index < len(words):
        if words[index].text == "O" and lower_at(words, index + 1).isalpha():
            limit = min(len(words), index + _LONGEST_ADDRESS + 1)
            end = next((at for at in range(index, limit) if words[at].lower in BREAKS), None)
            if end is not None:
                if kept and kept[-1].lower == "," and not _would_join_names(kept, words, end + 1):
                    kept.pop()
                index = end + (words[end].lower == "," or not kept)
                continue
        kept.append(words[index])
        index += 1
    return kept


def _would_join_names(kept: Sequence[Word], words: Sequence[Word], index: int) -> bool:
    """Whether dropping a comma would run two names together: "Warned by Brenna, O sire, king Cedric fled"."""
    opens_name = index < len(words) and (words[index].is_capitalised or words[index].lower in PEOPLE)
    return opens_name and len(kept) > 2 and kept[-2].is_capitalised


def without_praise(words: Sequence[Word]) -> list[Word]:
    """Drop an ornament beside a name: "Hakon, that terror of his foes, ...", "that best of men, namely Hakon"."""
    kept: list[Word] = []
    index = 0
    while index < len(words):
        end = _praise_end(words, index)
        if end and lower_at(kept, len(kept) - 1) == "," and kind_at(kept, len(kept) - 2) is Kind.NAME:
            kept.pop()
            index = end + (words[end].lower == "," and _praise_end(words, end + 1) is None)
        elif end and words[end].lower == "," and (name := _named_after(words, end + 1)) is not None:
            kept.append(words[name])
            index = name + 1 + (lower_at(words, name + 1) == ",")
        else:
            kept.append(words[index])
            index += 1
    return kept


def _praise_end(words: Sequence[Word], start: int) -> int | None:
    if lower_at(words, start) != "that":
        return None
    for index in range(start + 1, min(len(words), start + _LONGEST_PRAISE + 2)):
        word = words[index]
        if word.lower in BREAKS:
            inside = {each.lower for each in words[start + 1 : index]}
            is_noun_phrase = not inside.isdisjoint({"of", "among"}) or words[index - 1].lower in PEOPLE
            return index if is_noun_phrase and inside.isdisjoint(BE | HAVE) else None
        if word.kind is Kind.NAME and lower_at(words, index + 1) != "'s" and words[index - 1].lower != "the":
            return None
    return None


def _named_after(words: Sequence[Word], index: int) -> int | None:
    is_introduced = lower_at(words, index) == "namely"
    if is_introduced:
        index += 1 + (lower_at(words, index + 1) == ",")
    is_enclosed = is_introduced or lower_at(words, index + 1) in BREAKS
    is_name = kind_at(words, index) in (Kind.NAME, Kind.RELATIVE) and lower_at(words, index + 1) != "'s"
    return index if is_name and is_enclosed else None


def is_praised(noun: Word) -> bool:
    """Whether a noun is an epithet: "that tiger among men", "that best of kings", "that scorcher of foes"."""
    kind = noun.after("of", "among")
    is_title = noun.tag == "JJS" or noun.lower.endswith(("er", "or", "most")) or noun.has(word_set("among"))
    return is_title and kind is not None and kind.lower.endswith(("s", "men")) and noun.has(word_set("that"), "det")
