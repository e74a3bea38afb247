"""What every recogniser returns."""

from typing import NamedTuple

PERSON, PLACE, ORGANISATION = TYPES = ("person", "place", "organisation")


class Entity(NamedTuple):
    start: int
    end: int
    type: str  # one of `TYPES`
