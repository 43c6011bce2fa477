"""Who is speaking, and to whom, at each place in a document: the people that "I" and "you" stand for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cocite_knowledge.extraction.extracted import Referent
from cocite_knowledge.extraction.rules.prepare.sentences import Sentence
from cocite_knowledge.extraction.rules.words import Kind, Word, lower_at
from cocite_text.english.cues import SAYING
from cocite_text.english.inflection import stems

_SAYING = SAYING | stems("address speak ask exclaim cry recall")
_LONGEST_SPEECH = 5000
"""In characters. Beyond this a closing mark has more likely been lost."""
_LONGEST_PAUSE = 40
"""The most characters between one speech and a reply to it, which leaves room for little but "Hakon said"."""
_LONGEST_LABEL = 3
_LEAD_INS = (",", ":", "--", "\u2014")

Resolver = Callable[[Word], Referent | None]


@dataclass(slots=True)
class Voice:
    """One speech, or one turn in a transcript."""

    speaker: Referent | None = None
    addressee: Referent | None = None
    start: int = 0
    end: int = 0
    invites_reply: bool = False


class Speech:
    """Reads a document's sentences in order. `resolve` gives whom a word of the current one stands for."""

    def __init__(self, resolve: Resolver) -> None:
        self._resolve = resolve
        self._turn = Voice()
        self._labels: set[str] = set()
        self._open: list[Voice] = []
        self._closed = Voice()
        self._changes: list[tuple[int, Voice]] = []
        self._offset = 0

    def voice_at(self, word: Word) -> Voice:
        voice = next((voice for at, voice in reversed(self._changes) if at <= word.start), Voice())
        return voice if self._offset + word.start - voice.start < _LONGEST_SPEECH else Voice()

    def enter(self, sentence: Sentence) -> None:
        self._offset = sentence.passage.offset
        unfinished: list[Voice] = []
        if sentence.opens_paragraph:
            self._take_turn(sentence.words)
            if sentence.marks and sentence.marks[0].at == sentence.start:  # A long speech opens each paragraph anew.
                unfinished, self._open = self._open, []
        self._changes = [(0, self._current())]
        for index, mark in enumerate(sentence.marks):
            if mark.opens:
                is_resumed = mark.at == sentence.start + index and index < len(unfinished)
                self._open.append(self._tagged(sentence, index) or (unfinished[index] if is_resumed else Voice()))
            elif self._open:
                self._close(self._offset + mark.at)
            self._changes.append((mark.at, self._current()))
        for word in sentence.words:
            if word.lower in ("you", "?"):
                self.voice_at(word).invites_reply = True

    def _close(self, at: int) -> None:
        """Where a speech and the tale that holds it end together, it is the speech that may be answered."""
        voice = self._open.pop()
        if at != self._closed.end + 1:
            self._closed = voice
        self._closed.end = at

    def _current(self) -> Voice:
        return self._open[-1] if self._open else self._turn

    def _take_turn(self, words: Sequence[Word]) -> None:
        """A line of a transcript: "Lotte Maes: I joined in May"."""
        if not any(word.lower == ":" for word in words[1 : _LONGEST_LABEL + 1]):
            return
        named = self._resolve(words[0]) if words[0].kind is Kind.NAME and lower_at(words, 1) == ":" else None
        label = named.name if named else words[0].lower
        # One word before a colon may as well be a heading, until it comes again.
        speaker = named if " " in label or label in self._labels else None
        self._labels.add(label)
        other = self._turn.speaker if len(self._labels) == 2 and self._turn.speaker != speaker else None
        self._turn, self._open = Voice(speaker, other, self._offset + words[0].start), []

    def _tagged(self, sentence: Sentence, index: int) -> Voice | None:
        """The voice of the speech that opens at this mark, if the words around it say whose it is."""
        at = sentence.marks[index].at
        verb = _saying_verb(sentence, index)
        if verb is None:  # "I did," said Hakon. "I would again."
            goes_on = at == sentence.start and not sentence.opens_paragraph and self._follows(self._closed, at)
            return Voice(self._closed.speaker, self._closed.addressee, self._offset + at) if goes_on else None
        subject = _subject(verb)
        speaker = self._resolve(subject) if subject and not subject.first("conj") else None
        hearer = _hearer(verb)
        addressee = self._resolve(hearer) if hearer else self._answered(speaker, verb, at)
        return Voice(speaker, addressee, self._offset + at)

    def _answered(self, speaker: Referent | None, verb: Word, at: int) -> Referent | None:
        """A speech that comes straight after another is a reply, unless that one was meant for someone else."""
        last = self._closed
        if not (speaker and last.speaker and last.invites_reply and self._follows(last, at)) or verb.stem == "continu":
            return None
        is_meant = last.addressee is None or last.addressee.name == speaker.name
        return last.speaker if is_meant and last.speaker.name != speaker.name else None

    def _follows(self, voice: Voice, at: int) -> bool:
        return self._offset + at - voice.end <= _LONGEST_PAUSE


def _saying_verb(sentence: Sentence, index: int) -> Word | None:
    """The last one before a speech, or else the first one after it."""
    words, marks = sentence.words, sentence.marks
    start = marks[index - 1].at if index else -1
    before = [word for word in words if start < word.start < marks[index].at]
    if before:
        is_lead_in = sentence.passage.text[before[-1].start : marks[index].at].rstrip().endswith(_LEAD_INS)
        return next((word for word in reversed(before) if is_lead_in and _says(word)), None)
    later = marks[index + 1 : index + 3]
    if not later or later[0].opens:
        return None
    after = (word for word in words if word.start > later[0].at and (len(later) == 1 or word.start < later[1].at))
    return next(filter(_says, after), None)


def _says(word: Word) -> bool:
    return word.is_verb and word.stem in _SAYING and not word.first("agent", "auxpass")


def _subject(verb: Word) -> Word | None:
    while not verb.first("nsubj") and verb.dep in ("conj", "advcl", "xcomp") and verb.head:
        verb = verb.head
    return verb.first("nsubj")


def _hearer(verb: Word) -> Word | None:
    """Who is addressed: "said to Hakon", "told Hakon", "addressed Hakon, saying", "addressing Hakon, said"."""
    for each in (verb, verb.head, *verb.each("advcl")):
        if each and _says(each):
            direct = each.first("dative", "dobj") if each.stem in ("tell", "address", "ask", "answer") else None
            if hearer := each.after("to") or direct:
                return hearer
    return None
