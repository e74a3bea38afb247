"""The markup inside a block: links, other inline elements and ruby.

Each tag is one control character, which no page can show and which keeps an ASCII page in ASCII. What a tag says of
itself (a link's address, an element's name and class, a ruby's reading) follows it as a *detail*.
"""

import re

BREAK = "\x01"  # starts each line of an element but the first, as after a <br>
LINK, LINK_END, INLINE, INLINE_END, RUBY = "\x02\x03\x04\x05\x06"
DETAIL, DETAIL_END = "\x07\x08"
MARKS = BREAK + LINK + LINK_END + INLINE + INLINE_END

ANY_DETAIL = f"{DETAIL}[^{DETAIL_END}]*+{DETAIL_END}"
_DETAILS = re.compile(ANY_DETAIL)
_TAGS = str.maketrans({BREAK: "<br>", LINK: "<a>", LINK_END: "</a>", INLINE: "<span>", INLINE_END: "</span>"})
_LINKS = re.compile(f"{LINK}{DETAIL}([^{DETAIL_END}]*){DETAIL_END}([^\n{LINK}{LINK_END}]*)")
_RUBY_PART = re.compile(f"{RUBY}([^{RUBY}{DETAIL}]*){DETAIL}([^{DETAIL_END}]*){DETAIL_END}|([^{RUBY}])")
_OPENING_TAGS = re.compile(f"[{LINK}{INLINE}]{ANY_DETAIL}")
_KANA = re.compile("[ぁ-ゖァ-ヺー・ ]+")


def simplified(markup: str) -> str:
    """Only the tags, with no details. Wrappers are learnt on this, so that they carry over from item to item."""
    return _DETAILS.sub("", markup).replace(RUBY, "")


def unmarked(simple: str) -> str:
    """The bare text of simplified markup."""
    text = simple.replace(BREAK, "").replace(LINK, "").replace(LINK_END, "")
    return text.replace(INLINE, "").replace(INLINE_END, "")


def plain(markup: str) -> str:
    return " ".join(unmarked(simplified(markup)).split())


def as_html(tags: str, *context: str) -> tuple[str, ...]:
    """A wrapper's strings with tags again, for people to read. `tags` is the path of the blocks that it was used on."""
    closing = f"</{tags.rpartition('<')[2]}" if tags else "\n"
    left, *others = (part.translate(_TAGS) for part in context)
    return left.replace("\n", tags or "\n"), *(part.replace("\n", closing) for part in others)


def links_in(markup: str) -> list[tuple[str, str]]:
    """Each link's text, and its address as the page writes it."""
    return [(text if text.isprintable() else plain(text), address) for address, text in _LINKS.findall(markup)]


def reading_in(markup: str, name: str) -> str:
    """The name in kana, if the block holds it and all of its kanji have ruby."""
    parts = _RUBY_PART.findall(unmarked(_OPENING_TAGS.sub("", markup)))
    start = "".join(base or other for base, _, other in parts).find(name)
    position, written, reading = 0, "", ""
    for base, kana, other in parts:
        if start <= position < start + len(name):
            written, reading = written + (base or other), reading + (kana or other)
        position += len(base or other)
    return reading if written == name != reading and _KANA.fullmatch(reading) else ""
