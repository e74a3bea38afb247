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
    others = map(corpus.info, corpus.candidates(*title, *_words(heading)) - {info.id} if title else ())
    pages = (corpus.page(other.id) for other in others if other.site == info.site and _words(other.title) == title)
    headed = [(page.id, _main_heading(page)) for page in pages if _has_heading(page, heading)]
    own = _main_heading(corpus.page(info.id)) if headed else None
    return [page_id for page_id, main in headed if main == own]


def has_likes(corpus: Corpus, info: PageInfo, found: FoundList[Item]) -> bool:
    """Whether a page with a neighbouring address has another list in the same place. It is a glance, for a hint."""
    names = [name for name in found.names.values() if isinstance(name, str)]
    for page in map(corpus.page, corpus.select_ids(_NEIGHBOURS, info.url)):
        for group in page.layout.groups if page.site == info.site else ():
            is_own_heading = found.heading in info.title and group.heading in page.title
            is_alike = group.label == found.label and (group.heading == found.heading or is_own_heading)
            is_a_list = len(group.blocks) > 2 and found.wrapper[0].startswith(group.tags or "\n")
            if is_alike and is_a_list and group.heading + group.label and not all(name in page.text for name in names):
                return True
    return False


def _words(title: str) -> list[str]:
    return re.findall(r"\w+", _PAGE_NUMBER.sub(" ", fold(title)))


def _has_heading(page: Page, heading: str) -> bool:
    return _words(heading) in map(_words, {group.heading for group in page.layout.groups})


def _main_heading(page: Page) -> list[str]:
    blocks = [block for group in page.layout.groups if group.tags.endswith("<h1>") for block in group.blocks]
    return _words(plain(page.layout.lines(blocks)))
