"""Which version of each page analysis reads: the newest, unless that looks like a passing failure."""

import marshal
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from analysis.corpus.store import DECISIVE, Store

if TYPE_CHECKING:
    from analysis.corpus.losses import Loss

# Longer than an outage. A weekly job accepts at its third sight of a version, and a monthly one at its second.
LASTING_DAYS = 10
DAY_SECONDS = 86_400


class Version(NamedTuple):
    """Versions sort from oldest to newest."""

    time: float
    fetch_id: int
    digest: bytes  # empty where the page is retired
    url: str
    final_url: str
    is_file: bool
    store: int


class HeldBack(NamedTuple):
    """A page whose last good version is read in place of its newest."""

    url: str
    reason: str  # completes "the newest reply ..."
    since: float  # when it was first seen like that


class Choice(NamedTuple):
    accepted: dict[str, Version]  # by the address that was asked for; retirements too
    held_back: list[HeldBack]

    def current(self) -> dict[str, Version]:
        """The pages to read, by the address where each was found after redirects."""
        newest = {version.final_url: version for version in sorted(self.accepted.values())}
        return {url: version for url, version in newest.items() if version.digest}


class Comparisons:
    """Compares each two bodies once. The indexes remember the answers from one run to the next."""

    def __init__(self, stores: Sequence[Store], indexes: Sequence[sqlite3.Connection] = ()) -> None:
        self.stores = stores
        self.known = {pair: packed for db in indexes for pair, packed in db.execute("SELECT * FROM comparisons")}
        self.used: dict[bytes, bytes] = {}

    def __call__(self, old: Version, new: Version) -> "Loss":
        from analysis.corpus.losses import Loss, compare

        pair = old.digest + new.digest
        if pair not in self.known:
            loss = compare(*(self.stores[version.store].fetch(version.fetch_id) for version in (old, new)))
            self.known[pair] = marshal.dumps(tuple(loss))
        self.used[pair] = self.known[pair]
        return Loss(*marshal.loads(self.known[pair]))


def current_versions(stores: Sequence[Store]) -> dict[str, Version]:
    return choose_versions(Comparisons(stores)).current()


def choose_versions(compare: Comparisons) -> Choice:
    """Replay the stores' history, judging each version against the last that was accepted.

    No verdict is stored with the pages, so the choice is the same however they were split, exported or imported.
    """
    query = f"""SELECT time, id, coalesce(digest, x''), url, final_url, instr(headers, '["Yukari-Source", "file"]'), ?
        FROM fetches WHERE {DECISIVE}"""
    history = sorted(Version(*row) for n, store in enumerate(compare.stores) for row in store.db.execute(query, (n,)))
    notices = _notices(history, compare)
    accepted: dict[str, Version] = {}
    found_at: dict[str, Version] = {}
    suspects: dict[str, tuple[Version, HeldBack]] = {}
    for new in history:
        good = accepted.get(new.url) or found_at.get(new.final_url)
        previous, held = suspects.pop(new.url, (new, None))
        if good and (reason := _suspicion(good, new, compare, notices)):
            # One failure after another is not one version that has lasted.
            is_same = held and held.reason == reason and _are_alike(previous, new, compare)
            since = held.since if held and is_same else new.time
            if new.time - since < LASTING_DAYS * DAY_SECONDS:
                suspects[new.url] = new, HeldBack(new.url, reason, since)
                continue
        accepted[new.url] = found_at[new.final_url] = new
    return Choice(accepted, sorted(held for _, held in suspects.values()))


def _suspicion(good: Version, new: Version, compare: Comparisons, notices: set[int]) -> str | None:
    """Why the new version looks like a passing failure, if it does."""
    if new.is_file or not good.digest or new.digest == good.digest:
        return None
    has_strayed = _place(new.final_url) not in (_place(new.url), _place(good.final_url))
    if not new.digest:
        return "redirects to a missing page" if has_strayed else None
    loss = compare(good, new)
    is_failure = loss.emptied or (loss.replaced and loss.new_wording in notices)
    if has_strayed and (is_failure or (loss.replaced and not loss.refilled)):
        return "redirects to a page without its content"
    if loss.cut_short:
        return "is cut short"
    return "has lost its content" if is_failure else None


def _notices(history: list[Version], compare: Comparisons) -> set[int]:
    """The wordings that have replaced several different pages, as a site's error page does."""
    by_url = defaultdict(list)
    for version in history:
        if version.digest and not version.is_file:
            by_url[version.url].append(version)
    replaced = defaultdict(set)
    for old, new in (pair for versions in by_url.values() for pair in pairwise(versions)):
        if old.digest != new.digest and (loss := compare(old, new)).replaced:
            replaced[loss.new_wording].add(loss.old_wording)
    return {wording for wording, pages in replaced.items() if len(pages) > 1}


def _are_alike(one: Version, other: Version, compare: Comparisons) -> bool:
    return one.digest == other.digest or compare(one, other).same_template


def _place(url: str) -> str:
    """An address, less what sites redirect over without leading anywhere else: the scheme, www. and a last slash."""
    return url.partition("://")[2].removeprefix("www.").rstrip("/")
