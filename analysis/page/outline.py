"""A page's outline: its blocks regrouped by tag path, in a simplified markup. Lists are read from it.

A *run* is the blocks that share a tag path, a list or table, a column and a heading: one column of a table, say.
Runs with one tag path lie side by side, so a list that is spread over several boxes is one slice of the text.
"""

import marshal
import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, count
from typing import Any, NamedTuple, Self
from zlib import crc32

# The simplified markup. Control characters are never visible text, and they keep an ASCII page in ASCII.
# BREAK starts each line of an element but the first, as after a <br>.
BREAK, LINK, LINK_END, INLINE, INLINE_END = "\x01\x02\x03\x04\x05"
RUBY, READING, READING_END = "\x06\x07\x08"
_TAGS = str.maketrans({BREAK: "<br>", LINK: "<a>", LINK_END: "</a>", INLINE: "<span>", INLINE_END: "</span>"})
_RUBY_PART = re.compile(f"{RUBY}([^{RUBY}{READING}]*){READING}([^{READING_END}]*){READING_END}|([^{RUBY}])")
_KANA = re.compile("[ぁ-ゖァ-ヺー・ ]+")


def unmarked(text: str) -> str:
    text = text.replace(BREAK, "").replace(LINK, "").replace(LINK_END, "")
    return text.replace(INLINE, "").replace(INLINE_END, "")


def as_markup(tags: str, *context: str) -> tuple[str, ...]:
    """A wrapper's strings with tags again, for people to read. `tags` is the path of the run that it was used on."""
    closing = f"</{tags.rpartition('<')[2]}" if tags else "\n"
    left, *others = (part.translate(_TAGS) for part in context)
    return left.replace("\n", tags or "\n"), *(part.replace("\n", closing) for part in others)


class Run(NamedTuple):
    path: int  # equal for runs with one tag path
    column: int  # from 1 inside a table, and 0 elsewhere
    box: int  # the nearest list or table
    outer_box: int  # the one around that
    tags: str  # the end of the path, as markup
    heading: str  # the heading or caption above
    label: str  # the title of its column, or of the row that holds its list


@dataclass(frozen=True, slots=True)
class Outline:
    text: str  # a line break, then one block a line
    starts: "array[int]"  # where the line break before each run stands, and then the last one
    fields: "array[int]"  # a Run's seven fields for each run, its strings as places in `strings`
    strings: tuple[str, ...]
    order: "array[int]"  # for each line of `text`, how many come before it in the page
    rows: "array[int]"  # for each line in the page's order, a number that the cells of a table row share, or 0
    spans: "array[int]"  # the row, column and height of each cell that fills several rows
    link_names: str
    link_targets: "array[int]"  # a checksum of each link's address
    ruby: str  # the blocks that have ruby, with their readings in place

    @classmethod
    def of(
        cls,
        runs: Sequence[tuple[Run, list[str], list[int]]],
        rows: Iterable[int] = (),
        spans: Iterable[int] = (),
        links: Iterable[tuple[str, str]] = (),
        ruby: Iterable[str] = (),
    ) -> Self:
        """From each run with its lines and their order, and from each link's text and address."""
        runs = sorted(runs, key=lambda entry: entry[0][:2])
        texts = ["\n".join(lines) for _, lines, _ in runs]
        strings: dict[str, int] = {}
        fields = array("I")
        for run, _, _ in runs:
            fields.extend(run[:4])
            fields.extend([strings.setdefault(string, len(strings)) for string in run[4:]])
        targets = dict(links)
        return cls(
            "\n".join(["", *texts, ""]),
            array("I", accumulate([len(text) + 1 for text in texts], initial=0)),
            fields,
            tuple(strings),
            array("I", chain.from_iterable(order for _, _, order in runs)),
            array("I", rows),
            array("I", spans),
            "\n".join(targets),
            array("I", map(crc32, map(str.encode, targets.values()))),
            "\n".join(ruby),
        )

    def packed(self) -> bytes:
        parts = (getattr(self, name) for name in self.__slots__)
        return marshal.dumps([part.tobytes() if isinstance(part, array) else part for part in parts], 2)

    @classmethod
    def unpacked(cls, packed: bytes) -> Self:
        parts: list[Any] = [array("I", part) if isinstance(part, bytes) else part for part in marshal.loads(packed)]
        return cls(*parts)

    def number_at(self, position: int) -> int:
        """The run that holds a position of the text."""
        return bisect_right(self.starts, position) - 1

    def places(self) -> tuple["array[int]", ...]:
        """The paths, columns, boxes and outer boxes of all runs."""
        return tuple(self.fields[field::7] for field in range(4))

    def run(self, number: int) -> Run:
        path, column, box, outer_box, *named = self.fields[7 * number : 7 * number + 7]
        return Run(path, column, box, outer_box, *map(self.strings.__getitem__, named))

    def lines(self, number: int) -> str:
        """A run's text, with a line break at each end."""
        return self.text[self.starts[number] : self.starts[number + 1] + 1]

    def links(self) -> dict[str, int]:
        """Each link's text, with a number that links to one address share."""
        return dict(zip(self.link_names.split("\n"), self.link_targets, strict=False))

    def readings(self, names: Mapping[str, str]) -> dict[str, str]:
        """Under the same keys, the names in kana, for those whose kanji all have ruby."""
        parts = [(base or plain, reading or plain) for base, reading, plain in _RUBY_PART.findall(self.ruby)]
        text = "".join([base for base, _ in parts])
        part_at = dict(zip(accumulate([len(base) for base, _ in parts], initial=0), count()))
        readings = {}
        for key, name in names.items():
            start = text.find(name)
            if start in part_at and start + len(name) in part_at:
                reading = "".join(kana for _, kana in parts[part_at[start] : part_at[start + len(name)]])
                if reading != name and _KANA.fullmatch(reading):
                    readings[key] = reading
        return readings
