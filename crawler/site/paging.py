"""The link from one page of a list to the next. Nothing here imports Scrapy, so a workflow can look cheaply."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

from lxml import etree

from analysis.corpus.sites import place_of
from crawler.network.urls import page_url

_SHORT_LINKS = etree.XPath("//link[@href][@rel='next'] | //a[@href][string-length(normalize-space()) < 20]")
_NEXT = re.compile(r"(?<![a-z])(next|older)|次|つぎ|もっと|^(load |show )?more$|^[>›»→＞≫▶]+$", re.MULTILINE)
_HINTS = ("rel", "class", "aria-label", "title")
_LATER_PAGE = re.compile(r"(?![01]$)\d{1,6}")
_PAGE_WORD = re.compile(r"[/_-]p(ages?)?$")
_NUMBER = re.compile(r"\d{1,18}")
_NOT_THE_LIST = re.compile(r"(/index)?[/_-]?\d*(\.[a-z]{3,4})?/?(\?.*)?$|\d+")


def next_page(root: Any, url: str) -> str | None:
    """The address of the list's next page, from the parsed page at `url`.

    The link says "next" or shows a page number, and its address is this one with a higher number or another cursor.
    That tells it from the link to a manual's next chapter. Of several, the nearest is taken.
    """
    base, here = root.find("head/base[@href]"), _numbers(url)
    stem, found = _stem(url), []
    for link in _SHORT_LINKS(root):
        label = "".join(link.itertext()).strip()
        signs = [label, *map(link.get, _HINTS), *(image.get("alt") for image in link.iter("img"))]
        says_next = _NEXT.search("\n".join(filter(None, signs)).lower()) is not None
        if says_next or _LATER_PAGE.fullmatch(label):
            with suppress(ValueError):
                target = page_url(urljoin(url if base is None else urljoin(url, base.get("href")), link.get("href")))
                if target and target != url and _continues(stem, _stem(target)):
                    is_cursor = says_next and "?" in target and target.partition("?")[0] == url.partition("?")[0]
                    if is_cursor or _numbers(target) > here:
                        found.append((not says_next, _numbers(target), target))
    return min(found)[2] if found else None


def _stem(url: str) -> str:
    """What the pages of one list share: /list of /list_2.html and of /list/?page=2."""
    host, _, path = place_of(url).partition("/")
    return host + _NOT_THE_LIST.sub("", f"/{path}")


def _continues(stem: str, other: str) -> bool:
    """A first page often lacks a word that the others have, as in /list/page/2."""
    return other == stem or _PAGE_WORD.sub("", other) == stem


def _numbers(url: str) -> tuple[int, ...]:
    return tuple(map(int, _NUMBER.findall(place_of(url))))
