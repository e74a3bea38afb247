"""Whether two names that stand near each other are evidence: menus, name lists and copies are not."""

import re
from hashlib import blake2b
from unicodedata import normalize

from analysis.text.brackets import without_remarks
from analysis.text.sentences import SENTENCE_END

# Letters on each side: enough to tell two sentences apart, and few enough that a lightly edited copy is still one.
_COPY_CONTEXT = 24
_NOT_LETTERS = re.compile(r"[\W_]+")
_ASCII_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())

_LIST_CONTEXT = 80  # characters on each side, which hold the few further items that make a list
# What parts the items, and how many make a list. In Japanese, spaces and dots also stand inside a name.
_KINDS_OF_LIST = (
    (re.compile(r"[、，,;；|｜/／•\n]| [·・-] |,? (?:and|or) |及び|並びに"), 4),
    (re.compile(r"[ ・](?<![!-~].)(?![!-~])"), 6),
)
# What an item of a list lacks: a particle or a verb's ending, a word in lower case, or the end of a sentence.
_PROSE = re.compile(r"[がをはにでともたる。、]|(?<![\w'’-])(?!(?:of|the|de|la|van|von)\b)[a-z]{2}")
# A part of the same that is quick to look for, and settles most meetings.
_PLAINLY_PROSE = re.compile(r"[がをはでともたる。]| (?!(?:of|the|de|la|van|von|and|or)\b)[a-z]{2}")
# Where a word ties the later name to what stands before it, that name is no item: "Brandt, 40, of Ashford".
_TIED = re.compile(r"(?:\bof (?:the )?|の).$")
_NUMBER = re.compile(r" ?[\d.]+[歳才]?")
_LONGEST_ITEM = _LIST_CONTEXT // 2
_STARTS_WITH_NAME = re.compile(r"^ ?[A-Zァ-ヺ一-鿿]")
_ENDS_IN_NAME = re.compile(r"(?:\b[A-Z]\S*|[ァ-ー一-鿿])$")


def in_name_list(text: str, first: tuple[int, int], second: tuple[int, int]) -> bool:
    """Whether two spans, in text order, are merely different items of a long list.

    In 「森（日本）、ブッシュ（米国）、…」 that is true of 日本 and ブッシュ, but not of 森 and 日本.
    """
    # With a character of each name, by which a space between Japanese words is told from one between English words.
    between = text[first[1] - 1] + without_remarks(text[first[1] : second[0]]) + text[second[0]]
    if _PLAINLY_PROSE.search(between):
        return False
    for separator, fewest in _KINDS_OF_LIST:
        items = separator.split(between)
        if len(items) == 1 or not all(map(_is_item, items)) or _TIED.search(between):
            continue
        before = separator.split(without_remarks(text[max(0, first[0] - _LIST_CONTEXT) : first[0]]))
        after = separator.split(without_remarks(text[second[1] : second[1] + _LIST_CONTEXT]))
        beyond = _further_items(before[::-1], _ENDS_IN_NAME) + _further_items(after, _STARTS_WITH_NAME)
        # An age between two names is no name: Alma Brandt, 40, Ashford, Conn.
        numbers = sum(1 for item in items[1:-1] if _NUMBER.fullmatch(item))
        if len(items) - numbers + beyond >= fewest:
            return True
    return False


def _is_item(text: str) -> bool:
    return len(text) <= _LONGEST_ITEM and not _PROSE.search(text)


def _further_items(pieces: list[str], outermost: re.Pattern[str]) -> int:
    """How far the list goes on beyond a name, whose own item ends with the first piece."""
    for number, piece in enumerate(pieces):
        if not _is_item(piece):
            # The first and last items share their piece with the sentence around the list.
            return number if outermost.search(piece) else max(0, number - 1)
    return len(pieces) - 1


def copy_key(text: str, start: int, end: int) -> int:
    """A number that every copy of this passage shares, whatever its spacing, its punctuation and the page around it."""
    before = _letters(SENTENCE_END.split(text[max(0, start - 2 * _COPY_CONTEXT) : start + 1])[-1][:-1])
    after = _letters(SENTENCE_END.split(text[end : end + 2 * _COPY_CONTEXT], maxsplit=1)[0])
    letters = before[-_COPY_CONTEXT:] + _letters(text[start:end]) + after[:_COPY_CONTEXT]
    return int.from_bytes(blake2b(letters.encode(), digest_size=7).digest())


def _letters(text: str) -> str:
    if text.isascii():
        return text.encode().translate(None, _ASCII_NOT_LETTERS).decode().lower()
    return _NOT_LETTERS.sub("", normalize("NFKC", text)).lower()
