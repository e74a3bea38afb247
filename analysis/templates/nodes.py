"""A page's layout as a row of text nodes, and the facts about each by which a wrapper knows it on another page."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate

from analysis.page.elements import HEADINGS
from analysis.page.layout import Group, Role
from analysis.page.markup import ANY_DETAIL, BREAK, DETAIL, INLINE, INLINE_END, LINK, LINK_END, RUBY
from analysis.page.model import Page
from analysis.text.fold import fold

Fact = tuple[str, str | int]
FACTS = "label opening before second_before after intro title heading id element near path tags inline".split()
FACTS += "column line position gap role shape".split()

_LONGEST_PATH = 30  # deeper than any template; unclosed tags nest thousands deep
_LONGEST_LABEL = 40
_HEADER_WITHIN = 3  # rows
_TAG = re.compile(f"([{LINK}{INLINE}]{ANY_DETAIL}|[{LINK_END}{INLINE_END}])")
_RUBY = re.compile(f"{ANY_DETAIL}{RUBY}|{RUBY}")
_HAS_CONTENT = re.compile(r"[^\W_]|[$€£¥￥★☆○◯●◎△×✓✔]")
_DIGITS = re.compile(r"\d+")
_NOT_OF_A_LABEL = re.compile(r"^\W+|(?<=[a-z]{3})(?:s|\(s\))?\W*$|\W+$")
_LABEL_ELEMENT = re.compile(r"(?:^|/)(?:th|dt|label)\b[^/]*$|[.#_-](?i:label|lbl|key|term)(?![\w-])")
_BOLD = re.compile(r"(?:^|/)(?:b|strong)\b")
_WORDS, _NUMBERS = re.compile(r"[^\W\d]+(?: [^\W\d]+)*"), re.compile(r"\d+(?:[,.]\d+)*")
_OPENING = re.compile(r"[^\d:：]{1,30}(?=: |：)|[^\d:：\x00-\x7f]{1,15}(?=:)|【[^】]{1,15}】")
_COLONS = (":", "：")


@dataclass(frozen=True, eq=False, slots=True)
class Chain:
    """A chain of block elements. Digits are left out of classes and ids, where they only count or identify."""

    steps: tuple[str, ...] = ()
    depth: int = 0
    tag: str = ""
    element: str = ""  # the last, with all its classes
    id: str = ""  # the nearest
    path: str = ""  # each with its first class; the others more often tell a state, such as odd or featured
    near: str = ""  # the last three of those
    tags: str = ""
    is_label: bool = False


_ROOT = Chain()


@lru_cache(maxsize=32768)
def _inside(parent: Chain, step: str) -> Chain:
    classed, _, name = step.partition("#")
    tag, *classes = classed.split(".")
    classes = [] if tag == "body" else [_DIGITS.sub("", name) for name in classes]
    steps = (*parent.steps[-_LONGEST_PATH:], tag if tag in ("tr", "li") else ".".join([tag, *classes[:1]]))
    if tag == "tbody":
        steps = parent.steps  # browsers add it, so a rendered page has it where the fetched one has not
    element, name = ".".join([tag, *classes]), _DIGITS.sub("", name) or parent.id
    paths = "/".join(steps), "/".join(steps[-3:]), "/".join(step.partition(".")[0] for step in steps[-4:])
    return Chain(steps, parent.depth + 1, tag, element, name, *paths, bool(_LABEL_ELEMENT.search(element)))


@lru_cache(maxsize=8192)
def _inline_path(outer: str, tag: str) -> str:
    name, dot, rest = re.split(r"([.#]|$)", "a" if tag[0] == LINK else tag[2:-1], maxsplit=1)
    return f"{outer[-200:]}/{name}{dot}{_DIGITS.sub('', rest)}".lstrip("/")


@lru_cache(maxsize=32768)
def _label_key(text: str) -> str:
    return _NOT_OF_A_LABEL.sub("", fold(text))


def label_key(text: str) -> str:
    """Equal for `Director:` and `Directors`, and empty for a text that is too long to be a label."""
    return _label_key(text) if len(text) <= _LONGEST_LABEL else ""


@lru_cache(maxsize=32768)
def shape_of(text: str) -> str:
    """Its signs, with `a` for words and `0` for a number: a telephone number may be `(0) 0-0`."""
    return _NUMBERS.sub("0", _WORDS.sub("a", text[:_LONGEST_LABEL]))


class Nodes:
    """A node is a run of text between two tags, and is known by its number. Bare punctuation is none.

    Each name in `FACTS` is a list by node, which is made on first use. With `only`, the other blocks have no nodes.
    """

    def __init__(self, page: Page, only: Iterable[int] | None = None) -> None:
        self.page, self.layout = page, page.layout
        blocks = range(len(self.layout.group_numbers)) if only is None else sorted(only)
        lines = list(map(_nodes_in, map(self.layout.line, blocks)))
        found = [node for line in lines for node in line]
        self.blocks = [block for block, line in zip(blocks, lines, strict=True) for _ in line]
        self.texts = [node[0] for node in found]
        self.inline = [node[1] for node in found]  # the elements around it inside its block
        self._pieces = [node[2] for node in found]
        self._indexes: dict[str, dict[str | int, list[int]]] = {}
        self._values: dict[tuple[int, str], tuple[int, str]] = {}
        self._matches: dict[tuple[Fact, ...], dict[int, None]] = {}

    def __len__(self) -> int:
        return len(self.texts)

    def fact(self, name: str, node: int) -> Fact:
        return name, getattr(self, name)[node]

    def having(self, facts: tuple[Fact, ...]) -> dict[int, None]:
        """The nodes of which all the facts are true, as an ordered set."""
        if facts not in self._matches:
            found = self._index(facts[0][0]).get(facts[0][1], [])
            for name, value in facts[1:] if found else ():
                values = getattr(self, name)
                found = [node for node in found if values[node] == value]
            self._matches[facts] = dict.fromkeys(found)
        return self._matches[facts]

    def _index(self, name: str) -> dict[str | int, list[int]]:
        if name not in self._indexes:
            index = self._indexes[name] = defaultdict(list)
            for node, value in enumerate(getattr(self, name)):
                index[value].append(node)
        return self._indexes[name]

    def has_header(self, node: int) -> bool:
        """Whether it stands in a table whose columns have titles."""
        rows = self.layout.rows(self.groups[node].box)
        return any(row.role == Role.HEADER and len(row.cells) > 1 for row in rows[:_HEADER_WITHIN])

    def is_grid(self, box: int) -> bool:
        """Whether a table is one of things and their columns, rather than of labels and their values."""
        rows = self.layout.rows(box)
        return any(len(row.cells) > (1 if row.role == Role.HEADER else 2) for row in rows[:_HEADER_WITHIN])

    def in_block(self, block: int) -> range:
        return range(bisect_left(self.blocks, block), bisect_left(self.blocks, block + 1))

    def last_of(self, node: int, extent: str) -> int:
        """Where a value that starts here ends: with its `node`, its `line` or its `element`, or before a label."""
        if extent == "node":
            return node
        last, depth = node, self.chains[node].depth + (extent == "line")
        while last + 1 < len(self) and self.shared[last + 1] >= depth and not self.texts[last + 1].endswith(_COLONS):
            last += 1
        return last

    def value_at(self, node: int, extent: str) -> tuple[int, str]:
        """Its last node and its text. Thousands of wrappers are tried on the same few values."""
        if extent == "node":
            return node, self.texts[node]
        if (node, extent) not in self._values:
            last = self.last_of(node, extent)
            self._values[node, extent] = last, self.text_between(node, last)
        return self._values[node, extent]

    def text_between(self, first: int, last: int) -> str:
        """With the punctuation between and after the nodes."""
        if first == last:
            return self.texts[first]
        lines = [_split(self.layout.line(block)) for block in range(self.blocks[first], self.blocks[last] + 1)]
        if last + 1 < len(self) and self.blocks[last + 1] == self.blocks[last]:
            del lines[-1][self._pieces[last + 1] :]
        del lines[0][: self._pieces[first]]
        return " ".join(" ".join("".join(pieces[::2]) for pieces in lines).split())

    @cached_property
    def chains(self) -> list[Chain]:
        chains = [_ROOT]
        for parent, step in self.layout.elements[1:]:
            chains.append(_inside(chains[parent], step))
        numbers = self.layout.element_numbers
        return [chains[numbers[block]] for block in self.blocks]

    @cached_property
    def groups(self) -> list[Group]:
        return list(map(self.layout.group_of, self.blocks))

    @cached_property
    def shared(self) -> list[int]:
        """How many elements enclose both the node and the one before. Their line counts as one more."""
        depths, blocks = self.layout.shared_depths, self.blocks
        return [
            chain.depth + 1 if block == before else min(depths[before + 1 : block + 1])
            for before, block, chain in zip([-1, *blocks], blocks, self.chains, strict=False)
        ]

    @cached_property
    def keys(self) -> list[str]:
        return list(map(label_key, self.texts))

    @cached_property
    def is_label(self) -> list[bool]:
        """Whether a node is written as a label: with a colon, in an element for labels, or in bold before a value.

        A bold text that the title has is the page's subject instead.
        """
        texts, shared, title = self.texts, [*self.shared[1:], 0], self.page.title
        return [
            bool(key)
            and (
                text.endswith(_COLONS)
                or (following.startswith(_COLONS) and depth > chain.depth)
                or chain.is_label
                or (inline != "" and _marks_a_label(inline, gap > 0 and depth >= chain.depth - 1 and text not in title))
            )
            for text, following, key, chain, inline, depth, gap in zip(
                texts, [*texts[1:], ""], self.keys, self.chains, self.inline, shared, self.gap, strict=False
            )
        ]

    @cached_property
    def label_nodes(self) -> list[int]:
        """The label or heading that each node stands under, or -1. One reaches as far as the element that holds both
        it and the next node."""
        found, label, reach = [], -1, 0
        for node, (is_label, depth, chain) in enumerate(zip(self.is_label, self.shared, self.chains, strict=True)):
            if label == node - 1:
                reach = depth
            elif depth < reach:
                label = -1
            found.append(-1 if is_label and self.texts[node].endswith(_COLONS) else label)
            if is_label or (chain.tag in HEADINGS and self.keys[node] and depth < chain.depth):
                label = node
        return found

    @cached_property
    def label(self) -> list[str]:
        keys = [*self.keys, ""]
        return [keys[node] for node in self.label_nodes]

    @cached_property
    def opening(self) -> list[str]:
        """The label that is typed at its start, as in `Price: $5`."""
        return [label_key(match[0]) if match else "" for match in map(_OPENING.match, self.texts)]

    @cached_property
    def before(self) -> list[str]:
        return ["", *self.keys][:-1]

    @cached_property
    def second_before(self) -> list[str]:
        return ["", *self.before][:-1]

    @cached_property
    def after(self) -> list[str]:
        return [*self.keys, ""][1:]

    @cached_property
    def intro(self) -> list[str]:
        """The text before a run of like nodes, such as the items of a list."""
        found: list[str] = []
        for node, before in enumerate(self.before):
            goes_on = node and self.path[node] == self.path[node - 1] and self.inline[node] == self.inline[node - 1]
            found.append(found[-1] if goes_on else before)
        return found

    @cached_property
    def title(self) -> list[str]:
        """Of its column, or its key in embedded JSON. Of two columns with no header, the first row is no title."""
        numbers = list(map(self.layout.group_numbers.__getitem__, self.blocks))
        groups = {number: self.layout.group(number) for number in set(numbers)}
        titled = (n for n, group in groups.items() if group.label and (not group.is_column or self.is_grid(group.box)))
        titles = {number: label_key(groups[number].label) for number in titled}
        return [titles.get(number, "") for number in numbers]

    @cached_property
    def heading(self) -> list[str]:
        return [label_key(group.heading) for group in self.groups]

    @cached_property
    def shape(self) -> list[str]:
        return list(map(shape_of, self.texts))

    @cached_property
    def column(self) -> list[int]:
        return [group.column for group in self.groups]

    @cached_property
    def role(self) -> list[str]:
        names = [role.name.lower() for role in Role]
        return [names[group.role] for group in self.groups]

    @cached_property
    def id(self) -> list[str]:
        return [chain.id for chain in self.chains]

    @cached_property
    def element(self) -> list[str]:
        return [chain.element for chain in self.chains]

    @cached_property
    def near(self) -> list[str]:
        return [chain.near for chain in self.chains]

    @cached_property
    def path(self) -> list[str]:
        return [chain.path for chain in self.chains]

    @cached_property
    def tags(self) -> list[str]:
        return [chain.tags for chain in self.chains]

    @cached_property
    def gap(self) -> list[int]:
        """How far the node before is: 0 on its line, 1 on the line above, 2 in a sibling element, and so on."""
        return [chain.depth + 1 - depth for chain, depth in zip(self.chains, self.shared, strict=True)]

    @cached_property
    def position(self) -> list[int]:
        """Among the nodes of its line, from 1."""
        return list(accumulate([0, *self.gap], lambda position, gap: 1 if gap else position + 1))[1:]

    @cached_property
    def line(self) -> list[int]:
        """Among the lines of its element, from 1."""
        return list(accumulate([0, *self.gap], lambda line, gap: 1 if gap > 1 else line + gap))[1:]


@lru_cache(maxsize=8192)
def _marks_a_label(inline: str, leads: bool) -> bool:
    return bool(_LABEL_ELEMENT.search(inline) or (leads and _BOLD.search(inline) and "a" not in inline.split("/")))


def _split(markup: str) -> list[str]:
    """Texts and tags in turn."""
    return _TAG.split((_RUBY.sub("", markup) if RUBY in markup else markup).lstrip(BREAK))


@lru_cache(maxsize=4096)  # most of a page is its template's menus and labels, which the last page had too
def _nodes_in(markup: str) -> Sequence[tuple[str, str, int]]:
    return tuple(_walk(_split(markup)))


def _walk(pieces: list[str]) -> Iterator[tuple[str, str, int]]:
    """Each node's text, its inline path, and its number among the pieces."""
    opened = [""]
    for number, piece in enumerate(pieces):
        if number % 2 == 0:
            if piece and _HAS_CONTENT.search(piece):
                yield " ".join(piece.replace(BREAK, "").split()), opened[-1], number
        elif DETAIL in piece:
            opened.append(_inline_path(opened[-1], piece if piece[0] == INLINE else LINK))
        elif len(opened) > 1:
            opened.pop()
