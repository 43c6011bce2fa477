"""Mentions as the planner takes them, with agents and patients in place of subjects and objects."""

from collections.abc import Iterator

from cocite.v1 import common_pb2, resolver_pb2
from cocite_knowledge.linking.linker import Links
from cocite_knowledge.linking.mentions import Entity, NameMention, Sense
from cocite_knowledge.model.ids import public_id
from cocite_knowledge.model.vocabulary import EntityType, Relation, Vocabulary
from cocite_knowledge.store.catalogue import Common, Roles

ENTITY_TYPES = {
    kind.value: common_pb2.EntityType.Value(f"ENTITY_TYPE_{kind}")
    for kind in EntityType
    if kind is not EntityType.UNKNOWN
}


def entity_message(entity: Entity) -> resolver_pb2.Entity:
    return resolver_pb2.Entity(
        id=public_id(entity.id),
        canonical_name=entity.name,
        type=ENTITY_TYPES.get(entity.type, common_pb2.ENTITY_TYPE_UNSPECIFIED),
        event_count=entity.event_count,
    )


def mention_messages(
    question: str, links: Links, roles: Roles, vocabulary: Vocabulary, common: Common
) -> list[resolver_pb2.Mention]:
    mentions: dict[tuple[range, range], resolver_pb2.Mention] = {}

    def at(span: range, rest: range = range(0)) -> resolver_pb2.Mention:
        if (span, rest) not in mentions:
            start, end = links.tokens[span.start].start, links.tokens[span.stop - 1].end
            mention = mentions[span, rest] = resolver_pb2.Mention(start=start, end=end, text=question[start:end])
            if rest:
                mention.rest_start, mention.rest_end = links.tokens[rest.start].start, links.tokens[rest.stop - 1].end
        return mentions[span, rest]

    for name in links.names:
        at(name.span).entities.append(_entity_candidate(name, roles, vocabulary))
    for span, sense, rest in links.relations:
        learned = common.relations.get(sense.relation)
        relation = vocabulary.relation(sense.relation)
        at(span, rest).relations.append(_relation_candidate(sense, relation, bool(learned and learned.single_object)))
    for span, kind in links.kinds:
        at(span).kind = kind
    return sorted(mentions.values(), key=lambda mention: (mention.start, mention.end, mention.rest_start))


def _entity_candidate(name: NameMention, roles: Roles, vocabulary: Vocabulary) -> resolver_pb2.EntityCandidate:
    def playing(*, patient: bool) -> Iterator[str]:
        for pairs, is_object in ((roles.as_subject, False), (roles.as_object, True)):
            for relation in (vocabulary.relation(known) for entity, known in pairs if entity == name.entity.id):
                if relation.symmetric or (is_object != relation.subject_is_patient) == patient:
                    yield relation.name
                    if patient and relation.entails:
                        yield relation.entails

    return resolver_pb2.EntityCandidate(
        entity=entity_message(name.entity),
        score=name.score,
        agent_of=sorted(set(playing(patient=False))),
        patient_of=sorted(set(playing(patient=True))),
    )


def _relation_candidate(sense: Sense, relation: Relation, is_learned_single: bool) -> resolver_pb2.RelationCandidate:
    single_object = is_learned_single if relation.single_object is None else relation.single_object
    sides = [(bool(relation.single_subject), relation.subject_kinds), (single_object, relation.object_kinds)]
    (single_agent, agent_kinds), (single_patient, patient_kinds) = sides[::-1] if relation.subject_is_patient else sides
    is_patient = sense.of_object != relation.subject_is_patient
    return resolver_pb2.RelationCandidate(
        event_type=relation.name,
        score=sense.score,
        form=resolver_pb2.Form.ValueType(sense.form),
        role=resolver_pb2.ROLE_PATIENT if is_patient else resolver_pb2.ROLE_AGENT,
        prepositions=sorted(sense.prepositions),
        single_agent=single_agent,
        single_patient=single_patient,
        value_type=relation.value_type,
        agent_kinds=agent_kinds,
        patient_kinds=patient_kinds,
    )
