"""What one place of a template holds on all of a site's pages, as one more list of names or of pairs."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice, product
from math import log
from operator import attrgetter, getitem
from typing import Generic
from zlib import crc32

import numpy as np

from analysis.corpus.reader import Corpus
from analysis.lists.items import QUALIFIED
from analysis.lists.tidy import tidier_for
from analysis.page.model import PageInfo
from analysis.ranking.records import FoundList, Item, PageLists
from analysis.ranking.table import ListTable, Numbers
from analysis.templates.alignment import aligned, bare_template, excerpt, extractor_for, is_chance_place, numbered_like
from analysis.templates.extractor import Column, Extractor, Record, Value, extract
from analysis.templates.locating import Located, locate
from analysis.templates.scope import ONE_LIST, SiteList, Texts
from analysis.templates.template import spread
from analysis.terminal import counted
from analysis.text.fold import UNSPACED
from analysis.text.names import key_of

_TAUGHT = 5  # examples; more only cost time
_SITES_TRIED = 2
_SAMPLE_PAGES = 12
_FEWEST = 8  # names on one page; fewer are only examples
_WIDELY_LISTED = 3  # pages; a site's listing has each item once, or again in an index
_MID_SENTENCE = re.compile(r"['’]?[a-z]+ (?:\S+ ){3}")
_JAPANESE_SPACE = re.compile(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")
_NAMESAKES = 3  # fewer may be one name with two remarks
_MOSTLY = 0.8  # one example in five may be misspelt, or stand elsewhere
_PRIOR = 2.0  # as log odds: what a page's plain list has
_CHOSEN = 100.0  # as log odds: once this reading is taken, no page's list competes with it


@dataclass(frozen=True)
class SiteReader(Generic[Item]):
    corpus: Corpus
    table: ListTable[Item]  # the lists that single pages gave
    examples: Mapping[Item, Texts]  # by key
    item_of: Callable[[Texts], Item]  # from names, or from their keys

    def across_pages(self, odds: Numbers, is_asked_for: bool) -> SiteList[Item]:
        """The examples' place on all pages of their template, if it beats these `odds` of the table's rows."""
        for extractor, located in self._extractors(is_asked_for=is_asked_for):
            if not is_asked_for and not all(_title(extractor) in ("", *own.labels) for own in extractor.templates):
                continue  # a table that some articles happen to have
            url, own = located[0].spotter.nodes.page.url, {example.spotter.nodes.page.id for example in located}
            # A list that only the template shows, and no sign of a wider set. Pairs have their own readers for a page,
            # and one wrong example would make a template pair every row with every other.
            if len(own) == 1 and len(extractor.columns) == 1 and not is_asked_for:
                pages = self._lists(extractor, own)
                if len(_keys(pages)) >= _FEWEST and self._beats(odds, extractor, located, own):
                    return _taken(pages, ONE_LIST.format(url))
                continue
            ids = extractor.pages(self.corpus)
            is_taken = is_asked_for or self._beats(odds, extractor, located, ids)
            if is_taken and len(pages := self._all_lists(extractor, located, ids)) > 1:
                where = f"{counted(len(pages), 'page')} like {url}"
                return _taken(
                    pages, f"Read the same place on {where}. `--scope list` reads only lists on single pages."
                )
        return SiteList(notes=("No site has these in the same place of several pages.",) if is_asked_for else ())

    def continued(self, page: PageInfo, found: FoundList[Item], series: list[int]) -> SiteList[Item] | None:
        """A list that holds all the examples, with those pages of its `series` on which it goes on, if any."""
        for extractor, _ in self._extractors(page.url):
            first = _keys(self._lists(extractor, [page.id]))
            # Another version of the page repeats its items, where a next page has new ones.
            more = [p for p in self._lists(extractor, series) if len(_keys([p]) - first) >= _MOSTLY * len(_keys([p]))]
            if more and len(first & found.names.keys()) >= _MOSTLY * len(first | found.names.keys()):
                goes_on = f"The list on {page.url} goes on over {counted(len(more), 'more page')}"
                pages = [*self._lists(extractor, [page.id]), *more]
                return _taken(pages, f"{goes_on}, which were read too. `--scope list` leaves them out.")
        return None

    def _extractors(self, url: str = "", is_asked_for: bool = False) -> Iterator[tuple[Extractor, list[Located]]]:
        """Those that give the examples, each with the examples as it found them. `url` has them all, if given.

        Learning is slow. Unless a site `is_asked_for`, it is not tried on running text, or on the odd article's table.
        """
        keys = sorted(self.examples, key=str)
        keys = keys[:: 1 + (len(keys) - 1) // _TAUGHT]
        rows = [{str(side): [text] for side, text in enumerate(self.examples[key])} for key in keys]
        nodes_of = partial(excerpt, [text for key in keys for text in self.examples[key]], is_asked_for)
        for located in islice(locate(self.corpus, rows, [url] * len(rows), nodes_of), _SITES_TRIED):
            examples = aligned(self.corpus, located, nodes_of) if len(located) >= _MOSTLY * len(rows) else []
            if not examples or not (url or is_asked_for or self._may_win(examples)):
                continue
            extractor = extractor_for(self.corpus, examples)
            ids = {example.spotter.nodes.page.id for example in examples}
            if extractor and len(_keys(self._lists(extractor, ids)).intersection(keys)) >= _MOSTLY * len(rows):
                yield extractor, examples

    def _may_win(self, examples: list[Located]) -> bool:
        """What can be told of their place before any learning."""
        lists = [(seen.original.id, seen.found) for row in self.table.sightings for seen in row if seen.found.wrapper]
        listed_on = [{page for page, found in lists if key in found.names} for key in self.examples]
        own, *others = {example.spotter.nodes.page.id for example in examples}
        if not others and any(page == own and found.names.keys() >= self.examples.keys() for page, found in lists):
            return False  # their page's list has already lost, and a template would give no shorter one
        return not is_chance_place(self.corpus, examples, min(map(len, listed_on)) >= _WIDELY_LISTED)

    def _beats(self, odds: Numbers, extractor: Extractor, located: list[Located], ids: set[int]) -> bool:
        """Whether the examples are more likely drawn from the site's list than from any row of the table.

        Where the site itself says what the place holds, as the pages' subject or by a column's title, no length tells
        against it. Its only rivals are then lists with several examples, on another kind of page or one with all.
        """
        if _title(extractor) or not extractor.anchors:
            with_all = self.corpus.candidates(*chain(*self.examples.values()))
            sources = [seen[0].page.id for seen in self.table.sightings]
            is_rival = np.array([page not in ids or page in with_all for page in sources], bool)
            odds = odds[is_rival & (self.table.row_sums(self.table.marks(self.examples)) > 1)]
        if not len(odds):
            return True
        sample = spread(self.corpus, ids, _SAMPLE_PAGES)
        length = len(_keys(self._lists(extractor, sample))) * len(ids) / max(1, len(sample))
        known = len(_keys(self._lists(extractor, {example.spotter.nodes.page.id for example in located})))
        return bool(_PRIOR - len(self.examples) * log(max(length, known)) > odds.max())

    def _all_lists(self, extractor: Extractor, located: list[Located], ids: set[int]) -> list[PageLists[Item]]:
        """Detail pages may differ too much to pass for one template, as a short statute and a long one do."""
        pages = self._lists(extractor, ids)
        rest = set() if extractor.anchors else ids - {page.page.id for page in pages}
        lenient = extractor._replace(templates=(bare_template(located),))
        return pages + self._lists(lenient, numbered_like(self.corpus, rest, located))

    def _lists(self, extractor: Extractor, ids: Iterable[int]) -> list[PageLists[Item]]:
        texts: dict[int, list[Texts]] = defaultdict(list)
        last: dict[int, tuple[Value, ...]] = {}
        for record in extract(self.corpus, extractor, ids):
            for values in product(*(_values(record, column) for column in extractor.columns)):
                texts[record.page_id].append(tuple(value.text for value in values))
                last[record.page_id] = values
        sides = zip(zip(*chain(*texts.values()), strict=True), zip(*self.examples.values(), strict=True), strict=False)
        tidy = [_spaced_like(models, _tidied(found, models, bool(extractor.anchors))) for found, models in sides]
        pages = []
        for info in map(self.corpus.info, texts):
            rows = [tuple(map(getitem, tidy, row)) for row in texts[info.id]]
            if names := {self.item_of(keys): self.item_of(row) for row in rows if all(keys := tuple(map(key_of, row)))}:
                in_order = sorted(last[info.id], key=attrgetter("block"))
                shown = (*(f"<{value.wrapper}>" for value in in_order), "")
                swapped = in_order[0] is not last[info.id][0]
                facts = dict(in_order[0].wrapper.facts)
                label = str(facts.get("label") or facts.get("title", ""))
                found = FoundList(names, shown, crc32(info.digest), label=label, swapped=swapped)
                pages.append(PageLists(info, (found,)))
        return pages


def _title(extractor: Extractor) -> object:
    """Of the column that it reads, if that has one."""
    return dict(extractor.anchors[0].facts).get("title", "") if extractor.anchors else ""


def _values(record: Record, column: Column) -> list[Value]:
    values = record.cells.get(column.name, [])
    if column.is_single and values and values[0].wrapper.cut.left:
        values = values[:1]  # running text has many more brackets and commas
    elif column.is_single:
        # A second director follows the first at once. A match further down the page is something else.
        values = [value for number, value in enumerate(values) if value.block <= values[0].block + number]
    # A title that lacks the ending which the examples' titles have is that of another kind of page.
    return [value for value in values if not (value.wrapper.cut.right and value.text == record.title)]


def _tidied(texts: Sequence[str], models: Texts, are_items: bool) -> dict[str, str]:
    """Each text's name. A detail page's value has no list's numbers or remarks around it, so it stays whole."""
    whole = {text: text for text in texts}
    if not are_items:
        is_proper = all(model[0].isupper() for model in models)
        return {text: "" if is_proper and _MID_SENTENCE.match(text) else text for text in texts}
    names = {text: name for text, (_, name) in zip(whole, tidier_for(models).listed(list(whole), True), strict=True)}
    # A site that tells several namesakes apart by brackets, as 池田(北海道) and 池田(大阪), writes its names so.
    qualified = {text: name for text, name in names.items() if name and QUALIFIED.fullmatch(text)}
    namesakes = [name for name, count in Counter(qualified.values()).items() if count > 1 and name not in whole]
    return names | {text: text for text in qualified if len(namesakes) >= _NAMESAKES and names[text] not in models}


def _spaced_like(models: Texts, names: dict[str, str]) -> dict[str, str]:
    """Where the site writes 森 喜朗 and the examples 森喜朗, the other names lose that space too."""
    closed = {text: _JAPANESE_SPACE.sub("", name) for text, name in names.items()}
    is_closed_up = any(closed[text] in models and closed[text] != name for text, name in names.items())
    return closed if is_closed_up and not any(map(_JAPANESE_SPACE.search, models)) else names


def _keys(pages: Iterable[PageLists[Item]]) -> set[Item]:
    return {key for page in pages for key in page.lists[0].names}


def _taken(pages: list[PageLists[Item]], note: str) -> SiteList[Item]:
    names = {key: name for page in pages for key, name in page.lists[0].names.items()}
    whole = FoundList(names, wrapper=(), signature=-2, trust=_CHOSEN)
    return SiteList([PageLists(replace(pages[0].page, id=-2), (whole,)), *pages], (note,))
