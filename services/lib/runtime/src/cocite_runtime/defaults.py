"""The event types that a plan means when it names none. Match and Resolve must agree on them.

No other code names a relation: what else there is to know of one is in the vocabulary.
"""

DEATH = "DEATH"
KILL = "KILL"
DEATHS = (DEATH, KILL)

BENEFITS = ("APPOINTED_AS", "CORONATION", "BOON", "SUPPORTED", "COMMAND", "RESCUED")
NEVER_BENEFITS = frozenset({*DEATHS, "BATTLE"})

ACTS = ("SUPPORTED", "DEFENDED", "COMMAND")
"""What a "why" question asks about."""
MOTIVES = ("VOW", "COMMAND", "BOON")
"""Strongest first."""
TO_ANOTHER = ("COMMAND", "BOON")
"""Motives that have an addressee, and explain only acts that concern them."""
DONE_ALONE = ("VOW",)
"""A lone participant of these is their agent, and of any other its patient."""

ABBREVIATION = "ABBREVIATION"
"""From a name to its acronym. The two are then one entity."""


def event_type(name: str) -> str:
    return "BOON" if name == "BLESSED" else name
