"""Records of two cells to pairs: each side's name is cut out of its cell as the examples' names are."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from analysis.lists.cutters import CUTTERS, WHOLE_LINE, Cutter, splitters_beside
from analysis.lists.wrappers import Wrapper, bracketed, learnt_wrappers, occurrences_of
from analysis.page.markup import LINK, LINK_END, MARKS, as_html, unmarked
from analysis.pairs.examples.page import ExamplesPage
from analysis.records.given import Pair

Record = tuple[str, str]  # the cells of the left and the right name, each with a line break around every line

# Bounds on the work of fitting one pair of columns.
_RECORDS_PER_EXAMPLE, _MOST_WRAPPERS, _LONGEST_CELL = 10, 4, 2000
_WHOLE_CELL = 1.1  # a few odd names, such as Washington, D.C., are no reason to cut every cell
_BETWEEN_LINKS = f"{LINK_END} {LINK}"
_LINKS = re.compile(f"(?:{LINK}[^{MARKS}]+{LINK_END} ?){{2,}}")
_FIRST, _ALL = slice(0, 1), slice(None)
_PICKS = (_FIRST, slice(-1, None), slice(1, 2), slice(2, 3), _ALL)


class Field(NamedTuple):
    cutter: Cutter
    pick: slice  # which of the cell's items

    def read(self, cell: str) -> list[str]:
        return [text for text in self.cutter.cut(cell) if text.strip()][self.pick] if len(cell) < _LONGEST_CELL else []

    def names(self, page: ExamplesPage, side: int, cell: str) -> list[str]:
        """A cell's first item, and those after it that look like more names and not like remarks."""
        texts = self.read(cell)
        if self.cutter.whole:
            texts = [name for text in texts for name in page.tidiers[side].several(text)]
        first, *more = texts or [""]
        more = [text for text in more if not text.lstrip(MARKS).startswith(("(", "（"))]
        return [first, *(text for text in more if page.is_likely(side, page.tidiers[side][text][1]))]


class Fields(NamedTuple):
    left: Field
    right: Field

    def pairs(self, page: ExamplesPage, records: Iterable[Record]) -> dict[Pair, Pair]:
        cut = (
            (self.left.names(page, 0, left), self.right.names(page, 1, right)) for left, right in dict.fromkeys(records)
        )
        return page.tidied(
            (pair for lefts, rights in cut for pair in _paired(lefts, rights)),
            self.left.cutter.whole and self.right.cutter.whole,
        )

    def wrapper(self, swapped: bool, first_tags: str, between: str, second_tags: str) -> tuple[str, str, str]:
        """As markup, in the order of the page."""
        first, second = (field.cutter for field in (self[::-1] if swapped else self))
        before, closing = as_html(first_tags, first.left, first.right)
        opening, after = as_html(second_tags, second.left, second.right)
        return before, closing + between + opening, after


def _paired(lefts: list[str], rights: list[str]) -> Iterable[Pair]:
    """One name goes with all those in the other cell. Two lists go line by line, if they match in length."""
    if min(len(lefts), len(rights)) == 1:
        return product(lefts, rights)
    return zip(lefts, rights, strict=True) if len(lefts) == len(rights) else ()


def cell_of(lines: Sequence[str]) -> str:
    """Links that stand side by side, with nothing else on their line, get a line each."""
    parted = (line.replace(_BETWEEN_LINKS, f"{LINK_END}\n{LINK}") if _LINKS.fullmatch(line) else line for line in lines)
    return "\n".join(["", *parted, ""])


def fields_of(page: ExamplesPage, records: Sequence[Record]) -> Fields | None:
    """None if the examples' names cannot be cut out of their cells."""
    records = list(dict.fromkeys(records))
    plain = [(unmarked(left), unmarked(right)) for left, right in records]
    known = []
    for example in page.examples:
        for left, right in product(*map(page.spellings_of, example)):
            holding = (record for record, (a, b) in zip(records, plain, strict=True) if left in a and right in b)
            shortest = sorted(holding, key=lambda record: len(record[0]) + len(record[1]))[:_RECORDS_PER_EXAMPLE]
            known += [(example, record) for record in shortest]
    left_field = _best_field(page, 0, known, records)
    right_field = left_field and _best_field(page, 1, known, records)
    return Fields(left_field, right_field) if left_field and right_field else None


def _best_field(
    page: ExamplesPage, side: int, known: list[tuple[Pair, Record]], records: Sequence[Record]
) -> Field | None:
    """The one that frees the most examples, and then the one that finds a likely name in the most cells."""
    tidy = page.tidiers[side]
    cells = list(dict.fromkeys((example[side], record[side]) for example, record in known))
    freed = {}
    for cutter in _cutters(page, cells):
        for number, pick in enumerate(_PICKS):
            field = Field(cutter, pick)
            freed[cutter, number] = len({key for key, cell in cells if key in (tidy[t][0] for t in field.read(cell))})
    most = max(freed.values())
    # Of one cutter's picks, the plainest that will do.
    picks = {cutter: number for (cutter, number), count in reversed(freed.items()) if count == most}
    fields = [Field(cutter, _PICKS[picks[cutter]]) for cutter in reversed(picks)]

    def likely_names(field: Field) -> float:
        names = (tidy[field.names(page, side, record[side])[0]][1] for record in records)
        return sum(page.is_likely(side, name) for name in names) * (_WHOLE_CELL if field.cutter.whole else 1)

    best = max(fields, key=lambda field: (field.pick == _FIRST, likely_names(field)))
    # Where most examples have their cell to themselves, other cells may have several names, one a line.
    if best.cutter is WHOLE_LINE and 2 * sum(cell.count("\n") == 2 for _, cell in cells) > len(cells):
        best = Field(WHOLE_LINE, _ALL)
    return best if most else None


def _cutters(page: ExamplesPage, cells: list[tuple[str, str]]) -> list[Cutter]:
    """The expander's usual ones, and wrappers learnt from the examples' cells."""
    cutters = list(CUTTERS)
    text = unmarked("".join(cell for _, cell in cells))
    spellings = sorted({(name, key) for key, _ in cells for name in page.spellings_of(key)})
    for (name, _), line in product(spellings, text.split("\n")):
        cutters += splitters_beside(name, f"{line} ") if name in line else ()
    if len({key for key, _ in cells}) > 1:
        wrappers = learnt_wrappers(text, occurrences_of(text, spellings), len({key for key, _ in cells}))
        cutters += [Cutter(*wrapper, partial(_cut_by, wrapper)) for wrapper in wrappers[:_MOST_WRAPPERS]]
    return list(dict.fromkeys(cutters))


def _cut_by(wrapper: Wrapper, cell: str) -> list[str]:
    return [text for text in bracketed(unmarked(cell), wrapper) if "\n" not in text]
