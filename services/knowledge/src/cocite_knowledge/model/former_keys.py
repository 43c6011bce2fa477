"""The keys that a claim may have had in an earlier release, or before its collection learned more of its names.

People's decisions name conflicts and facts by ids that derive from keys, in databases and in archives alike.
Whoever changes how a key is made adds the old way here.
"""

from functools import lru_cache
from itertools import product

from cocite_knowledge.model.aliases import Learned
from cocite_knowledge.model.ids import entity_id
from cocite_knowledge.model.keys import Rules
from cocite_knowledge.model.records import Claim, Key, Statement
from cocite_knowledge.model.vocabulary import EntityType
from cocite_text.english.names import name_key
from cocite_text.values.people import list_key, read_people
from cocite_text.values.value import looks_like_people, read_value


def former_keys(rules: Rules, claim: Claim) -> set[Key]:
    spellings = product(*(_as_written(name, claim.quote) for name in (claim.subject, claim.object)))
    statements = (claim.statement._replace(subject=subject, object=target) for subject, target in spellings)
    return {key for each in statements for key in _keys(rules, each, claim.object_type == EntityType.TIME)}


def _as_written(name: str, quote: str) -> set[str]:
    """The extractor may since have learned what a short name in the sentence stands for."""
    words = name.split()
    if not quote or name in quote or len(words) > 8:
        return {name}
    runs = (" ".join(words[start:end]) for end in range(len(words) + 1) for start in range(end))
    initials = "".join(word[0] for word in words if word[0].isupper())
    return {name, *(short for short in (*runs, initials) if short[:1].isupper() and short in quote)}


@lru_cache(maxsize=1 << 14)
def _keys(rules: Rules, statement: Statement, object_is_time: bool) -> frozenset[Key]:
    text = statement.object
    # A relation may have had no type of object, and anything shaped like a list of people kept only its initials.
    objects = {
        name_key(text),
        read_value(text).key,
        *([list_key(read_people(text))] if looks_like_people(text) else []),
    }
    keys = set()
    for earlier in _earlier_rules(rules):
        if keyed := earlier.key(statement, object_is_time=object_is_time):
            keys.add(keyed.key)
            for key, negated in product(() if keyed.inverted else objects, {keyed.key.negated, statement.denied}):
                keys.add(keyed.key._replace(object_id=entity_id(earlier.aliases.resolve(key)), negated=negated))
    return frozenset(keys)


@lru_cache(maxsize=16)
def _earlier_rules(rules: Rules) -> list[Rules]:
    """Before each decision on names; with nothing learned of names; and with no vocabulary either."""
    decided = sorted(rules.name_decisions, key=lambda each: each.decided_at)
    before = [rules.having(rules.learned, decided[:count]) for count in range(len(decided))]
    return [*before, rules.having(Learned(), ()), Rules("extends: none", rules.alias_pairs)]
