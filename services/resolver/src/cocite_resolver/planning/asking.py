"""What a whole question means."""

from typing import NamedTuple

from cocite_resolver.plan import Grain, Intent, Role, TemporalOrder, Wanted
from cocite_resolver.planning.meaning import (
    Clause,
    Predicate,
    Thing,
    crossed,
)


class Asking(NamedTuple):
    """A question about what `thing` reaches, or about the events of its last step, with `other` if that is given."""

    intent: Intent
    thing: Thing
    other: Thing | None = None
    wanted: Wanted = Wanted.PARTICIPANT
    grain: Grain | None = None
    order: TemporalOrder | None = None


class Open(NamedTuple):
    """A clause after a question word, whose complement may be what is asked for."""

    subject: Thing
    predicate: Predicate


def closed(clause: Open) -> Clause:
    return Clause(clause.subject, clause.predicate.verb.step, clause.predicate.complement)


def about(intent: Intent, event: Clause) -> Asking | None:
    """A question about an event itself. With both participants given, both must be plain names."""
    subject, step, complement = event
    if subject.name is None or (complement is not None and not event.is_about_names):
        return None
    if complement is not None and step.from_role is Role.PATIENT:
        subject, step, complement = complement, step.back, subject
    thing = crossed(subject, step)
    return thing and Asking(intent, thing, complement)
