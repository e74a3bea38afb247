"""Pairs within a line, by wrappers of a left, a middle and a right string."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from analysis.lists.prose import name_beside
from analysis.lists.wrappers import LONGEST_NAME, Occurrence, find_wrappers
from analysis.page.layout import Group
from analysis.page.markup import MARKS, as_html, unmarked
from analysis.pairs.examples.page import ExamplesPage, Reading
from analysis.records.given import Pair
from analysis.text.fold import is_unspaced
from analysis.text.sentences import sentences_of

_LONGEST_MIDDLE = 60
_CONTEXT = 16
_MOST_MEETINGS = 20
_MOST_MIDDLES = 6
_MOST_ENDS = 4
_RUNNING_TEXT = 0.3  # the share of texts that are more than a name
_ANY = "\x0b"  # in a middle string: text that differs from one record to the next
_STOPS = '、，,;；:：|｜/／()（）[]［］「」『』【】"“”→⇒=＝…•–—'
_WORDS = re.compile(r"(\w+(?:[ .,'-]\w+)*)")
_VARYING = re.compile(r"\d+(?:[,.]\d+)*|(?<=[(（\[])[^()（）\[\]]+(?=[)）\]])")


class Middle(NamedTuple):
    text: str
    swapped: bool  # the right name comes first


def line_readings(page: ExamplesPage) -> Iterator[Reading]:
    scopes: dict[tuple[int, int], list[Group]] = defaultdict(list)
    for left, right in page.examples:
        for number in sorted(page.places[left].keys() & page.places[right].keys()):
            group = page.blocks[number].group
            scopes[group.path, group.column].append(group)
    for (path, column), groups in scopes.items():
        # Lines elsewhere in the page belong to the list if the examples do, or if they are in a list of their own.
        is_spread = any(group is not groups[0] for group in groups) or bool(groups[0].box and not column)
        lines = [
            text
            for text, group, _ in page.blocks
            if group is groups[0] or (is_spread and (group.path, group.column) == (path, column))
        ]
        marked = "\n".join(["", *lines, ""])
        plain = "\n".join(sentences_of(unmarked(marked)))
        readings = [found for text in dict.fromkeys((plain, marked)) for found in _readings(page, text, groups[0])]
        # The best reading, and then the best for examples that it leaves unexplained.
        explained: set[Pair] = set()
        for reading in sorted(readings, key=lambda reading: page.merit(reading.pairs), reverse=True):
            if (held := reading.pairs.keys() & page.examples) - explained:
                explained |= held
                yield reading


def _readings(page: ExamplesPage, text: str, group: Group) -> Iterator[Reading]:
    middles = _middles(page, text)
    spellings = [[name for pair in page.examples for name in page.spellings_of(pair[side])] for side in (0, 1)]
    commonest = sorted(middles, key=lambda middle: (-_examples_in(middles[middle]), len(middle.text)))
    for middle in commonest[:_MOST_MIDDLES]:
        examples = _examples_in(middles[middle])
        first, second = spellings[::-1] if middle.swapped else spellings
        stops = _stops(first), _stops(second)
        for left, right in _ends(text, middles[middle], stops):
            texts = list(dict.fromkeys(_wrapped(text, (left, middle.text, right), stops)))
            names = [
                (name_beside(a, first[0], at_start=False), name_beside(b, second[0], at_start=True)) for a, b in texts
            ]
            whole, cut = (page.tidied(p[::-1] if middle.swapped else p for p in found) for found in (texts, names))
            pairs = cut if _is_running_text(page, group, whole, cut) else whole
            # A space or a comma stands between any two words, so it takes two examples to mean anything.
            if page.held(pairs) >= min(2, examples) and (examples > 1 or middle.text.strip(" ,、" + MARKS)):
                wrapper = _shown(text, group, middles[middle][0], (left, middle.text, right))
                yield Reading(pairs, wrapper, middle.swapped, group)


def _is_running_text(page: ExamplesPage, group: Group, whole: dict[Pair, Pair], cut: dict[Pair, Pair]) -> bool:
    """Whether the texts must be cut back to the names beside the middle. A list's items may be long titles."""
    if page.held(cut) != page.held(whole):
        return page.held(cut) > page.held(whole)
    return not group.box and len(whole.keys() - cut.keys()) > _RUNNING_TEXT * len(whole)


def _examples_in(meetings: list[Occurrence]) -> int:
    return len({meeting.seed for meeting in meetings})


