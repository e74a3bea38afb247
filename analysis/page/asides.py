"""Which blocks are not prose: menus, references, bylines and embedded data. Lists are still read from them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

from analysis.page.layout import Group, Role
from analysis.page.markup import ANY_DETAIL, LINK, LINK_END, simplified, unmarked

_NEVER_PROSE = frozenset((Role.MENU, Role.REFERENCE, Role.DATA))
_MENU_LINK_SHARE = 0.7
_LINK_TEXT = re.compile(f"{LINK}{ANY_DETAIL}([^{LINK}{LINK_END}]*)")
_OVER_REFERENCES = re.compile(
    r"(?:notes and )?(?:references|bibliography|sources|citations|footnotes|works cited|further reading"
    r"|(?:参考|引用)文献|参考資料|出典|脚注)(?: ?\[.*)?",
    re.IGNORECASE,
)
_LONGEST_BYLINE = 200  # a longer block under an author's class is their biography
_BYLINE = re.compile(
    r"\W?(?=[AaBCcEePpRrTtWw取文写撮構編執翻（])"  # spares most blocks the alternatives
    r"(?:(?:[Aa]dditional )?(?:[Rr]eport|[Ww]rit+|[Ee]dit|[Cc]ompil|[Pp]ost|[Tt]ranslat|[Pp]hoto)\w* by [A-Z].*"
    r"|(?:Posted|Published) on [\w ,/-]{1,25} by [A-Z].*"
    r"|B[Yy]:? (?:[A-Z][\w.'’-]*(?:,? (?:and |in |& )?|$)){2,}"
    r"|(?:取材|文|写真|撮影|構成|編集|執筆|翻訳)(?:・\w{1,2})?[・：:／/=＝][^。]*"
    r"|（\w+(?:支局|総局|本社|編集委員|記者)[・ ]\w+）)"
)
# News agencies put these inside the first or last paragraph.
_CREDIT = re.compile(r"\((?:Additional r|R)eporting by [^()]{1,400}\)$|^【[^【】]{1,20}[=＝][^【】]{1,20}】")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d[a-z]?[).,）]")


def aside_spans(texts: Sequence[str], markup: Sequence[str], groups: Iterable[Group]) -> tuple[tuple[int, int], ...]:
    """As spans of the page's text, where neighbouring blocks make one."""
    asides: list[int] = []
    credits: list[tuple[int, int, int]] = []  # a block, and the span in it
    byline = Role.BYLINE  # to look up a member of an enum is slow
    for group in groups:
        if group.role in _NEVER_PROSE:
            asides += group.blocks
            continue
        is_cited, is_byline = _is_over_references(group.heading), group.role == byline
        for block in group.blocks:
            text = texts[block]
            if (
                # A river has sources too, so a paragraph under that heading must cite a year.
                (is_cited and (group.box or _YEAR.search(text)))
                or (LINK in markup[block] and _is_mostly_links(text, markup[block]))
                or (len(text) <= _LONGEST_BYLINE and (is_byline or _BYLINE.fullmatch(text)))
            ):
                asides.append(block)
            elif (text[0] == "【" or text[-1] == ")") and (credit := _CREDIT.search(text)):
                credits.append((block, *credit.span()))
    before = list(accumulate(map(len, texts), initial=0))  # the characters before each block, less the line breaks
    chosen = set(asides)
    firsts = sorted([block for block in asides if block - 1 not in chosen])
    lasts = sorted([block for block in asides if block + 1 not in chosen])
    spans = [(before[first] + first, before[last + 1] + last) for first, last in zip(firsts, lasts, strict=True)]
    spans += [(before[block] + block + start, before[block] + block + end) for block, start, end in credits]
    return tuple(sorted(spans))


@lru_cache(maxsize=256)
def _is_over_references(heading: str) -> bool:
    return _OVER_REFERENCES.fullmatch(heading) is not None


def _is_mostly_links(text: str, markup: str) -> bool:
    if markup[0] == LINK and markup.find(LINK_END) == len(markup) - 1:
        return True
    linked = "".join(_LINK_TEXT.findall(markup))
    return len(linked if linked.isprintable() else unmarked(simplified(linked))) >= _MENU_LINK_SHARE * len(text)
