"""The user's aliases, indexed for finding in a sentence."""

from collections.abc import Mapping, Sequence

from cocite_knowledge.extraction.rules.words import Kind, Word, lower_at, split_words
from cocite_knowledge.model.aliases import Aliases
from cocite_text.english.lexicon import ARTICLES
from cocite_text.english.names import name_key


class AliasIndex:
    def __init__(self, aliases: Mapping[str, str]) -> None:
        self._aliases = Aliases((name, alias) for alias, name in aliases.items())
        self._epithets: dict[tuple[str, str], str] = {}
        self._phrases: dict[tuple[str, ...], str] = {}
        for alias in sorted(aliases):
            if (name := self.name_of(alias)) is None:
                continue
            words = [word.lower for word in split_words(alias, 0, len(alias))]
            words = words[1:] if words and words[0] in ARTICLES else words
            if len(words) > 2 and words[1] == "of":
                owner = " ".join(words[3:] if words[2] == "the" else words[2:])
                self._epithets[words[0], self._aliases.key(owner)] = name
            elif len(words) > 2 and words[-2] == "'s":
                self._epithets[words[-1], self._aliases.key(" ".join(words[:-2]))] = name
            elif len(words) > 1:
                self._phrases[tuple(words)] = name
        self._lengths: dict[str, list[int]] = {}
        for first, length in sorted({(phrase[0], len(phrase)) for phrase in self._phrases}, reverse=True):
            self._lengths.setdefault(first, []).append(length)

    def name_of(self, written: str) -> str | None:
        """The name that this is, or is an alias of; None if the user lists it as neither."""
        return self._aliases.name_of(self._aliases.resolve(name_key(written)))

    def epithet(self, noun: str, owner: str) -> str | None:
        """Who "the `noun` of `owner`" is, which is also "`owner`'s `noun`"."""
        return self._epithets.get((noun, self._aliases.key(owner)))

    def phrase_at(self, words: Sequence[Word], index: int) -> tuple[int, str] | None:
        """The length and name of the longest alias of several words that starts here."""
        for length in self._lengths.get(words[index].lower, ()):
            run = words[index : index + length]
            name = self._phrases.get(tuple(word.lower for word in run))
            is_marked = any(word.is_capitalised for word in run) or lower_at(words, index - 1) == "the"
            if name and is_marked and all(word.kind is Kind.PLAIN for word in run):
                return length, name
        return None
