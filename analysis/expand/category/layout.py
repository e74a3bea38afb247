"""The lists that a page's layout puts under a name: by a column's title, a caption, a heading or the page's title."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, takewhile

from analysis.expand.category.records import Mentioning, Named
from analysis.expand.category.wording import HEAD, Wording
from analysis.page.layout import Group, Layout, Role, Row
from analysis.page.markup import LINK, LINK_END, as_html, unmarked
from analysis.text.brackets import without_remarks

_SHORTEST_LIST, _LONGEST_LIST = 3, 600  # six seeds need no more than the start of a huge list
_FEWEST_ROWS = 5  # with fewer, the names are more likely to be listed within the cells
_LONGEST_LEAD, _LONGEST_TERM = 200, 40  # a sentence that introduces a list, and a few words that title one
_CAPTIONS_ABOVE = 5  # bounds the work in deeply nested tables
_COLUMNS_TRIED = 4  # a table names its rows near their start
_LIST_ITEMS = ("<li>", "<option>", "<dt>", "<dd>")
_LINKS = re.compile(f"{LINK}([^\n{LINK}{LINK_END}]+){LINK_END}")
_LEADING_LINKS = re.compile(f"\n[^\n{LINK}]{{0,8}}{_LINKS.pattern}")
_SENTENCE = re.compile("(?:ます|です|[あいす]る|[しっ]た)。")
_SEPARATORS = re.compile("[、，,|｜•·]")


def laid_out(source: Mentioning, wording: Wording) -> Iterator[Named]:
    layout = source.page.layout
    captions = _captions(layout)
    is_titled = bool(wording[source.page.title or source.opening].terms)
    for numbers in _scopes(layout, captions, wording, is_titled):
        groups = [layout.groups[number] for number in numbers]
        label, *shared = (text if all(text in captions[n] for n in numbers) else "" for text in captions[numbers[0]])
        is_column = "<td>" in groups[0].tags and not groups[0].tags.endswith(_LIST_ITEMS)
        if cut := _cut(_items(layout, groups, is_column), groups[0].tags):
            yield Named(*cut, label, tuple(dict.fromkeys(filter(None, shared))), groups[0].column if is_column else 0)
    yield from _selected_rows(source, wording, captions)
    # A term and its definition, a row's title and its cell, or a menu's prompt and its choices.
    terms = {line for line in source.lines if len(line) <= _LONGEST_TERM and wording[line].is_about_head}
    for block, line in enumerate(source.page.text.split("\n")) if terms else ():
        lines = _following(layout, block) if line in terms else []
        if lines and (cut := _cut(lines, layout.blocks[block + 1].group.tags)):
            yield Named(*cut, captions=(line, *filter(None, captions[layout.group_numbers[block]][1:])))


def _selected_rows(source: Mentioning, wording: Wording, captions: list[tuple[str, ...]]) -> Iterator[Named]:
    """The part of a table that the name picks out: the rows with `Noble gas` in a cell, or under the section `Asia`."""
    layout, lines = source.page.layout, source.page.text.split("\n")
    # For `Mexican states`, a cell that says only `State` picks out nothing.
    narrowing = set(range(1, len(wording.terms))) or {HEAD}
    for rows in layout.tables.values():
        selected: dict[str, list[Row]] = defaultdict(list)
        section: list[str] = []
        for row in rows:
            texts = [lines[cell[0]] for cell in row.cells.values()]
            if row.role == Role.SECTION:
                section = texts
            for text in dict.fromkeys(section + texts) if row.role == Role.CONTENT else ():
                if len(text) <= _LONGEST_TERM and wording[text].terms & narrowing and not wording[text].others:
                    selected[text].append(row)
        for text, some in selected.items():
            # A cell says in the singular what its row's name is.
            said = wording.name if len(wording[text].terms) == len(wording.terms) else text
            for column, cell in islice(some[0].cells.items(), _COLUMNS_TRIED):
                cells = [row.cells[column] for row in some if column in row.cells]
                blocks = [cell[0] for cell in cells] if len(cells) >= _SHORTEST_LIST else chain(*cells)
                label, *above = captions[layout.group_numbers[cell[0]]]
                if cut := _cut([layout.blocks[block].text for block in blocks], layout.blocks[cell[0]].group.tags):
                    yield Named(*cut, label, (said, *filter(None, above)), column, is_picked=True)


def _captions(layout: Layout) -> list[tuple[str, ...]]:
    """By group: the title of its column or row, which may be empty, and then all that stands over it."""
    above: dict[int, tuple[str, ...]] = {0: ()}
    frames = set()
    holders = {group.outer_box for group in layout.groups}
    for group in layout.groups:
        if group.box not in above:
            # A first row of one cell is the title of the whole table, as in a navigation box.
            is_frame = group.role == Role.SECTION or (group.role == Role.HEADER and group.box in holders)
            title = unmarked(layout.blocks[group.blocks[0]].text).strip() if is_frame else ""
            frames.add((group.box, title))
            texts = (title, _lead(layout, group), *above.get(group.outer_box, ()))
            above[group.box] = tuple(filter(None, texts))[:_CAPTIONS_ABOVE]
    return [
        (
            "" if (group.box, group.label) in frames else group.label,
            group.heading,
            *(above[group.box] if group.box else [_lead(layout, group)]),
        )
        for group in layout.groups
    ]


def _lead(layout: Layout, group: Group) -> str:
    """The line before a group, unless it is only the last item of another list."""
    text, before, _ = layout.blocks[group.blocks[0] - 1]
    is_item = before.tags.endswith(("<li>", "<option>", "<dd>", "<td>")) and before.box != group.outer_box
    return "" if is_item or not group.blocks[0] or len(text) > _LONGEST_LEAD else unmarked(text).strip()


def _items(layout: Layout, groups: list[Group], is_column: bool) -> list[str]:
    """A column's cells may have more lines, for a reading or a remark. The first is the name."""
    blocks = [layout.blocks[block] for group in groups for block in group.blocks[:_LONGEST_LIST]][:_LONGEST_LIST]
    if is_column and len(cells := {block.row: block for block in reversed(blocks)}) >= _FEWEST_ROWS:
        blocks = list(cells.values())[::-1]
    return [block.text for block in blocks if unmarked(block.text).strip() != groups[0].label]


