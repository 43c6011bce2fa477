"""Removing a source leaves what there would be had it never been added, and the order of adding does not matter."""

import json
from functools import partial

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from cocite.v1 import knowledge_pb2
from tests.support.knowledge import claim

REPORT = (
    "The purchase gives the group its first factory outside Europe and a fleet of warehouse machines, and staff at both"
    " firms were told that no sites would close before the end of next year."
)
SURVEY = (
    "Nobody in the valley could recall a wetter spring, and the ferry stayed at its moorings for nine days while the"
    " river carried fences, hives and most of the barley down to the sea."
)
LINES = [
    REPORT,
    REPORT.replace("staff", "workers"),
    SURVEY,
    "Orla Venn was born in Tarsk.",
    "Orla Venn was born in Milbrook in 1970.",
    "Orla Venn is the chief executive of Keld Works.",
    "Piet Aarn is the chief executive of Keld Works.",
    "Keld Works acquired Sable Mills.",
    "Keld Works did not acquire Sable Mills.",
    "After a contest that had run since the early spring, Keld acquired Sable Mills in 2019.",
]
DOCUMENTS = ["d1", "d2", "d3", "d4"]
FEEDS = ["f1", "f2", "f3", "f4", "d1"]
DATES = ["", "2019-02-01", "2019-02-20", "2019-03-15", "2024"]
ALIASES = [("Keld Works", "Keld"), ("Orla Venn", "O. Venn"), ("Tarsk", "Milbrook"), ("Piet Aarn", "O. Venn")]
VOCABULARIES = [
    "",
    "relations:\n  SHADE: {wordings: [shade, tint], single_object: true, changes: true}",
    "relations:\n  PAIRED: {wordings: [shade], symmetric: true, single_object: true}\n"
    "  BACKS: {wordings: [back], opposite: SHUNS, single_subject: true}\n  SHUNS: {wordings: [shun]}",
]
AXIOMS = [
    "",
    *(json.dumps([{"id": "cap", "statement": "Fair.", "rule": {"predicate": "price", "max": m}}]) for m in (6, 9)),
]

PEOPLE, FIRMS = ["Orla Venn", "VENN, Orla", "O. Venn", "Piet Aarn"], ["Keld Works", "Keld", "Sable Mills"]


def _said(subjects, predicates, objects, times=("",)):
    return st.tuples(*map(st.sampled_from, (subjects, predicates, objects, times, (False, False, False, True))))


statements = st.one_of(
    _said(PEOPLE, ["born in"], ["Tarsk", "Milbrook"], ["", "1970", "1970-03", "1971"]),
    _said(PEOPLE, ["chief executive of"], FIRMS, ["", "2019", "2024"]),
    _said(FIRMS, ["acquired", "was bought by", "back", "shun"], FIRMS, ["", "2019"]),
    _said(FIRMS, ["price"], ["$5", "USD 5", "$8", "N/A"], ["", "", "2019-02-10"]),
    _said(FIRMS, ["is", "shade", "tint"], ["safe", "unsafe", "Keld", "Sable Mills"]),
    _said(FIRMS, ["supplies", "is a supplier to"], FIRMS),
)
confidences = st.sampled_from([0.8, 0.8, 0.5, 0.97])


