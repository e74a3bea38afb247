"""Text to words. This is the one module that knows MeCab."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from analysis.records.errors import YukariError
from analysis.text.fold import is_unspaced

# MeCab stops at a NUL and gives up on very long input, so it is fed clean, bounded spans.
_SPAN = re.compile(r"[^\x00-\x1f]{1,2000}(?:(?<=[。 ])|(?![^\x00-\x1f]))|[^\x00-\x1f]{2000}")
_BLANK = re.compile(r"[\x00-\x20]")
_ENGLISH_WORD = re.compile(r"\w+(?:(?:['’](?![sS]\b)|[&.-])\w+)*|['’][sS]\b|[^\w\s]")
# A known word comes with the number of its left context, which UniDic derives from the tag. Printing the tag itself
# would take MeCab half as long again.
_ENTRIES = r'-O "" -F "%m\\t%phl\\n" -U "%m\\t?%F-[0,1,2,3]\\n" -E ""'
_ALL_TAGS = r'--all-morphs -O "" -F "%phl\\t%F-[0,1,2,3]\\n" -U "\\n" -E ""'


class Word(NamedTuple):
    text: str
    start: int
    tag: str  # UniDic's levels joined by hyphens, such as 名詞-固有名詞-地名-国; empty for English
    known: bool = True

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def language_of(text: str) -> str:
    return "ja" if is_unspaced(text) else "en"


@cache
def find_dictionary(folder: str | None = None) -> Path:
    """The named UniDic; or else the full one where it has been downloaded; or else unidic-lite."""
    if folder is not None:
        if not Path(folder, "sys.dic").is_file():
            raise YukariError(f"{folder} is not a MeCab dictionary: it has no sys.dic")
        return Path(folder).resolve()
    import unidic
    import unidic_lite

    return Path(unidic.DICDIR if Path(unidic.DICDIR, "sys.dic").is_file() else unidic_lite.DICDIR)


def dictionary_name(folder: str | None = None) -> str:
    """What a result records of the dictionary in use."""
    found = find_dictionary(folder)
    return found.parent.name.replace("_", "-") if found.name == "dicdir" else found.name


@cache
def _tagger(dictionary: str | None, output: str = _ENTRIES) -> Any:
    import os
    import shlex

    import MeCab

    folder = find_dictionary(dictionary)
    try:
        return MeCab.Tagger(f"-r {shlex.quote(os.devnull)} -d {shlex.quote(str(folder))} {output}")
    except RuntimeError:
        raise YukariError(f"MeCab cannot load the dictionary in {folder}") from None


def japanese_words(text: str, dictionary: str | None = None) -> list[Word]:
    """UniDic's short units, as written."""
    parse, words = _tagger(dictionary).parse, []
    for span in _SPAN.finditer(text):
        position = span.start()
        for line in parse(span[0]).split("\n")[:-1]:
            surface, tag, known = _parsed(line, dictionary)
            position = text.index(surface, position)
            if not surface.isspace():
                words.append(Word(surface, position, tag, known))
            position += len(surface)
    return words


def japanese_entries(text: str, dictionary: str | None = None) -> list[str]:
    """The short units unread, for a caller that needs few of them. `entry_word` reads one, and they cover the text."""
    parse = _tagger(dictionary).parse
    # MeCab would skip a plain space, but makes a word of a wide one.
    spans = _SPAN.findall(_BLANK.sub("\u3000", text))
    return "".join(map(parse, spans)).split("\n")[:-1]


def entry_word(entry: str, dictionary: str | None = None) -> Word:
    surface, tag, known = _parsed(entry, dictionary)
    return Word(surface, 0, tag, known)


@lru_cache(maxsize=65536)
def _parsed(entry: str, dictionary: str | None) -> tuple[str, str, bool]:
    surface, _, context = entry.partition("\t")
    if context.startswith("?"):
        return surface, context[1:], False
    tags = _tags_by_context(dictionary)
    if context not in tags:
        # A compiled dictionary has no table of its contexts, so MeCab is asked for every reading of the word.
        tags.update(
            line.split("\t") for line in _tagger(dictionary, _ALL_TAGS).parse(surface).split("\n") if "\t" in line
        )
    return surface, tags[context], True


@cache
def _tags_by_context(dictionary: str | None) -> dict[str, str]:
    return {}


def english_words(text: str) -> list[Word]:
    return [Word(match[0], match.start(), "") for match in _ENGLISH_WORD.finditer(text)]


class Morpheme(NamedTuple):
    """A word as its dictionary lists it."""

    surface: str
    left_id: int
    right_id: int
    cost: int
    features: str  # one CSV row
    known: bool


def best_path(text: str, dictionary: str | None = None) -> tuple[list[Morpheme], int]:
    """The dictionary's entries for a short, clean text, and their total cost, connections included."""
    import MeCab

    node, morphemes = _tagger(dictionary).parseToNode(text).next, []
    while node.stat != MeCab.MECAB_EOS_NODE:
        known = node.stat != MeCab.MECAB_UNK_NODE
        morphemes.append(Morpheme(node.surface, node.lcAttr, node.rcAttr, node.wcost, node.feature, known))
        node = node.next
    return morphemes, node.cost
