"""What a new version of a page has lost, judged by structure alone, so that it holds in any language.

An edit, however deep, leaves something where the old text stood, and a redesign keeps the text. A CAPTCHA or an error
does neither: the text vanishes together with its place, and a short message stands there instead.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from analysis.corpus.entries import _visible, source_of
from analysis.corpus.records import Fetch
from analysis.page.outline import LINK, LINK_END, unmarked
from analysis.records.errors import YukariError

_WORD = re.compile(r"\w+")
_WORD_WITHOUT_DIGITS = re.compile(r"\b[^\W\d]+\b")  # dates, counters and request ids change at every fetch
_ITEM_TAGS = ("<li>", "<td>", "<dd>", "<option>")
_CONTAINERS = re.compile(r"<(/?)(?:html|body|main|article|section|div|table|ul|ol|dl|select)\b")
_LIST_LENGTH = 3  # fewer blocks in one place may be a message
_CHARACTERS_A_BLOCK = 80  # a block weighs 1, and 1 more for each such line of text
_LEAST_LOSS = 4  # a smaller page is itself no more than a message
_LONGEST_MESSAGE = 40  # about a screenful
# The share of the page that must vanish. Removing a section leaves no message, so that takes nearly all.
_SHARE_WITH_MESSAGE, _SHARE_WITHOUT = 0.3, 0.9


class Loss(NamedTuple):
    """How a new version compares with an old one."""

    cut_short: bool = False
    emptied: bool = False  # the content is gone, and little has come instead
    replaced: bool = False  # the content is gone, whatever has come instead; a fault only if its origin is suspect
    same_template: bool = True
    old_wording: int = 0  # checksums of the two texts
    new_wording: int = 0


class _Block(NamedTuple):
    place: tuple[str, bool]  # its last few tags, and whether it is a link; comparable across versions
    group: tuple[int, int]  # blocks that stand or fall together: one tag path, and for links one list
    text: str


def compare(old: Fetch, new: Fetch) -> Loss:
    try:
        old_source, new_source = source_of(old).lower(), source_of(new).lower()
        ends_early = _ends_early(old_source, new_source)
        if not ends_early and _is_small_edit(old_source, new_source):
            return Loss()
        before = _blocks(old)
    except YukariError:
        return Loss()  # a version that cannot be read is not worth keeping
    try:
        after = _blocks(new)
    except YukariError:
        after = []
    known = {(block.place, block.text) for block in before}
    fresh = [block for block in after if (block.place, block.text) not in known]
    lost, moved = _lost_and_moved(before, after, fresh)
    old_words, new_words = _wording(before), _wording(after)
    has_message = not set(new_words) <= set(old_words)
    places, new_places = {block.place for block in before}, {block.place for block in after}
    same_template = 2 * len(places & new_places) > len(places | new_places)

    # A redesign may drop any number of menus, but it carries over much of the other text.
    is_redesign = _prose_weight(moved) >= max(_LEAST_LOSS, _prose_weight(lost) / 2)
    vanished = _weight(_vanished(before, lost, fresh, has_message))
    # Links that stay are the menus, which may be far longer than the content.
    content = _weight(block for block in before if block in lost or not block.place[1])
    share = _SHARE_WITH_MESSAGE if has_message else _SHARE_WITHOUT
    is_gone = vanished >= share * content and 2 * vanished > _weight(lost)
    # Inside its own template, a page that is half as long as before is just another article.
    little_instead = _weight(fresh) < min(_LONGEST_MESSAGE, vanished / 2 if same_template else vanished)
    # Where the origin is suspect, a few new items in the old place do not show that the list lives on.
    displaced = _weight(_vanished(before, lost, fresh if 2 * len(fresh) >= len(lost) > _LIST_LENGTH else [], True))
    return Loss(
        cut_short=ends_early and 2 * len(new_places & places) >= len(new_places),
        emptied=is_gone and not is_redesign and vanished >= _LEAST_LOSS and little_instead,
        replaced=has_message and not is_redesign and displaced >= _SHARE_WITH_MESSAGE / 2 * content > 0,
        same_template=same_template,
        old_wording=zlib.crc32(" ".join(old_words).encode()),
        new_wording=zlib.crc32(" ".join(new_words).encode()),
    )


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
    outline = _visible(fetch).outline
    blocks = []
    for number in range(len(outline.starts) - 1):
        run = outline.run(number)
        for line in outline.lines(number).strip("\n").split("\n"):
            is_link = line.startswith(LINK) and line.endswith(LINK_END)
            blocks.append(_Block((run.tags, is_link), (run.path, run.box if is_link else -1), unmarked(line)))
    return blocks


def _weight(blocks: Iterable[_Block]) -> float:
    return sum(1 + len(block.text) / _CHARACTERS_A_BLOCK for block in blocks)


def _prose_weight(blocks: Iterable[_Block]) -> float:
    return _weight(block for block in blocks if not block.place[1])


def _wording(blocks: list[_Block]) -> list[str]:
    return _WORD_WITHOUT_DIGITS.findall("\n".join(block.text for block in blocks))


def _lost_and_moved(before: list[_Block], after: list[_Block], fresh: list[_Block]) -> tuple[set[_Block], set[_Block]]:
    """The old blocks that have not stayed. One has moved if three quarters of its words are in the new text."""
    staying = {(block.place, block.text) for block in after}
    fresh_words = set(_WORD.findall("\n".join(block.text for block in fresh)))

    def has_moved(text: str) -> bool:
        words = _WORD.findall(text)
        return sum(word in fresh_words for word in words) >= 0.75 * len(words) > 0

    missing = {block for block in before if (block.place, block.text) not in staying}
    moved = {block for block in missing if has_moved(block.text)}
    return missing - moved, moved


def _vanished(before: list[_Block], lost: set[_Block], fresh: list[_Block], has_message: bool) -> list[_Block]:
    """The lost blocks whose place has gone with them, as opposed to those of a list that was shortened or rewritten."""
    kept = Counter(block.group for block in before if block not in lost)
    added = Counter(block.place for block in fresh)

    def lives_on(block: _Block) -> bool:
        could_be_message = has_message and not block.place[0].endswith(_ITEM_TAGS)
        return kept[block.group] + added[block.place] >= (_LIST_LENGTH if could_be_message else 1)

    return [block for block in before if block in lost and not lives_on(block)]
