"""What every recogniser returns."""

from typing import NamedTuple


class Entity(NamedTuple):
    start: int
    end: int
    type: str  # one of `options.TYPES`
