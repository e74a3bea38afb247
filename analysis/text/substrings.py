"""Where some strings stand in a text, overlaps included."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ahocorasick_rs import AhoCorasick

_FEW = 5  # a pass of the automaton takes as long as about ten of `str.find`

Found = tuple[int, int, int]  # a string's number, its start and its end


def places(text: str, part: str) -> Iterator[int]:
    place = text.find(part)
    while place >= 0:
        yield place
        place = text.find(part, place + 1)


def searcher(parts: Sequence[str]) -> Callable[[str], list[Found]]:
    """What it finds is in no set order."""
    if len(parts) > _FEW:
        return partial(AhoCorasick(parts).find_matches_as_indexes, overlapping=True)
    return lambda text: [(n, at, at + len(part)) for n, part in enumerate(parts) for at in places(text, part)]