def _middles(page: ExamplesPage, text: str) -> dict[Middle, list[Occurrence]]:
    """Each middle string, with the stretches of text where it joins the two names of an example."""
    middles = defaultdict(list)
    alike: dict[tuple[bool, tuple[str, ...]], list[tuple[list[str], Occurrence]]] = defaultdict(list)
    for example, swapped in product(page.examples, (False, True)):
        names = [page.spellings_of(key) for key in (example[::-1] if swapped else example)]
        first, second = ("|".join(map(re.escape, spellings)) for spellings in names)
        pattern = f"(?:{first})((?:(?!{first})[^\n]){{1,{_LONGEST_MIDDLE}}}?)(?:{second})"
        for match in islice(re.finditer(pattern, text), _MOST_MEETINGS) if all(names) else ():
            meeting, between = Occurrence(str(example), *match.span()), _VARYING.sub(_ANY, match[1])
            middles[Middle(between, swapped)].append(meeting)
            parts = _WORDS.split(between)
            if parts[0] and parts[-1]:
                alike[swapped, tuple(parts[::2])].append((parts, meeting))
    # Middles with the same punctuation around different words hold another field of the record.
    for (swapped, _), group in alike.items():
        between = "".join(p[0] if len(set(p)) == 1 else _ANY for p in zip(*(parts for parts, _ in group), strict=True))
        middles[Middle(between, swapped)] = [meeting for _, meeting in group]
    return middles


def _stops(names: list[str]) -> str:
    """The characters that end a name on this side. The examples show which ones a name may hold."""
    written = "".join(names)
    space = " " * all(map(is_unspaced, names))
    return "".join(stop for stop in "\n" + MARKS + _STOPS + space if stop not in written)


def _ends(text: str, meetings: list[Occurrence], stops: tuple[str, str]) -> list[Pair]:
    """Left and right strings: none but punctuation, and the words that the examples share up to punctuation."""
    # Each meeting shrinks to a point between its two pieces of context, on a line of its own.
    bare, places = "\n", []
    for example, start, end in meetings:
        bare += _last_piece(text[max(0, start - _CONTEXT) : start], stops[0])
        places.append(Occurrence(example, len(bare), len(bare)))
        bare += _first_piece(text[end : end + _CONTEXT], stops[1]) + "\n"
    learnt = find_wrappers(bare, places, min(2, _examples_in(meetings)), _CONTEXT)
    ends = [(left.rpartition("\n")[2].lstrip(), right.partition("\n")[0].rstrip()) for left, right in learnt]
    return list(dict.fromkeys([("", ""), *ends]))[:_MOST_ENDS]


def _first_piece(text: str, stops: str) -> str:
    return _splitter(stops).split(text, 1)[0]


@lru_cache(maxsize=16)
def _splitter(stops: str) -> re.Pattern[str]:
    return re.compile(f"[{re.escape(stops)}]")


def _last_piece(text: str, stops: str) -> str:
    return _first_piece(text[::-1], stops)[::-1]


def _wrapped(text: str, wrapper: tuple[str, str, str], stops: tuple[str, str]) -> Iterator[Pair]:
    """Around each middle string, the text back to the left string and on to the right one, or to punctuation."""
    left, middle, right = wrapper
    opening, *later = map(re.escape, middle.split(_ANY))
    # Atomic groups, or a middle with many gaps would try every way to fill them.
    pattern = opening + "".join(f"(?>[^\n{MARKS}]{{1,{_LONGEST_MIDDLE}}}?{part})" for part in later)
    done = 0
    for match in re.finditer(pattern, text):
        start, end = match.span()
        if start < done:
            continue
        before = _last_piece(text[max(done, start - 2 * LONGEST_NAME) : start], stops[0])
        after = _first_piece(text[end : end + 2 * LONGEST_NAME], stops[1])
        if left not in before or right not in after or not before.strip() or not after.strip():
            continue
        first = before.rpartition(left)[2] if left else before
        second = after.partition(right)[0] if right else after
        if middle in second:
            second = second.partition(" and ")[0]  # "A in a and B in b"
        # A name is in one record only, or "A, a, B, b" would give a and B too.
        done = end + len(second) + 1
        # Where the middle stands twice, as a space does in "Sri Lanka Colombo", either could be the one.
        if middle not in second.strip():
            yield first.strip().removeprefix("and "), second.strip()


def _shown(text: str, group: Group, meeting: Occurrence, wrapper: tuple[str, str, str]) -> tuple[str, ...]:
    """Where punctuation ends a name, the wrapper shows what stands beside one example."""
    left, middle, right = wrapper
    return as_html(group.tags, left or text[meeting.start - 1], middle.replace(_ANY, "…"), right or text[meeting.end])
