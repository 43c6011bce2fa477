"""How a passage may word the events that a plan asks about, for a search of the text where the facts fall short."""

from collections.abc import Iterator, Sequence

from cocite_knowledge.model.vocabulary import Vocabulary
from cocite_text.english.inflection import past_participle, past_tense

_MOST_WORDINGS = 200


def wordings_for(relations: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    """Each verb in its base form and its past forms, then the nouns. None for a relation that is not listed."""
    listed = [vocabulary.relations[name] for name in relations if name in vocabulary.relations]
    verbs = (text for relation in listed for text in (*relation.wordings, *relation.asked_as) if text != relation.name)
    forms = [form for verb in verbs for form in _forms(verb.lower().replace("_", " "))]
    return list(dict.fromkeys([*forms, *(noun for relation in listed for noun in relation.nouns)]))[:_MOST_WORDINGS]


def _forms(wording: str) -> Iterator[str]:
    verb, space, rest = wording.partition(" ")
    if verb == "be":
        yield from filter(None, [rest])
    else:
        past = past_tense(verb, infinitive=True)
        yield from (form + space + rest for form in (verb, past, past_participle(past)))
