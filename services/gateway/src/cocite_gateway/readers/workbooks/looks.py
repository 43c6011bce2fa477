"""What a person sees of a sheet beyond its stored values. Rows and columns count from 0."""

from dataclasses import dataclass, field

Place = tuple[int, int]

UNCALCULATED = "#UNCALCULATED!"


@dataclass(slots=True)
class Looks:
    formats: dict[Place, str] = field(default_factory=dict)
    texts: dict[Place, str] = field(default_factory=dict)
    """In place of the value: nothing if it is struck out, or its text with what is raised and lowered."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    """Where calamine cannot tell."""
    has_pictures: bool = False
    """That may hold text."""
    has_charts: bool = False
    has_comments: bool = False
    text_boxes: list[str] = field(default_factory=list)
    """Their paragraphs."""
    has_unread_text_boxes: bool = False
