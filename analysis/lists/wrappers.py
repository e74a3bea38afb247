"""Character-level wrappers, found without tries (Ito and Kakehi, 2010).

A wrapper is a left and a right string that bracket the seeds. Whatever else stands between them is a candidate.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from os.path import commonprefix
from typing import NamedTuple

from analysis.text.substrings import places

# SEAL's own cap. It keeps the work linear in the number of occurrences.
CONTEXT = 100
LONGEST_NAME = 64
# In simplified markup a tag is one character, so a short context is enough, and few wrappers differ.
_LINE_CONTEXT, _MOST_WRAPPERS = 12, 12
_MANY = 4  # times as many left strings as right ones, from which it is quicker to start at the right


class Occurrence(NamedTuple):
    seed: str
    start: int
    end: int


class Wrapper(NamedTuple):
    left: str
    right: str


def occurrences_of(text: str, spellings: Iterable[tuple[str, str]]) -> list[Occurrence]:
    """Every place where a spelling stands, with the seed that it spells."""
    return [
        Occurrence(seed, start, start + len(spelling))
        for spelling, seed in spellings
        for start in places(text, spelling)
    ]


def find_wrappers(text: str, occurrences: Sequence[Occurrence], needed: int, context: int = CONTEXT) -> list[Wrapper]:
    """The longest right strings that follow `needed` different seeds, each with the longest left strings that do."""
    wrappers = []
    for right, followed in _longest_shared([(text[o.end : o.end + context], o) for o in occurrences], needed):
        lefts = [(text[max(0, o.start - context) : o.start][::-1], o) for o in followed]
        wrappers += [Wrapper(left[::-1], right) for left, _ in _longest_shared(lefts, needed)]
    return sorted(wrappers)


def learnt_wrappers(lines: str, occurrences: Sequence[Occurrence], seeds: int) -> list[Wrapper]:
    """Wrappers for all the seeds at hand, and for any two, that stay within a line."""
    found = (wrapper for needed in (seeds, 2) for wrapper in find_wrappers(lines, occurrences, needed, _LINE_CONTEXT))
    within = (Wrapper(left[max(0, left.rfind("\n")) :], right[: right.find("\n") + 1 or None]) for left, right in found)
    return [w for w in dict.fromkeys(within) if w.left.strip(" ") and w.right.strip(" ")][:_MOST_WRAPPERS]


def _longest_shared(contexts: list[tuple[str, Occurrence]], needed: int) -> Iterator[tuple[str, list[Occurrence]]]:
    """Group the contexts by their next character, and go on with each group that still has enough seeds."""

    def has_enough(group: list[tuple[str, Occurrence]]) -> bool:
        return len(group) >= needed and len({occurrence.seed for _, occurrence in group}) >= needed

    groups = [contexts] if contexts and has_enough(contexts) else []
    while groups:
        group = groups.pop()
        shared = commonprefix([context for context, _ in group])
        by_next = defaultdict(list)
        for entry in group:
            by_next[entry[0][len(shared) : len(shared) + 1]].append(entry)
        longer = [subgroup for character, subgroup in by_next.items() if character and has_enough(subgroup)]
        groups += longer
        if shared and not longer:
            yield shared, [occurrence for _, occurrence in group]


def bracketed(text: str, wrapper: Wrapper) -> Iterator[str]:
    """What stands between each left string and the nearest right string after it."""
    left, right = wrapper
    starts: Iterable[int] = places(text, left)
    if text.count(left) > _MANY * text.count(right):
        # Many wrappers may share one common left string, so only the places near a right string are tried.
        windows = ((max(0, end - LONGEST_NAME - len(left)), end) for end in places(text, right))
        starts = sorted({start + place for start, end in windows for place in places(text[start:end], left)})
    for place in starts:
        start = place + len(left)
        end = text.find(right, start, start + LONGEST_NAME + len(right))
        if end > start:
            yield text[start:end]
