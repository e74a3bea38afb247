"""What pages say beside a name: its reading in kana, and its short forms."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain, groupby
from operator import itemgetter

from ahocorasick_rs import AhoCorasick

from analysis.corpus.index import TITLE_HEAD
from analysis.corpus.reader import Corpus
from analysis.lists.tidy import Tidier
from analysis.mentions.shortenings import Remark, short_forms_in
from analysis.page.model import Page
from analysis.records.given import Name
from analysis.text.fold import fold
from analysis.text.names import key_of

# Of the pages besides each name's best one. These bound the time that is added to a query.
_MORE_CHARACTERS, _SMALL_CORPUS = 500_000, 500
_BEFORE_A_BRACKET = ' "」』'  # what may stand between a name and its remark
_REMARK = re.compile(r"[(（【]([^()（）【】\n]{2,80})[)）】(（]")
_WORD_PART = re.compile("[^\\Wぁ-ん]")


def glossed(corpus: Corpus, listed_on: Mapping[str, Sequence[str]], tidy: Tidier) -> dict[str, Name]:
    """By key, the names that pages gloss. `listed_on` has the addresses of the pages that list it, best first.

    Where pages disagree on a reading, those that list most of the names prevail: they mean the same 日本橋.
    """
    names = {key_of(name): name for name in listed_on}
    with_kanji = {key: name for key, name in names.items() if not name.isascii() and any(map(_is_kanji, name))}
    automaton, kanji_keys = AhoCorasick(map(fold, with_kanji.values())), list(with_kanji)
    endings = _Endings(names)
    listed = Counter(chain.from_iterable(listed_on.values()))
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    bearers: dict[str, set[str]] = defaultdict(set)  # by a remark
    for page in _pages(corpus, listed_on):
        remarks = list(endings.remarks_on(page))
        if with_kanji and (blocks := _keys_by_block(page, automaton, kanji_keys)):
            from analysis.lists.readings import readings_on

            for key, kana, trust in readings_on(page, with_kanji, blocks, remarks, tidy):
                votes[key][kana] += trust * (1 + listed[page.url])
        for remark in remarks:
            bearers[remark.text].add(remark.key)
    readings = {key: max(sorted(kanas), key=kanas.__getitem__) for key, kanas in votes.items()}
    shorts: dict[str, set[str]] = defaultdict(set)
    # What stands after several names, as a country or a party does, is short for none.
    for text, (key, *others) in bearers.items():
        shorts[key].update(() if others else short_forms_in(text, names[key]))
    return {
        key: Name(names[key], tuple(sorted(shorts[key])), readings.get(key, ""))
        for key in readings.keys() | filter(shorts.get, list(shorts))
    }


def _pages(corpus: Corpus, listed_on: Mapping[str, Sequence[str]]) -> Iterator[Page]:
    """Each name's best page; then, within a budget, pages titled with a name, other lists, and a small corpus."""

    def where(column: str, values: Iterable[str]) -> list[int]:
        query = f"SELECT id FROM pages WHERE problem = '' AND {column} IN (SELECT value FROM json_each(?))"
        return corpus.in_url_order(corpus.select_ids(query, json.dumps(list(values))))

    listed = Counter(chain.from_iterable(listed_on.values()))
    ids = {url: page_id for page_id, url in corpus.urls(where("url", listed)).items()}
    best = dict.fromkeys(ids[urls[0]] for urls in listed_on.values() if urls)
    yield from map(corpus.page, best)
    is_large = corpus.select_ids("SELECT id FROM pages WHERE problem = '' LIMIT 1 OFFSET ?", _SMALL_CORPUS)
    rest = [] if is_large else corpus.in_url_order(corpus.page_ids())
    for more in (where(TITLE_HEAD, listed_on), [*(ids[url] for url, _ in listed.most_common()), *rest]):
        budget = _MORE_CHARACTERS
        for page_id in more:
            if budget > 0 and page_id not in best:
                best[page_id] = None
                yield (page := corpus.page(page_id))
                budget -= len(page.text)


class _Endings:
    """Pages have fewer brackets than names, so the names are looked for in front of each bracket."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self._keys = {fold(name): key for key, name in names.items()}
        last = itemgetter(-1)
        self._by_last = {letter: tuple(alike) for letter, alike in groupby(sorted(self._keys, key=last), last)}

    def remarks_on(self, page: Page) -> Iterator[Remark]:
        """Those after names that do not just end a longer word."""
        pieces = page.folded.text.replace("【", "(").split("(")[:-1]
        for piece, end in zip(pieces, accumulate(len(piece) + 1 for piece in pieces), strict=True):
            before = piece.rstrip(_BEFORE_A_BRACKET)
            if not before.endswith(alike := self._by_last.get(before[-1:], ())):
                continue
            for name in filter(before.endswith, alike):
                start, stop = page.folded.span(end - 1 - len(piece) + len(before) - len(name), end)
                if not _WORD_PART.match(page.text[start - 1 : start]) and (found := _REMARK.match(page.text, stop - 1)):
                    yield Remark(self._keys[name], found[1].strip(), found.end())


def _keys_by_block(page: Page, automaton: AhoCorasick, keys: Sequence[str]) -> dict[int, set[str]]:
    """`NameFinder` would also find other spellings, but takes as long as the rest of the query."""
    blocks: dict[int, set[str]] = defaultdict(set)
    folded, block, done = page.folded.text, 0, 0
    for number, _, end in automaton.find_matches_as_indexes(folded, overlapping=True):
        block, done = block + folded.count("\n", done, end), end
        blocks[block].add(keys[number])
    return blocks


def _is_kanji(character: str) -> bool:
    return "㐀" <= character <= "鿿" or "\uf900" <= character <= "\ufaff" or character >= "\U00020000"
