"""What an element's tag and attributes say about how it is shown."""

import re
from collections.abc import Mapping
from functools import lru_cache

from analysis.page.layout import Role
from analysis.page.markup import DETAIL, DETAIL_END, INLINE

BLOCKS = frozenset(
    "address article aside blockquote body br button caption center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol optgroup option p pre "
    "section select summary table tbody td textarea tfoot th thead title tr ul".split()
)
BOXES = frozenset("dir dl menu ol optgroup select table ul".split())
HEADINGS = frozenset("caption h1 h2 h3 h4 h5 h6 legend summary".split())
INLINES = frozenset("a b big cite code em font i label small span strong sup time tt u".split())
# Text that is struck out is no longer true, so it goes with what is never shown.
UNSEEN = frozenset("del iframe mat-icon noembed noframes rp rt rtc s script strike style svg template".split())

# The last two are the bullets that Word writes out as letters.
_HIDING_STYLE = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|(?:left|indent)\s*:\s*-\d{4}|line-through"
    r"|mso-list\s*:\s*ignore|family\W+wingdings",
    re.IGNORECASE,
)
_HIDING_CLASS = re.compile(
    r"(?<![\w-])(?:(?:is-|u-)?hidden|hide|d-none|material-(?:icons|symbols)[\w-]*)(?!\S)"
    r"|(?<!not-)(?:\bsr-?only|for-sr\b|visually-?hidden|screen-?reader|off-?screen|assistive|line-through|strike-?through)",
    re.IGNORECASE,
)
_SHOWN_WHEN_WIDE = re.compile(r":|\bd-\w\w+-")  # as in `hidden md:inline` and `d-none d-md-inline`
_BADGE = re.compile(r"(?<![a-zA-Z])(?:badge|chip|icon|kana|label|muted|new|pill|role|status|tag)(?![a-z])")
_ROLES_BY_CLASS = {
    Role.REFERENCE: re.compile(r"(?<![\w-])(?:references|reflist|citations?|bibliography|doc-(?:endnotes|biblio))"),
    Role.BYLINE: re.compile(r"by-?line(?!\S)|(?<![\w-])(?:(?:post|entry|article)[-_]+)?authors?(?:[-_]+name)?(?!\S)"),
}
_MENUS = frozenset(("footer", "nav", "select"))


def is_hidden(attributes: Mapping[str, str]) -> bool:
    if "class" in attributes and _hides(attributes["class"]):
        return True
    return "hidden" in attributes or ("style" in attributes and _style_hides(attributes["style"]))


@lru_cache(maxsize=4096)
def _style_hides(style: str) -> bool:
    return _HIDING_STYLE.search(style) is not None


@lru_cache(maxsize=4096)
def _hides(classes: str) -> bool:
    return not _SHOWN_WHEN_WIDE.search(classes) and _HIDING_CLASS.search(classes) is not None


@lru_cache(maxsize=4096)
def is_badge(step: str) -> bool:
    """Whether an inline element, such as `span.badge`, is set apart from the text that it touches."""
    return _BADGE.search(step.partition(".")[2]) is not None


@lru_cache(maxsize=4096)
def inline_opening(tag: str, classes: str, name: str) -> tuple[str, bool]:
    """The element's start in our markup, and whether it is a badge."""
    step = step_of(tag, classes, name)
    return f"{INLINE}{DETAIL}{step}{DETAIL_END}", "." in step and is_badge(step)


@lru_cache(maxsize=4096)
def role_of(tag: str, classes: str) -> Role:
    """The role that an element gives to all that it holds."""
    if tag in _MENUS:
        return Role.MENU
    if tag == "data":
        return Role.DATA
    if not classes or tag in ("body", "main", "article"):
        return Role.CONTENT  # their classes describe the page, as on an author's own
    return next((role for role, names in _ROLES_BY_CLASS.items() if names.search(classes.lower())), Role.CONTENT)


def step_of(tag: str, classes: str, name: str) -> str:
    """As a CSS selector writes it."""
    step = f"{tag}.{'.'.join(names)}" if (names := classes.split()) else tag
    return f"{step}#{name}" if name else step
