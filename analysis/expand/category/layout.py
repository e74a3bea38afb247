"""The lists that a page's layout puts under a name: by a column's title, a caption, a heading or the page's title."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from analysis.expand.category.records import Mentioning, Named
from analysis.expand.category.wording import Wording
from analysis.expand.tidy import BRACKETED
from analysis.page.outline import LINK, LINK_END, Outline, as_markup, unmarked

_SHORTEST_LIST, _LONGEST_LIST = 3, 600
_FEWEST_ROWS = 5  # with fewer, the names are more likely to be listed within the cells
_LONGEST_LEAD, _LONGEST_TERM = 200, 40
_CAPTIONS_ABOVE = 5
_LIST_ITEMS = ("<li>", "<option>", "<dt>", "<dd>")
_LINKS = re.compile(f"{LINK}([^\n{LINK}{LINK_END}]+){LINK_END}")
_LEADING_LINKS = re.compile(f"\n[^\n{LINK}]{{0,8}}{_LINKS.pattern}")
_SENTENCE = re.compile("(?:ます|です|[あいす]る|[しっ]た)。")
_SEPARATORS = re.compile("[、，,|｜•·]")


class _Layout:
    """An outline's lines by their place in the page."""

    def __init__(self, outline: Outline) -> None:
        self.runs = [outline.run(number) for number in range(len(outline.starts) - 1)]
        self.rows = outline.rows
        sizes = (outline.text.count("\n", start, end) for start, end in pairwise(outline.starts))
        self.places = [outline.order[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]
        self.lines = dict(zip(outline.order, outline.text[1:].split("\n"), strict=False))
        self.run_at = {place: number for number, places in enumerate(self.places) for place in places}

    def captions(self) -> list[tuple[str, ...]]:
        """By run: the title of its column or row, which may be empty, and then all that stands over it."""
        starts = [places[0] for places in self.places]
        first_runs = {self.runs[n].box: n for n in sorted(range(len(starts)), key=lambda n: -starts[n])}
        wide_rows = {self.rows[start] for run, start in zip(self.runs, starts, strict=True) if run.column > 1}
        # One title is no column's, if the table has more columns or holds other lists.
        labels = Counter(box for box, label in {(run.box, run.label) for run in self.runs} if label)
        wide = {run.box for run in self.runs if run.column > 1} | {run.outer_box for run in self.runs}
        frames = {box for box in wide if labels[box] == 1 and not self.runs[first_runs[box]].tags.endswith(_LIST_ITEMS)}
        above: dict[int, tuple[str, ...]] = {}
        for box in sorted(first_runs.keys() - {0}):
            number = first_runs[box]
            run = self.runs[number]
            # A first row of one cell is the title of the whole table, as in a navigation box.
            title = run.label * (box in frames and self.rows[starts[number]] not in wide_rows)
            texts = (title, self._lead(number), *above.get(run.outer_box, ()))
            above[box] = tuple(filter(None, texts))[:_CAPTIONS_ABOVE]
        return [
            (run.label * (run.box not in frames), run.heading, *(above[run.box] if run.box else [self._lead(number)]))
            for number, run in enumerate(self.runs)
        ]

    def _lead(self, number: int) -> str:
        """The line before a run, unless it is only the last item of another list."""
        place = self.places[number][0] - 1
        if place < 0 or len(self.lines[place]) > _LONGEST_LEAD:
            return ""
        before = self.runs[self.run_at[place]]
        is_item = (
            before.tags.endswith(("<li>", "<option>", "<dd>", "<td>")) and before.box != self.runs[number].outer_box
        )
        return "" if is_item else unmarked(self.lines[place]).strip()

    def items(self, numbers: Sequence[int], is_column: bool) -> list[str]:
        """A column's cells may have more lines, for a reading or a remark. The first is the name."""
        places = [place for number in numbers for place in self.places[number]][:_LONGEST_LIST]
        if is_column and len(cells := {self.rows[place]: place for place in reversed(places)}) >= _FEWEST_ROWS:
            places = list(cells.values())[::-1]
        title = self.runs[numbers[0]].label
        return [self.lines[place] for place in places if unmarked(self.lines[place]).strip() != title]

    def after(self, place: int) -> list[str]:
        """The like lines that follow one, within its row. None follow an item from the middle of a list."""
        number, end = self.run_at.get(place + 1), place + 1
        if number is None or (number == self.run_at[place] and place != self.places[number][0]):
            return []
        while self.run_at.get(end) == number and self.rows[end] == self.rows[place] and end < place + _LONGEST_LIST:
            end += 1
        return [self.lines[other] for other in range(place + 1, end)]


def laid_out(page: Mentioning, outline: Outline, wording: Wording) -> Iterator[Named]:
    layout = _Layout(outline)
    captions = layout.captions()
    for numbers in _groups(layout, captions, wording, bool(wording[page.document.title or page.opening].terms)):
        tags = layout.runs[numbers[0]].tags
        label, *shared = (text * all(text in captions[n] for n in numbers) for text in captions[numbers[0]])
        is_column = "<td>" in tags and not tags.endswith(_LIST_ITEMS)
        if cut := _cut(layout.items(numbers, is_column), tags):
            yield Named(*cut, label, tuple(dict.fromkeys(filter(None, shared))), is_column)
    # A term and its definition, a row's title and its cell, or a menu's prompt and its choices.
    terms = {line for line in page.lines if len(line) <= _LONGEST_TERM and wording[line].is_about_head}
    for place, line in layout.lines.items() if terms else ():
        term = unmarked(line).strip() if len(line) < 2 * _LONGEST_TERM else ""
        lines = layout.after(place) if term in terms else []
        if lines and (cut := _cut(lines, layout.runs[layout.run_at[place + 1]].tags)):
            yield Named(*cut, captions=(term, *filter(None, captions[layout.run_at[place]][1:])))


def _groups(layout: _Layout, captions: list[tuple[str, ...]], wording: Wording, is_titled: bool) -> list[Sequence[int]]:
    """Each run under a word of the name: alone, and with like runs under the same text, such as other divisions."""
    groups: dict[object, list[int]] = defaultdict(list)
    for number, run in enumerate(layout.runs):
        said = [text for text in dict.fromkeys(captions[number]) if wording[text].terms]
        for text in said:
            groups[run.path, run.column, text].append(number)
            groups[run.path, run.column, text, run.outer_box].append(number)
        if said or is_titled:
            groups[number].append(number)
        if is_titled:
            groups[run.path, run.column].append(number)
    return list(dict.fromkeys(map(tuple, groups.values())))


def _cut(lines: list[str], tags: str) -> tuple[list[str], tuple[str, ...]] | None:
    """The items and their wrapper. No name is known yet, so the form of the lines has to say where the names are."""
    text = "\n".join(lines)
    links, plain = _LINKS.findall(text), BRACKETED.sub("", unmarked(text))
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
    return (texts[:_LONGEST_LIST], as_markup(tags, *wrapper)) if len(texts) >= _SHORTEST_LIST else None
