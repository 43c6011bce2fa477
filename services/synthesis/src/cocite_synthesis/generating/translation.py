"""Putting a graph answer, which templates word in English, into another language."""

from dataclasses import replace

from cocite_models.llm import LanguageModel, LanguageModelError, Unreadable, time_for_the_model
from cocite_synthesis.checking.particulars import missing_figures
from cocite_synthesis.generating.prompt import rewording_prompt
from cocite_synthesis.model.anchors import anchor_text
from cocite_synthesis.model.answers import LANGUAGE_MODEL, Answer
from cocite_synthesis.model.labels import labels_in, read_sentences, without_labels
from cocite_synthesis.writing.draft import Mark, tagged
from cocite_text.languages import language_name, primary_language


def reworded(answer: Answer, language: str, model: LanguageModel | None) -> Answer:
    """The answer in `language`; or, if that cannot be done faithfully, in English with a note that says so."""
    if primary_language(language) == "en":
        return answer
    if model is None:
        note = f"The answer is in English. Answering in {language_name(language)} needs a language model."
        return replace(answer, notes=(*answer.notes, note))
    anchors = {citation.label: anchor_text(citation.anchor) for citation in answer.citations}
    original = answer.text
    for label, anchor in anchors.items():
        original = original.replace(f"[{label}]{anchor}", f"[{label}]")
    prompt = rewording_prompt(original, language)
    try:
        text = _translation(original, prompt, anchors, model)
    except LanguageModelError as error:
        note = f"The answer is in English, as it could not be put into {language_name(language)}."
        degraded = {**answer.degraded, LANGUAGE_MODEL: str(error)}
        return replace(answer, prompt=prompt, notes=(*answer.notes, note), degraded=degraded)
    note = "A language model translated this answer. Its labels and figures were checked, and its wording was not."
    return replace(answer, text=text, language=language, model=model.name, prompt=prompt, notes=(*answer.notes, note))


def _translation(original: str, prompt: str, anchors: dict[str, str], model: LanguageModel) -> str:
    reply = model.generate(prompt, timeout=time_for_the_model())
    reply.require_whole()
    if set(labels_in(reply.text)) != set(labels_in(original)):
        raise Unreadable("the language model's translation changed the labels")
    ours, theirs = without_labels(original), without_labels(reply.text)
    if missing_figures(theirs, ours) or missing_figures(ours, theirs):
        raise Unreadable("the language model's translation changed a figure")
    pieces = []
    for sentence in read_sentences(reply.text):
        tags = "".join(f"[{label}]{anchors.get(label, '')}" for label in sentence.labels)
        pieces.append(sentence.lead + tagged(sentence.text, tags + Mark.UNCHECKED.value))
    return "".join(pieces).strip()
