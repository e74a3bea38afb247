"""What a new version of a page has lost, judged by structure alone, so that it holds in any language.

An edit, however deep, leaves something where the old text stood, and a redesign keeps the text. A CAPTCHA or an error
does neither: the text vanishes together with its place, and a short message stands there instead.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from analysis.corpus.entries import source_of, visible_of
from analysis.corpus.records import Fetch
from analysis.page.layout import Layout, Role
from analysis.page.markup import BREAK, LINK, LINK_END, unmarked
from analysis.records.errors import YukariError

_WORD = re.compile(r"\w+")
_CHANGING = re.compile(r"[a-fA-F]{0,32}\d[A-Za-z\d]*")  # dates, counters and request ids change at every fetch
_PIECE = re.compile(f".[^\n{LINK}]*")  # a line, or each link of it, since a list may be written on one line
_ITEM_TAGS = ("<li>", "<td>", "<dd>", "<option>")
_CONTAINERS = re.compile(r"<(/?)(?:html|body|main|article|section|div|table|ul|ol|dl|select)\b")
_LIST_LENGTH = 3  # fewer blocks in one place may be a message
_OPENING_CHARACTERS = 6  # a word, or a label in Japanese
_CHARACTERS_A_BLOCK = 80  # a block weighs 1, and 1 more for each such line of text
_LEAST_LOSS = 4  # a smaller page is itself no more than a message
_LONGEST_MESSAGE = 40  # about a screenful
# The share of the content that must vanish. Removing a section leaves no message, so that takes nearly all.
_SHARE_IF_SUSPECT, _SHARE_WITH_MESSAGE, _SHARE_WITHOUT = 0.15, 0.25, 0.9
_SHARE_TRIMMED = 0.1  # of the loss; an error page may shorten a breadcrumb trail, but no more


class Loss(NamedTuple):
    """How a new version compares with an old one."""

    cut_short: bool = False
    emptied: bool = False  # the content is gone, and little has come instead
    replaced: bool = False  # the content is gone, whatever has come instead; a fault only if its origin is suspect
    refilled: bool = False  # its places in the same template hold other content, as when /latest leads to a new issue
    same_template: bool = True
    old_wording: int = 0  # checksums of the two texts
    new_wording: int = 0


class _Block(NamedTuple):
    text: str
    tags: str  # the last few, which unlike the numbers are comparable across versions
    is_link: bool
    path: int
    box: int  # its list or table, or 0
    column: int
    is_listed: bool  # in a list, a table, lines parted by <br> or a card, and not a paragraph that may stand anywhere

    @property
    def place(self) -> tuple[str, bool]:
        return self.tags, self.is_link


class _Difference(NamedTuple):
    kept: list[_Block]  # old blocks that stand where they stood
    moved: list[_Block]  # old blocks with three quarters of their words in the fresh ones
    lost: list[_Block]  # the other old blocks
    fresh: list[_Block]  # new blocks that the old version did not have in their place


def compare(old: Fetch, new: Fetch) -> Loss:
    try:
        old_source, new_source = source_of(old).lower(), source_of(new).lower()
        ends_early = _ends_early(old_source, new_source)
        if not ends_early and _is_small_edit(old_source, new_source):
            return Loss()
        before, after = _blocks(old), _blocks(new)
    except YukariError:
        return Loss()  # damaged or past a limit, which the index reports
    old_places, new_places = {block.place for block in before}, {block.place for block in after}
    shared_places = len(old_places & new_places)
    same_template = 2 * shared_places > len(old_places | new_places)
    difference = _difference(before, after)
    has_message = _has_message(before, difference)
    is_edit = _has_trimmed_lists(difference) or _is_redesign(difference)
    return Loss(
        cut_short=ends_early and 2 * shared_places >= len(new_places),
        emptied=not is_edit and _is_emptied(difference, has_message, same_template),
        replaced=not is_edit and has_message and _is_replaced(difference._replace(fresh=[])),
        refilled=same_template and 3 * len(difference.fresh) >= len(difference.lost) and not _is_replaced(difference),
        same_template=same_template,
        old_wording=_wording(before),
        new_wording=_wording(after),
    )


def _has_message(before: list[_Block], difference: _Difference) -> bool:
    """Whether something new is said, and not just an item added, a line shortened or "Updated on ..." renewed."""

    def opening(block: _Block) -> tuple[str, str]:
        return block.tags, _CHANGING.sub("", block.text)[:_OPENING_CHARACTERS]

    def words(block: _Block) -> set[tuple[str, str]]:
        return {(block.tags, word) for word in _WORD.findall(block.text)}

    lists = {block.place for block in difference.kept if block.tags.endswith(_ITEM_TAGS)}
    openings, lost_words = set(map(opening, before)), set().union(*map(words, difference.lost))
    return any(
        block.place not in lists and opening(block) not in openings and not words(block) <= lost_words
        for block in difference.fresh
    )


def _has_trimmed_lists(difference: _Difference) -> bool:
    """A failure takes a list whole, so lists that have lost only some of their items show an editor's hand."""
    lists = {(block.box, block.path, block.column) for block in difference.kept if block.is_listed}
    trimmed = [block for block in difference.lost if (block.box, block.path, block.column) in lists]
    return _weight(trimmed) > _SHARE_TRIMMED * _weight(difference.lost)


