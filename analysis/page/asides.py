"""Which blocks are not prose: menus, references, bylines and embedded data. Lists are still read from them."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate

from analysis.page.layout import Group, Role
from analysis.page.markup import LINK, LINK_END, unmarked

_MENU_LINK_SHARE = 0.7
_LINK_TEXT = re.compile(f"{LINK}([^{LINK}{LINK_END}]*)")
_OVER_REFERENCES = re.compile(
    r"(?:notes and )?(?:references|bibliography|sources|citations|works cited|further reading|(?:参考|引用)文献|出典)"
    r"(?: ?\[.*)?",
    re.IGNORECASE,
)
_LONGEST_BYLINE = 200  # a longer block under an author's class is their biography
_BYLINE = re.compile(
    r"\W?(?:(?:[Aa]dditional )?(?:[Rr]eport|[Ww]rit+|[Ee]dit|[Cc]ompil|[Pp]ost|[Tt]ranslat|[Pp]hoto)\w* by [A-Z].*"
    r"|B[Yy]:? (?:[A-Z][\w.'’-]*(?:,? (?:and |in |& )?|$)){2,}"
    r"|(?:取材|文|写真|撮影|構成|編集|執筆|翻訳)(?:・\w{1,2})?[・：:／/=＝][^。]*)"
)


def aside_spans(texts: Sequence[str], simple: Sequence[str], groups: Iterable[Group]) -> tuple[tuple[int, int], ...]:
    """As spans of the page's text, where neighbouring blocks make one. `simple` is each block in simplified markup."""
    asides: list[int] = []
    for group in groups:
        if group.role in (Role.MENU, Role.REFERENCE, Role.DATA) or (
            group.box and _OVER_REFERENCES.fullmatch(group.heading)
        ):
            asides += group.blocks
        else:
            asides += [block for block in group.blocks if _is_aside(texts[block], simple[block], group.role)]
    starts = list(accumulate([len(text) + 1 for text in texts], initial=0))
    spans: list[tuple[int, int]] = []
    for block in sorted(asides):
        start = spans.pop()[0] if spans and spans[-1][1] == starts[block] - 1 else starts[block]
        spans.append((start, starts[block + 1] - 1))
    return tuple(spans)


def _is_aside(text: str, simple: str, role: int) -> bool:
    if LINK in simple:
        if simple[0] == LINK and simple.find(LINK_END) == len(simple) - 1:
            return True
        if len(unmarked("".join(_LINK_TEXT.findall(simple)))) >= _MENU_LINK_SHARE * len(text):
            return True
    return len(text) <= _LONGEST_BYLINE and (role == Role.BYLINE or _BYLINE.fullmatch(text) is not None)
