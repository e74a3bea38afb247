"""What every recogniser returns, and what its names come to."""

from typing import NamedTuple

PERSON, PLACE, ORGANISATION = TYPES = ("person", "place", "organisation")


class TypedSpan(NamedTuple):
    start: int
    end: int
    type: str  # one of `TYPES`


class Entity(NamedTuple):
    """A person, a place or an organisation, under all its spellings."""

    name: str
    type: str
    aliases: tuple[str, ...]
