"""A wrapper says which nodes of a page hold a field, and which part of their text is its value."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analysis.templates.nodes import Fact, Nodes
from analysis.text.fold import fold

EXTENTS = ("node", "line", "element")
Scope = Sequence[int] | None  # the nodes of one item, or None for the whole page

_STRAY = " :：|｜,、;／＞»›"
_NOT_A_LETTER = re.compile(r"[\W_]+")
_TOKEN = re.compile(r"\s*(?:[A-Za-z]+|\d+|\S)\s*|\s+")
_CONTEXT_TOKENS = (1, 2, 3, 5)
_MOST_REPEATS = 4  # of a delimiter before a value; further on, counting them is no more than chance


def letters_of(text: str) -> str:
    """What a typed example and the page's text have in common, whatever became of the punctuation."""
    return _NOT_A_LETTER.sub("", fold(text)) or text.strip()


class Cut(NamedTuple):
    """The part of a text after `left` and before `right`, in pieces if it has a `separator`."""

    left: str = ""
    left_count: int = 1  # which occurrence; -1 is the last
    right: str = ""  # where it is missing, the value runs to the end
    right_count: int = 1
    separator: str = ""
    ending: str = ""  # in place of `right`: the value's own last character, as a date's 日 is

    def values(self, text: str) -> list[str]:
        if self.left:
            parts = text.split(self.left, self.left_count)
            if len(parts) <= abs(self.left_count):
                return []
            text = parts[-1]
        if self.right:
            text = self.right.join(text.split(self.right)[: self.right_count]) if self.right in text else text
        if self.ending:
            text = "".join(text.partition(self.ending)[:2])
        parts = text.split(self.separator) if self.separator else [text]
        return [value for part in parts if (value := part.strip(_STRAY))]


WHOLE = Cut()


def cuts_around(text: str, start: int, end: int) -> Iterator[Cut]:
    """The ways to get `text[start:end]` by what stands on each side of it."""
    before, value, after = text[:start], text[start:end], text[end:]
    lefts, rights = [("", 1)], [("", 1)]
    if before.strip(_STRAY):
        tokens = _TOKEN.findall(before[-60:])
        contexts = {
            tokens[-1][-1] if tokens[-1][-1] == " " else tokens[-1],
            *("".join(tokens[-size:]) for size in _CONTEXT_TOKENS),
        }
        lefts = [(left, before.count(left)) for left in contexts if before.count(left) <= _MOST_REPEATS]
        lefts += [(left, -1) for left in contexts if left not in text[start:]]
    if after.strip(_STRAY):
        tokens = _TOKEN.findall(after[:60])
        contexts = {" " if after[0] == " " else tokens[0], *("".join(tokens[:size]) for size in _CONTEXT_TOKENS)}
        rights = [(right, 1) for right in contexts if right not in value]
        rights += [(right, -1) for right in contexts if after.count(right) == 1]
    yield from (Cut(*left, *right) for left in lefts for right in rights)
    if after.strip(_STRAY) and value[-1] not in value[:-1] and not (value[-1].isascii() and value[-1].isalnum()):
        yield from (Cut(*left, ending=value[-1]) for left in lefts)


class NodeWrapper(NamedTuple):
    facts: tuple[Fact, ...]  # all are true of the node where a value starts
    extent: str = "node"
    cut: Cut = WHOLE
    nth: int = 0  # which of the nodes that give a value: 0 is all, and -1 the last

    def read(self, nodes: Nodes, scope: Scope = None) -> list[tuple[int, str]]:
        """Each value with its node."""
        matches = nodes.having(self.facts)
        found, last, left = [], -1, self.cut.left
        for node in matches if scope is None else filter(matches.__contains__, scope):
            if node > last:
                last, text = nodes.value_at(node, self.extent)
                if left in text and (values := self.cut.values(text)):
                    found.append((node, values))
                    if len(found) == self.nth:
                        break
        if self.nth:
            found = found[self.nth - 1 : self.nth] if self.nth > 0 else found[-1:]
        return [(node, value) for node, values in found for value in values]

    def details(self) -> dict[str, str | int]:
        """All but its facts, where that is not the usual."""
        usual = {"nth": 0, "extent": "node", **WHOLE._asdict()}
        own = {"nth": self.nth, "extent": self.extent, **self.cut._asdict()}
        return {name: value for name, value in own.items() if value != usual[name]}

    def __str__(self) -> str:
        return " ".join(f"{name}={value!r}" for name, value in (*self.facts, *self.details().items()))