def _is_redesign(difference: _Difference) -> bool:
    """A redesign may drop any number of menus, but it carries over much of the other text, or most of everything."""
    _, moved, lost, _ = difference
    has_its_prose = _prose_weight(moved) >= max(_LEAST_LOSS, _prose_weight(lost) / 2)
    return has_its_prose or _weight(moved) >= max(_LEAST_LOSS, _weight(lost))


def _is_emptied(difference: _Difference, has_message: bool, same_template: bool) -> bool:
    vanished = _vanished_weight(difference, has_message)
    share = _SHARE_WITH_MESSAGE if has_message else _SHARE_WITHOUT
    is_gone = vanished >= max(_LEAST_LOSS, share * _content_weight(difference), _weight(difference.lost) / 2)
    # Inside its own template, a page that is half as long as before is just another article.
    return is_gone and _weight(difference.fresh) < min(_LONGEST_MESSAGE, vanished / 2 if same_template else vanished)


def _is_replaced(difference: _Difference) -> bool:
    return _vanished_weight(difference, has_message=True) > _SHARE_IF_SUSPECT * _content_weight(difference)


def _vanished_weight(difference: _Difference, has_message: bool) -> float:
    """Of the lost blocks whose place has gone with them, unlike those of a list that was shortened or rewritten."""

    def group(block: _Block) -> tuple[int, int | None]:
        return block.path, block.box if block.is_link else None  # a menu may share its path with a list of links

    kept = Counter(map(group, difference.kept + difference.moved))
    fresh = Counter(block.place for block in difference.fresh)

    def lives_on(block: _Block) -> bool:
        could_be_message = has_message and not block.tags.endswith(_ITEM_TAGS)
        return kept[group(block)] + fresh[block.place] >= (_LIST_LENGTH if could_be_message else 1)

    return _weight(block for block in difference.lost if not lives_on(block))


def _ends_early(old: str, new: str) -> bool:
    """Whether it stops in mid-line, or inside more open elements, where the old one came to a proper end."""

    def ends_a_line(source: str) -> bool:
        return source.rstrip(" \t").endswith((">", "\n", ".", "。"))

    def left_open(source: str) -> int:
        return sum(-1 if slash else 1 for slash in _CONTAINERS.findall(source))

    if new.count("</html>") >= max(1, old.count("</html>")):
        return False
    return (ends_a_line(old) and not ends_a_line(new)) or left_open(new) > left_open(old)


def _is_small_edit(old: str, new: str) -> bool:
    """Most versions differ by a token or an item: as long as before and nine tenths the same. They need no parse."""
    pieces = set(old.split("<"))
    return len(new) >= 0.999 * len(old) and len(pieces.intersection(new.split("<"))) >= 0.9 * len(pieces)


def _blocks(fetch: Fetch) -> list[_Block]:
    blocks = []
    for line, group, _ in Layout(visible_of(fetch).layout).blocks:
        is_item = bool(group.box) or not group.tags.endswith(("<p>", "<div>", "<body>"))
        for piece in _PIECE.findall(line) if group.role != Role.DATA else ():
            is_link = piece.startswith(LINK) and piece.endswith(LINK_END)
            place = (group.tags, is_link, group.path, group.box, group.column)
            blocks.append(_Block(unmarked(piece).strip(), *place, is_listed=is_item or piece.startswith(BREAK)))
    return blocks


def _weight(blocks: Iterable[_Block]) -> float:
    return sum(1 + len(block.text) / _CHARACTERS_A_BLOCK for block in blocks)


def _prose_weight(blocks: Iterable[_Block]) -> float:
    return _weight(block for block in blocks if not block.is_link)


def _content_weight(difference: _Difference) -> float:
    """The old version's weight, less the links that stay. Those are menus, and may be far longer than the content."""
    return _weight(difference.lost) + _prose_weight(difference.kept + difference.moved)


def _wording(blocks: list[_Block]) -> int:
    return zlib.crc32(_CHANGING.sub("", "\n".join(block.text for block in blocks)).encode())


def _difference(before: list[_Block], after: list[_Block]) -> _Difference:
    old, new = ({(block.place, block.text) for block in blocks} for blocks in (before, after))
    difference = _Difference([], [], [], [block for block in after if (block.place, block.text) not in old])
    fresh_words = set(_WORD.findall("\n".join(block.text for block in difference.fresh)))
    for block in before:
        if (block.place, block.text) in new:
            difference.kept.append(block)
        elif (words := _WORD.findall(block.text)) and sum(word in fresh_words for word in words) >= 0.75 * len(words):
            difference.moved.append(block)
        else:
            difference.lost.append(block)
    return difference
