"""What rules a proposal out, however sure the models are. They cannot see these faults, and code can."""

import re

from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.sources import Quote
from cocite_synthesis.model.witnesses import Proposal
from cocite_synthesis.question import Question
from cocite_synthesis.scoring.context import Context
from cocite_text.english.cues import gives_a_reason
from cocite_text.english.kinds import Kind
from cocite_text.english.lexicon import POSTS
from cocite_text.english.names import names_in
from cocite_text.values.sameness import kind_of

_LINK = re.compile(r"(?:https?://|www\.)\S+")
_MONEY = content_terms("dollars euros pounds yen cents pence thousands millions billions")
_LABELLED = r"(?i)(?:\b(?:number|no\.|id|reference):? |#)"
_CODE = re.compile(r"\b[A-Za-z]{1,6}-?\d{2,}[\w-]*")


def veto(context: Context, proposal: Proposal) -> str:
    """`roles` has the others: a denial, a plan, a rumour, and roles that are reversed."""
    question, sentence, value = context.question, proposal.sentence, proposal.value
    if value in sentence.text and value not in _LINK.sub("", sentence.text) and not _LINK.search(value):
        return "it has this only in a link"
    if question.focus and kind_of(value).dimension == "money" and not question.focus & _MONEY:
        return "it gives a sum of money, and no count"
    if question.wants_the_holder_of_a_post and value.split()[-1].lower() in POSTS:
        return "it gives a post, and not who holds it"
    # A number right after the thing itself says which one it is: "platform 4".
    nouns = re.findall(rf"(\w+) {re.escape(value)}\b", sentence.text)
    is_named_by_it = len(nouns) == sentence.text.count(value) and content_terms(" ".join(nouns)) == question.focus
    if question.focus and (is_named_by_it or re.search(_LABELLED + re.escape(value), sentence.text)):
        return "it gives a reference number, and no count"
    if question.kind is Kind.WHY and question.terms <= content_terms(value):
        return "it only repeats the question"
    if question.kind is Kind.WHY and not gives_a_reason(sentence.text, proposal.value):
        # A reason needs no such word where it follows the event: "The mill closed. Demand had collapsed."
        before = sentence.before.text if sentence.before else ""
        if len(question.terms & content_terms(before)) <= len(question.terms & content_terms(sentence.text)):
            return "it gives no reason"
    other = _other_code(question, sentence) or _other_of_its_kind(context, sentence)
    return other and f"it is about {other}"


def _other_of_its_kind(context: Context, sentence: Quote) -> str:
    """ "Tarn library", in a document without "Orla", for a question on "Orla library"."""
    source = sentence.source
    for name in context.names_missing_from(source.chunk.document_id):
        if asked := re.search(rf"{re.escape(name)} (\w{{3,}})(?<!ed)\b", context.question.text, re.IGNORECASE):
            others = (f"{other} {asked[1]}" for other in names_in(source.context, context.is_common_word))
            if content_terms(asked[1]) and (other := next((each for each in others if each in source.context), "")):
                return other
    return ""


def _other_code(question: Question, sentence: Quote) -> str:
    """A code of the series that the question names, in a sentence without the one that it names."""
    asked, given = ({_bare(code): code for code in _CODE.findall(text)} for text in (question.text, sentence.text))
    series = {re.sub(r"\d.*", "", code) for code in asked.keys() - given.keys()}
    return next((given[code] for code in given if code not in asked and re.sub(r"\d.*", "", code) in series), "")


def _bare(code: str) -> str:
    return code.replace("-", "").upper()
