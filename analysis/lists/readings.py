"""Readings: ruby, and kana in brackets, a column or a line beside a name.

Kana beside a name may as well be a train, a party or a mascot. So all that stands in one place on a page is judged
together, by how like UniDic's guesses it is. That lets through the odd readings, which are the ones worth having.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, islice, starmap
from typing import NamedTuple
from unicodedata import normalize

from analysis.lists.tidy import Tidier
from analysis.mentions.shortenings import Remark
from analysis.page.layout import Group, Row
from analysis.page.markup import RUBY, reading_in
from analysis.page.model import Page
from analysis.text.column_titles import READING, title_key
from analysis.text.kana import KANA, as_katakana, guessed_reading

_KANA_RUN = f"[{KANA}][{KANA} 　]*"
_KANA_LINE = re.compile(f"(?:(?:{'|'.join(READING)}) ?[:：] ?)?[(（]?({_KANA_RUN})[)）]?")
# It looks at the last character first, which rules out most lines.
_NAME_AND_KANA = re.compile(f"(?=.*+(?<=[{KANA}]))(.+?)[ 　/／:：]+({_KANA_RUN})")
_OPENING_KANA = re.compile(f"(?:(?:読み|よみ)方?[:：は ] ?)?({_KANA_RUN})(?:$|[、,，;；/／]|\\d)")
_LONGEST_LINE = 60  # that is still a name with its number, title and reading
_NEAR = 2  # two lines away is the next field of a profile, past its label
_SAMPLE = 12  # readings of one place that are compared with UniDic's
# The mean likeness that a place needs. The doubt is added to its count, so a lone reading needs 0.8.
_ALIKE, _DOUBT = 0.5, 0.6
_MOST_KANA_A_CHARACTER = 5  # 承る, 志


class _Kana(NamedTuple):
    key: str  # of the name that it stands beside
    text: str
    place: Hashable  # equal for the same column, line or brackets in every item of a list
    is_stated: bool = False  # the page says that it is a reading


def readings_on(
    page: Page, names: Mapping[str, str], blocks: Mapping[int, set[str]], remarks: Sequence[Remark], tidy: Tidier
) -> Iterator[tuple[str, str, float]]:
    """A name's key, a reading, and how far to trust it, up to 1. `blocks` has the keys of the names in each."""
    for block, keys in blocks.items() if page.layout.has_ruby else ():
        for key in keys if RUBY in (markup := page.layout.line(block)) else ():
            if kana := reading_in(markup.replace(" ", ""), "".join(names[key].split())):
                yield key, kana, 1.0
    places: dict[tuple[Hashable, bool], dict[tuple[str, str], None]] = defaultdict(dict)
    for key, text, place, is_stated in (*_in_brackets(page, remarks), *_in_lines(page, blocks, tidy)):
        kana = "".join(normalize("NFKC", text).split())
        if key in names and _could_read(names[key], kana):
            places[place, is_stated][key, kana] = None
    for (_, is_stated), found in places.items():
        sample = [(guessed_reading(names[key]).kana, as_katakana(kana)) for key, kana in islice(found, _SAMPLE)]
        trust = 1.0 if is_stated else sum(starmap(_likeness, sample)) / (len(sample) + _DOUBT)
        # Some tables leave out what all the names end in, and give あおもり for 青森県.
        cut_short = sum(guess != kana and guess.startswith(kana) for guess, kana in sample)
        if trust >= _ALIKE and 2 * cut_short <= len(sample):
            yield from ((key, kana, trust) for key, kana in found)


def _in_brackets(page: Page, remarks: Sequence[Remark]) -> Iterator[_Kana]:
    """「放出（はなてん）は」 states a reading, and so does 「（読み：はなてん）」."""
    for (key, text, end), block in zip(remarks, page.blocks_at(remark.end for remark in remarks), strict=True):
        if kana := _OPENING_KANA.match(text):
            defines = page.text.startswith(("は", "とは"), end) and "ぁ" <= text[0] <= "ん"
            yield _Kana(key, kana[1], ("brackets", _place(page.layout.group_of(block))), defines or kana.start(1) > 0)


def _in_lines(page: Page, blocks: Mapping[int, set[str]], tidy: Tidier) -> Iterator[_Kana]:
    """For a line that is a name: the kana at its end, in the rest of its row, and in the lines around it."""
    lines, layout = page.text.split("\n"), page.layout
    group_of, numbers, boxes = layout.group_of, layout.group_numbers, layout.by_group("box")
    kana_lines = {block: kana[1] for block, kana in enumerate(map(_KANA_LINE.fullmatch, lines)) if kana}
    boxes_with_kana = {boxes[numbers[block]] for block in kana_lines} - {0}

    @cache
    def rows_of(box: int) -> dict[int, Row]:
        return {block: row for row in layout.rows(box) for cell in row.cells.values() for block in cell}

    for block in blocks:
        if len(line := lines[block]) > _LONGEST_LINE:
            continue
        if (both := _NAME_AND_KANA.fullmatch(line)) and (key := tidy[both[1]][0]) in blocks[block]:
            yield _Kana(key, both[2], ("line", _place(group_of(block))))
        is_in_such_a_table = boxes[numbers[block]] in boxes_with_kana and group_of(block).is_column
        may_have_kana = is_in_such_a_table or not kana_lines.keys().isdisjoint(range(block - _NEAR, block + _NEAR + 1))
        if not may_have_kana or (key := tidy[line][0]) not in blocks[block]:
            continue
        group = group_of(block)
        row = rows_of(group.box).get(block) if group.is_column else None
        others = set(chain.from_iterable(row.cells.values())) if row else set()
        if not row or len(row.cells) <= 2:
            others.update(range(block - _NEAR, block + _NEAR + 1))
        for other in sorted(others & kana_lines.keys()):
            beside = group_of(other)
            is_other_column = row and len(row.cells) > 2 and beside.column != group.column
            # Under a title, a column is the reading of its neighbour, and not of every name in the row.
            is_stated = other == block + 1 and beside.column == group.column + 1 and title_key(beside.label) in READING
            place = _place(group), _place(beside), 0 if is_other_column else other - block
            yield _Kana(key, kana_lines[other], place, is_stated)


def _place(group: Group) -> Hashable:
    """Wider than the group, which ends at the next heading: a name is often a heading itself."""
    return group.path, group.column


@lru_cache(maxsize=1024)  # pages agree on most readings
def _could_read(name: str, kana: str) -> bool:
    """Whether the name's own kana stand in the reading, and the rest has a likely length."""
    reading, letters = as_katakana(kana), [c for c in as_katakana(normalize("NFKC", name)) if c.isalnum()]
    own = [letter for letter in letters if "ァ" <= letter <= "ヴ" and letter not in "ケツ"]  # 霞ケ関, 四ツ谷
    remaining = iter(reading)
    fewest = max(len(letters) - 1, len(own) + 1)  # 百舌鳥 is もず
    is_likely_long = fewest <= len(reading) <= _MOST_KANA_A_CHARACTER * len(letters)
    return is_likely_long and all(letter in remaining for letter in own)


@lru_cache(maxsize=1024)
def _likeness(one: str, other: str) -> float:
    if one == other:
        return 1.0
    from difflib import SequenceMatcher

    return SequenceMatcher(None, one, other).ratio()
