"""Join a description of someone into one word: "the son of Hakon", "Acme's chief executive Lotte Maes"."""

from collections.abc import Sequence

from cocite_knowledge.extraction.rules.prepare.alias_index import AliasIndex
from cocite_knowledge.extraction.rules.words import Kind, Tie, Word, joined, kind_at, lower_at
from cocite_knowledge.model.vocabulary import EntityType, Vocabulary
from cocite_text.english.lexicon import KIN, NOT_THE_HOLDER, RULERS, SENTENCE_OPENERS

_OWNERS = (Kind.NAME, Kind.CLASS)
_LONGEST_ROLE = 3


class EpithetSpotter:
    def __init__(self, aliases: AliasIndex, vocabulary: Vocabulary) -> None:
        self._aliases = aliases
        self._roles = {role.lower() for relation in vocabulary.relations.values() for role in relation.roles}
        self._offices = {
            role.lower()
            for relation in vocabulary.relations.values()
            if relation.subject_type is EntityType.PERSON or relation.once
            for role in relation.roles
        }

    def spot(self, words: Sequence[Word], text: str) -> list[Word]:
        spotted: list[Word] = []
        index = 0
        while index < len(words):
            found = self._described(words, index, text) or self._introduced(words, index, text)
            if found is None:
                spotted.append(words[index])
                index += 1
                continue
            word, index = found
            if lower_at(spotted, len(spotted) - 1) == "the":
                spotted.pop()
            spotted.append(word)
        return _with_names_attached(spotted) if any(word.tie for word in spotted) else spotted

    def _described(self, words: Sequence[Word], index: int, text: str) -> tuple[Word, int] | None:
        """A relative, or an epithet among the aliases, and the index after it."""
        if words[index].kind in _OWNERS and lower_at(words, index + 1) == "'s":
            # One adjective may come between: "Hakon's eldest son".
            has_adjective = lower_at(words, index + 3) in KIN and _is_adjective(lower_at(words, index + 2))
            owner, noun = index, index + 2 + has_adjective
        elif lower_at(words, index + 1) == "of":
            owner, noun = index + 2 + (lower_at(words, index + 2) in ("the", "king")), index
            if kind_at(words, owner) not in _OWNERS or lower_at(words, owner + 1) == "'s":
                return None
        else:
            return None
        end, role = max(owner, noun) + 1, lower_at(words, noun)
        is_ruler = role in RULERS and noun == index
        is_ruler = is_ruler and (lower_at(words, index - 1) == "the" or kind_at(words, index - 1) is Kind.NAME)
        has_two_owners = lower_at(words, owner + 1) == "and" and kind_at(words, owner + 2) is Kind.NAME
        if name := self._aliases.epithet(role, words[owner].value):
            word = joined(words[index:end], text, Kind.NAME, name)
        elif (role in KIN or is_ruler) and not has_two_owners:
            word = joined(words[index:end], text, Kind.RELATIVE)
            word.type = EntityType.PERSON
        else:
            return None
        word.tie, word.gloss = Tie(role, words[owner]), words[end - 1].gloss
        return word, end

    def _introduced(self, words: Sequence[Word], index: int, text: str) -> tuple[Word, int] | None:
        """A name after its office: "Acme founder Lotte Maes"."""
        if words[index].kind is not Kind.NAME or words[index].type is EntityType.GROUP:
            return None
        is_possessive = lower_at(words, index + 1) == "'s"
        first = index + 1 + is_possessive
        for end in range(first + 1, first + _LONGEST_ROLE + 1):
            if kind_at(words, end) is Kind.NAME:
                role = " ".join(word.lower for word in words[first:end])
                if role not in (self._roles if is_possessive else self._offices) or lower_at(words, end + 1) == "'s":
                    return None
                words[end].tie = Tie(role, words[index])
                return words[end], end + 1
        return None


def _is_adjective(word: str) -> bool:
    return word not in SENTENCE_OPENERS | NOT_THE_HOLDER and word != ","


def _with_names_attached(words: Sequence[Word]) -> list[Word]:
    """Reduce "Hakon's son Wulfric" and "Wulfric, the son of Hakon," to the name, which keeps the tie."""
    kept: list[Word] = []
    index = 0
    while index < len(words):
        word = words[index]
        second = index + 1
        while lower_at(words, second) in (",", "namely") and second < index + 4:
            second += 1
        other = words[second] if second < len(words) else word
        between = {each.lower for each in words[index + 1 : second]}
        after = lower_at(words, second + 1)
        name, description = (other, word) if word.tie and not other.tie else (word, other)
        is_same = description.kind is Kind.RELATIVE or description.value == name.value
        is_pair = name.kind is Kind.NAME and not name.tie and description.tie and is_same and after != "'s"
        # In "the son of Hakon's son, Cedric", the name is that of the whole.
        is_part = lower_at(kept, len(kept) - 1) == "of" and lower_at(kept, len(kept) - 2) in KIN and name is other
        is_pair = is_pair and not (is_part and between)
        in_list = lower_at(words, second + 2) == "and" and after == "," and kind_at(words, second + 3) is Kind.NAME
        in_list = in_list or (lower_at(kept, len(kept) - 1) == "," and kind_at(kept, len(kept) - 2) is Kind.NAME)
        if is_pair and ("namely" in between or not between or (after in (",", ".", ";") and not in_list)):
            # In "Runa the Dane, Hakon's wife", the wife is Runa.
            is_byname = lower_at(kept, len(kept) - 1) == "the" and kind_at(kept, len(kept) - 2) is Kind.NAME
            (kept[-2] if is_byname and name is word else name).tie = description.tie
            kept.append(name)
            index = second + 1 + (bool(between) and after == "," and lower_at(words, second + 2) not in ("who", "and"))
        else:
            kept.append(word)
            index += 1
    return kept