class History(RuleBasedStateMachine):
    """Writes without waiting, so the background races them. `survivors` is how to put back what is left."""

    def __init__(self, knowledge):
        super().__init__()
        self.knowledge = knowledge.another()
        self.survivors = {}

    def write(self, key, action):
        action(self.knowledge)
        self.survivors[key] = action

    @initialize(random=st.randoms(use_true_random=False))
    def start(self, random):
        self.random = random
        self.write("axioms", lambda k: k.call("PutAxioms", text=AXIOMS[1]))

    @rule(
        name=st.sampled_from(DOCUMENTS),
        lines=st.lists(st.sampled_from(LINES), min_size=1, max_size=4),
        date=st.sampled_from(DATES),
        origin=st.sampled_from(["", "", "", "wire", "d2"]),
        about=st.sampled_from(
            [{}, {}, {"organization": "Keld Post"}, {"url": "https://keld.example/a"}, {"title": "A"}]
        ),
    )
    def put_document(self, name, lines, date, origin, about):
        self.write((name, "text"), lambda k: k.put(name, "\n".join(lines), date=date, origin=origin, **about))

    @rule(rows=st.lists(st.tuples(st.sets(st.sampled_from(FEEDS), min_size=1), statements, confidences), max_size=5))
    def import_claims(self, rows):
        self.add([(source, *said, confidence) for sources, said, confidence in rows for source in sorted(sources)])

    @rule(wrong=st.sampled_from(FEEDS), predicate=st.sampled_from(["price", "berth"]))
    def import_enough_to_learn_from(self, wrong, predicate):
        values = {source: "$8" if source == wrong else "$5" for source in FEEDS}
        self.add(
            [(s, f"Barge {n}", predicate, value, "", False, 0.8) for n in range(11) for s, value in values.items()]
        )

    def add(self, rows):
        self.knowledge.add(*(claim(*row[:-1], confidence=row[-1]) for row in rows))
        for row in rows:
            self.survivors[row] = claim(*row[:-1], confidence=row[-1])

    @rule(names=st.sets(st.sampled_from(DOCUMENTS + FEEDS), min_size=1, max_size=2))
    def remove(self, names):
        self.knowledge.remove(*names)
        self.survivors = {key: action for key, action in self.survivors.items() if key[0] not in names}

    @rule(pairs=st.lists(st.sampled_from(ALIASES), max_size=3))
    def put_aliases(self, pairs):
        self.write("aliases", lambda k: k.aliases(*pairs))

    @rule(text=st.sampled_from(VOCABULARIES))
    def put_vocabulary(self, text):
        self.write("vocabulary", lambda k: k.call("PutVocabulary", text=text))

    @rule(text=st.sampled_from(AXIOMS))
    def put_axioms(self, text):
        self.write("axioms", lambda k: k.call("PutAxioms", text=text))

    @rule(pick=st.integers(0, 99), trust=st.sampled_from([0.3, 0.95]), origin=st.sampled_from(["", "wire"]))
    def update_source(self, pick, trust, origin):
        if names := sorted(self.knowledge.sources()):
            self.knowledge.call("UpdateSource", id=names[pick % len(names)], trust=trust, origin=origin)

    @rule(pick=st.integers(0, 99), how=st.sampled_from(["keep", "keep_all", "strategy", "undo"]))
    def decide(self, pick, how):
        if conflicts := self.knowledge.conflicts():
            conflict = conflicts[pick % len(conflicts)]
            choices = {
                "keep": {"keep_fact_id": conflict.facts[-1].fact_id},
                "strategy": {"strategy": knowledge_pb2.STRATEGY_RECENCY},
            }
            choice = choices.get(how, {how: True})
            self.knowledge.call("ResolveConflict", conflict_id=conflict.id, replaces=conflict.decision.id, **choice)

    def teardown(self):
        if not self.survivors:
            return
        fresh = self.knowledge.another()
        by_people = [line for line in self.knowledge.dump() if json.loads(line)["kind"] in ("source", "decision")]
        claims = [row for row in self.survivors.values() if not callable(row)]
        self.random.shuffle(claims)
        steps = [action for action in self.survivors.values() if callable(action)]
        steps += [partial(lambda rows, k: k.add(*rows), claims[start::3]) for start in range(3)]
        steps.append(lambda k: k.call("LoadInputs", records=by_people))
        self.random.shuffle(steps)
        for step in steps:
            step(fresh)
        lived, expected = self.knowledge.rows(), fresh.rows()
        for table, rows in expected.items():
            assert lived[table] == rows, table


def test_any_history_settles_to_what_its_survivors_give_in_another_order(knowledge):
    brief = settings(max_examples=8, stateful_step_count=15, phases=[Phase.generate])
    run_state_machine_as_test(lambda: History(knowledge), settings=brief)
