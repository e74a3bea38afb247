"""What pages say beside a name: its reading in kana, and its short forms."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from ahocorasick_rs import AhoCorasick

from analysis.corpus.reader import Corpus
from analysis.lists.tidy import Tidier
from analysis.mentions.shortenings import Remark, short_forms_in
from analysis.page.model import Page
from analysis.records.given import Name
from analysis.text.fold import fold
from analysis.text.names import key_of

# Of the pages besides each name's best one. These bound the time that is added to a query.
_MORE_CHARACTERS, _SMALL_CORPUS = 500_000, 500
_TITLE_HEAD = "substr(title, 1, instr(replace(title, ' | ', ' - ') || ' - ', ' - ') - 1)"
_OPENINGS = ("(", " (", "」(", "』(", '" (', "【")
_REMARK = re.compile(r"[(（【]([^()（）【】\n]{2,80})[)）】(（]")
_WORD_PART = re.compile("[^\\Wぁ-ん]")


def glossed(corpus: Corpus, listed_on: Mapping[str, Sequence[str]], tidy: Tidier) -> list[Name]:
    """Each name with what the pages give. `listed_on` has the addresses of the pages that list it, best first.

    Where pages disagree on a reading, those that list most of the names prevail: they mean the same 日本橋.
    """
    names = {key_of(name): name for name in listed_on}
    with_kanji = {key: name for key, name in names.items() if any(map(_is_kanji, name))}
    patterns = {fold(name) + opening: (key, True) for key, name in names.items() for opening in _OPENINGS}
    patterns |= {fold(name): (key, False) for key, name in with_kanji.items()}
    automaton, meanings = AhoCorasick(patterns), list(patterns.values())
    listed = Counter(chain.from_iterable(listed_on.values()))
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    bearers: dict[str, set[str]] = defaultdict(set)  # by a remark
    for page in _pages(corpus, listed_on):
        blocks, remarks = _sightings(page, automaton, meanings)
        if blocks:
            from analysis.lists.readings import readings_on

            for key, kana, trust in readings_on(page, with_kanji, blocks, remarks, tidy):
                votes[key][kana] += trust * (1 + listed[page.url])
        for remark in remarks:
            bearers[remark.text].add(remark.key)
    shorts: dict[str, set[str]] = defaultdict(set)
    # What stands after several names, as a country or a party does, is short for none.
    for text, (key, *others) in bearers.items():
        shorts[key].update(() if others else short_forms_in(text, names[key]))
    return [
        Name(name, tuple(sorted(shorts[key])), max(sorted(votes[key]), key=votes[key].__getitem__, default=""))
        for name, key in zip(listed_on, map(key_of, listed_on), strict=True)
    ]


def _pages(corpus: Corpus, listed_on: Mapping[str, Sequence[str]]) -> Iterator[Page]:
    """Each name's best page; then, within a budget, pages titled with a name, other lists, and a small corpus."""

    def where(column: str, values: Iterable[str]) -> list[int]:
        query = f"SELECT id FROM pages WHERE problem = '' AND {column} IN (SELECT value FROM json_each(?))"
        return corpus.in_url_order(corpus.select_ids(query, json.dumps(list(values))))

    listed = Counter(chain.from_iterable(listed_on.values()))
    ids = {url: page_id for page_id, url in corpus.urls(where("url", listed)).items()}
    best = dict.fromkeys(ids[urls[0]] for urls in listed_on.values() if urls)
    yield from map(corpus.page, best)
    few = corpus.select_ids("SELECT id FROM pages WHERE problem = '' LIMIT ?", _SMALL_CORPUS + 1)
    rest = corpus.in_url_order(few) if len(few) <= _SMALL_CORPUS else []
    for more in (where(_TITLE_HEAD, listed_on), [*(ids[url] for url, _ in listed.most_common()), *rest]):
        budget = _MORE_CHARACTERS
        for page_id in more:
            if budget > 0 and page_id not in best:
                best[page_id] = None
                yield (page := corpus.page(page_id))
                budget -= len(page.text)


def _sightings(
    page: Page, automaton: AhoCorasick, meanings: Sequence[tuple[str, bool]]
) -> tuple[dict[int, set[str]], list[Remark]]:
    """By block, the keys of its names with kanji; and the remarks after names that do not just end a longer word.

    `NameFinder` would also find other spellings, but takes as long as the rest of the query.
    """
    blocks: dict[int, set[str]] = defaultdict(set)
    remarks, block, done = [], 0, 0
    for number, first, last in automaton.find_matches_as_indexes(page.folded.text, overlapping=True):
        key, opens_remark = meanings[number]
        if not opens_remark:
            block, done = block + page.folded.text.count("\n", done, last), last
            blocks[block].add(key)
            continue
        start, end = page.folded.span(first, last)
        if not _WORD_PART.match(page.text[start - 1 : start]) and (remark := _REMARK.match(page.text, end - 1)):
            remarks.append(Remark(key, remark[1].strip(), remark.end()))
    return blocks, remarks


def _is_kanji(character: str) -> bool:
    return "㐀" <= character <= "鿿" or "\uf900" <= character <= "\ufaff" or character >= "\U00020000"