def _following(layout: Layout, term: int) -> list[str]:
    """The like lines that follow a block, within its row. None follow an item from the middle of a list."""
    (_, own, row), *after = layout.blocks[term : term + _LONGEST_LIST]
    if not after or (after[0].group is own and term != own.blocks[0]):
        return []
    return [block.text for block in takewhile(lambda block: block.group is after[0].group and block.row == row, after)]


def _scopes(layout: Layout, captions: list[tuple[str, ...]], wording: Wording, is_titled: bool) -> list[Sequence[int]]:
    """Each group under a word of the name: alone, and with like groups under the same text, such as other divisions."""
    scopes: dict[object, list[int]] = defaultdict(list)
    for number, group in enumerate(layout.groups):
        said = [text for text in dict.fromkeys(captions[number]) if wording[text].terms]
        for text in said:
            scopes[group.path, group.column, text].append(number)
            scopes[group.path, group.column, text, group.outer_box].append(number)
        if said and group.column and not captions[number][0]:
            scopes[group.path, group.box, "columns with no titles of their own"].append(number)
        if said or is_titled:
            scopes[number].append(number)
        if is_titled:
            scopes[group.path, group.column].append(number)
    return list(dict.fromkeys(map(tuple, scopes.values())))


def _cut(lines: list[str], tags: str) -> tuple[list[str], tuple[str, ...]] | None:
    """The items and their wrapper. No name is known yet, so the form of the lines has to say where the names are."""
    text = "\n".join(lines)
    links, plain = _LINKS.findall(text), without_remarks(unmarked(text))
    linked = sum(map(len, links)) / (len(plain) + 1)
    if len(links) >= 1.5 * len(lines) and linked > 0.5:
        texts, wrapper = links, (LINK, LINK_END)
    elif len(_SEPARATORS.findall(plain)) >= max(2 * len(lines), len(plain) / 25):
        if _SENTENCE.search(plain):
            return None  # it says itself what it lists, and `patterns` reads that
        texts, wrapper = _SEPARATORS.split(plain.replace("\n", ",")), ("、", "、") if "、" in plain else (", ", ", ")
    elif linked < 0.6 and len(leading := _LEADING_LINKS.findall("\n" + text)) >= 0.7 * len(lines):
        texts, wrapper = leading, ("\n" + LINK, LINK_END)
    else:
        texts, wrapper = lines, ("\n", "\n")
    return (texts[:_LONGEST_LIST], as_html(tags, *wrapper)) if len(texts) >= _SHORTEST_LIST else None
