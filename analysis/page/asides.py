"""Which blocks are not prose: menus, references, bylines and embedded data. Lists are still read from them."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate

from analysis.page.layout import Group, Role
from analysis.page.markup import LINK, LINK_END, unmarked

_NEVER_PROSE = frozenset((Role.MENU, Role.REFERENCE, Role.DATA))
_MENU_LINK_SHARE = 0.7
_LINK_TEXT = re.compile(f"{LINK}([^{LINK}{LINK_END}]*)")
_OVER_REFERENCES = re.compile(
    r"(?:notes and )?(?:references|bibliography|sources|citations|footnotes|works cited|further reading"
    r"|(?:参考|引用)文献|参考資料|出典|脚注)(?: ?\[.*)?",
    re.IGNORECASE,
)
_LONGEST_BYLINE = 200  # a longer block under an author's class is their biography
_BYLINE = re.compile(
    r"\W?(?:(?:[Aa]dditional )?(?:[Rr]eport|[Ww]rit+|[Ee]dit|[Cc]ompil|[Pp]ost|[Tt]ranslat|[Pp]hoto)\w* by [A-Z].*"
    r"|(?:Posted|Published) on [\w ,/-]{1,25} by [A-Z].*"
    r"|B[Yy]:? (?:[A-Z][\w.'’-]*(?:,? (?:and |in |& )?|$)){2,}"
    r"|(?:取材|文|写真|撮影|構成|編集|執筆|翻訳)(?:・\w{1,2})?[・：:／/=＝][^。]*"
    r"|（\w+(?:支局|総局|本社|編集委員|記者)[・ ]\w+）)"
)
# News agencies put these inside the first or last paragraph.
_CREDIT = re.compile(r"\((?:Additional r|R)eporting by [^()]{1,400}\)$|^【[^【】]{1,20}[=＝][^【】]{1,20}】")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d[a-z]?[).,）]")


def aside_spans(texts: Sequence[str], simple: Sequence[str], groups: Iterable[Group]) -> tuple[tuple[int, int], ...]:
    """As spans of the page's text, where neighbouring blocks make one. `simple` is each block in simplified markup."""
    asides: list[int] = []
    credits: list[tuple[int, int, int]] = []  # a block, and the span in it
    for group in groups:
        if group.role in _NEVER_PROSE:
            asides += group.blocks
            continue
        is_cited, is_byline = _OVER_REFERENCES.fullmatch(group.heading), group.role == Role.BYLINE
        for block in group.blocks:
            text = texts[block]
            # A river has sources too, so a paragraph under that heading must cite a year.
            if (is_cited and (group.box or _YEAR.search(text))) or _is_aside(text, simple[block], is_byline):
                asides.append(block)
            elif (text[0] == "【" or text[-1] == ")") and (credit := _CREDIT.search(text)):
                credits.append((block, *credit.span()))
    starts = list(accumulate([len(text) + 1 for text in texts], initial=0))
    spans: list[tuple[int, int]] = []
    for block in sorted(asides):
        start = spans.pop()[0] if spans and spans[-1][1] == starts[block] - 1 else starts[block]
        spans.append((start, starts[block + 1] - 1))
    return tuple(sorted(spans + [(starts[block] + start, starts[block] + end) for block, start, end in credits]))


def _is_aside(text: str, simple: str, is_byline: bool) -> bool:
    if LINK in simple:
        if simple[0] == LINK and simple.find(LINK_END) == len(simple) - 1:
            return True
        if len(unmarked("".join(_LINK_TEXT.findall(simple)))) >= _MENU_LINK_SHARE * len(text):
            return True
    return len(text) <= _LONGEST_BYLINE and (is_byline or _BYLINE.fullmatch(text) is not None)
