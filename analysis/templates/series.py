"""The other pages of a site on which one page's list goes on, or which have a list like it."""

import re

from analysis.corpus.reader import Corpus
from analysis.page.markup import plain
from analysis.page.model import Page, PageInfo
from analysis.ranking.records import FoundList, Item
from analysis.text.fold import fold

# A bare number is none of these: Line 1 and Line 2 are two things.
_PAGE_NUMBER = re.compile(
    r"\b(?:page|p\.) ?\d+(?: ?(?:of|/) ?\d+)?|\d+(?:/\d+)? ?(?:ページ|頁)目?|\(\d{1,3}\)|\d+ ?/ ?\d+|その\d+"
    r"|\d+ ?[-–〜~] ?\d+ ?(?:件目?|of \d+)|[ぁ-ヶ]行"
    r"|(?:^|(?<=[:(|-] )|(?<=\())[a-zぁ-ヶ](?: ?[-–〜~] ?[a-zぁ-ヶ])?\)?(?=$| [|-])"
)
_NEIGHBOURS = (
    "SELECT id FROM (SELECT id FROM pages WHERE url > ?1 AND problem = '' ORDER BY url LIMIT 2) UNION "
    "SELECT id FROM (SELECT id FROM pages WHERE url < ?1 AND problem = '' ORDER BY url DESC LIMIT 2)"
)


def series_of(corpus: Corpus, info: PageInfo, heading: str) -> list[int]:
    """The site's other pages with this page's title and main heading, and the list's `heading`.

    Those may differ by a page number or a letter of an index.
    """
    title = _words(info.title)
    others = map(corpus.info, corpus.holding_all(*title, *_words(heading)) - {info.id} if title else ())
    pages = (corpus.page(other.id) for other in others if other.site == info.site and _words(other.title) == title)
    headed = [(page.id, _main_heading(page)) for page in pages if _has_heading(page, heading)]
    own = _main_heading(corpus.page(info.id)) if headed else None
    return [page_id for page_id, main in headed if main == own]


def has_likes(corpus: Corpus, info: PageInfo, found: FoundList[Item]) -> bool:
    """Whether a page with a neighbouring address has another list in the same place. It is a glance, for a hint."""
    if not found.heading + found.label:
        return False
    names = [name for name in found.names.values() if isinstance(name, str)]
    for page in map(corpus.page, corpus.select_ids(_NEIGHBOURS, info.url)):
        for number in page.layout.numbers_with("label", {found.label}) if page.site == info.site else ():
            heading = page.layout.by_group("heading")[number]
            if heading != found.heading and not (found.heading in info.title and heading in page.title):
                continue
            group = page.layout.group(number)
            is_a_list = len(group.blocks) > 2 and found.wrapper[0].startswith(group.tags or "\n")
            if is_a_list and group.heading + group.label and not all(name in page.text for name in names):
                return True
    return False


def _words(title: str) -> list[str]:
    return re.findall(r"\w+", _PAGE_NUMBER.sub(" ", fold(title)))


def _has_heading(page: Page, heading: str) -> bool:
    return _words(heading) in map(_words, set(page.layout.by_group("heading")))


def _main_heading(page: Page) -> list[str]:
    return _words(plain(page.layout.lines(page.layout.main_heading())))
