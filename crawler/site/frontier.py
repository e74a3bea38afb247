"""The addresses that wait to be fetched, in queues of links that look alike.

Queues take turns, so that no one part of a site can eat the budget. Those that have led to useful pages get more turns.
A link is doubtful if it looks like a control and not like a page's name: its text is a date or a number, or has led
to another address of its pattern already. So is any link of a page that said nothing new. A queue of doubtful links is
given up once it has stopped giving new content, which ends calendars, session ids, sort orders and filters alike.
"""

import heapq
import math
import re
from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from analysis.corpus.sites import place_of
from crawler.site.novelty import Novelty, words_in

FIRST = math.inf  # the promise of a start address, and of a link that is one of the user's names
# A queue is given up after 8 pages in a row with nothing new. Pages that differ in their figures alone may be real
# records, so it takes 100 of those. They, and echoes of the address, count only where one such page leads to the next.
_PATIENCE, _WASTE = 100.0, {Novelty.NONE: 12.5, Novelty.ECHO: 12.5, Novelty.FIGURES: 1.0}
_TRIAL = 2  # pages that a suspect queue may take before it must show new content, or wait for all the others
_TURNS_FOR_A_USEFUL_PAGE = 30  # three seeds' pages then give their pattern about 100 turns to another's one
_FIGURE = re.compile(r"[^/]*\d[^/]*")


def pattern_of(url: str, parent: str = "") -> str:
    """What addresses of one kind share: the folders, and the parameters that the link sets or changes."""
    path, _, query = place_of(url).partition("?")
    parent_path, _, parent_query = place_of(parent).partition("?")
    kept = parent_query.split("&") if path == parent_path else []
    names = sorted({pair.partition("=")[0] if "=" in pair else "" for pair in query.split("&") if pair not in kept})
    host, *folders = path.rstrip("/").split("/")
    return f"{host}/{_FIGURE.sub('0', '/'.join(folders[:-1]))}/*?{'&'.join(names)}"


def key_of_address(url: str) -> str:
    """Equal for spellings of one address, in whatever order they have their parameters."""
    path, _, query = place_of(url).partition("?")
    return f"{path}?{'&'.join(sorted(query.split('&')))}" if query else path


@dataclass(eq=False)
class _Queue:
    pattern: str
    is_doubtful: bool
    promise: float  # above 0 for links that go before all others
    urls: deque[str] = field(default_factory=deque)
    taken: int = 0
    unproven: int = 0  # taken since it last gave new content
    waste: float = 0  # since then


class Visit(NamedTuple):
    url: str
    queue: _Queue


class Frontier:
    def __init__(self) -> None:
        self.known: set[str] = set()  # by `key_of_address`
        self._taken: set[str] = set()
        self._queues: dict[tuple[str, bool, float], _Queue] = {}
        self._labels: set[int] = set()
        self._useful: Counter[str] = Counter()  # pages, by pattern
        self._after_nothing_new: set[str] = set()
        # A queue is pushed again whenever its rank changes, and an entry with an old rank is skipped.
        self._heap: list[tuple[tuple[float, ...], int, _Queue]] = []
        self._ticks = count()

    def add(self, url: str, parent: str = "", *, doubtful: bool = False, promise: float = 0) -> None:
        """An address that is waiting already may be added again with more in its favour. It is taken once."""
        self._put(url, pattern_of(url, parent), doubtful, promise)

    def add_link(self, url: str, label: str, parent: str) -> None:
        """A link of a page that had new content."""
        if key_of_address(url) not in self.known:
            pattern = pattern_of(url, parent)
            is_name = hash((pattern, label)) not in self._labels and bool(words_in(label))
            self._labels.add(hash((pattern, label)))
            self._put(url, pattern, not is_name, 0)

    def add_dead_end(self, urls: Iterable[str], visit: Visit) -> None:
        """The links of a page that had nothing new. They share its pattern, since a trap may make ever new ones."""
        kind = (visit.queue.pattern, True, 0)
        self._queues.setdefault(kind, _Queue(*kind, unproven=_TRIAL))
        for url in urls:
            if (key := key_of_address(url)) not in self.known and key not in self._after_nothing_new:
                self._after_nothing_new.add(key)  # and not `known`, since a better page may link to it too
                self._enqueue(url, *kind)

    def take(self) -> Visit | None:
        while self._heap:
            rank, _, queue = heapq.heappop(self._heap)
            if rank != self._rank(queue) or self._is_given_up(queue):
                continue
            while queue.urls:
                if self.mark_taken(url := queue.urls.popleft()):
                    queue.taken += 1
                    queue.unproven += 1
                    self._push(queue)
                    return Visit(url, queue)
        return None

    def mark_taken(self, url: str) -> bool:
        """Returns False if it had been taken before."""
        key = key_of_address(url)
        is_first = key not in self._taken
        self._taken.add(key)
        self.known.add(key)
        return is_first

    def judge(self, visit: Visit, novelty: Novelty) -> None:
        queue = visit.queue
        if novelty is Novelty.NEW:
            queue.unproven, queue.waste = 0, 0
        elif novelty is Novelty.NONE or key_of_address(visit.url) in self._after_nothing_new:
            queue.waste += _WASTE[novelty]
        else:
            queue.unproven = 0
        self._push(queue)

    def reward(self, pattern: str) -> None:
        """A page of this pattern was useful."""
        self._useful[pattern] += 1
        for doubtful in (False, True):
            if queue := self._queues.get((pattern, doubtful, 0)):
                self._push(queue)

    def left(self, given_up: bool) -> set[str]:
        """The addresses that were never taken, from the queues that were given up or from the others."""
        queues = (queue for queue in self._queues.values() if self._is_given_up(queue) == given_up)
        return {url for queue in queues for url in queue.urls if key_of_address(url) not in self._taken}

    def _put(self, url: str, pattern: str, doubtful: bool, promise: float) -> None:
        if (key := key_of_address(url)) not in self._taken:
            self.known.add(key)
            self._enqueue(url, pattern, doubtful, promise)

    def _enqueue(self, url: str, pattern: str, doubtful: bool, promise: float) -> None:
        kind = (pattern, doubtful, promise)
        queue = self._queues.get(kind) or self._queues.setdefault(kind, _Queue(*kind))
        queue.urls.append(url)
        if len(queue.urls) == 1:
            self._push(queue)

    def _push(self, queue: _Queue) -> None:
        if queue.urls:
            heapq.heappush(self._heap, (self._rank(queue), next(self._ticks), queue))

    def _rank(self, queue: _Queue) -> tuple[float, ...]:
        """The lowest goes first."""
        must_wait = queue.unproven >= _TRIAL and (queue.is_doubtful or queue.waste > 0)
        turns = 1 + _TURNS_FOR_A_USEFUL_PAGE * self._useful[queue.pattern]
        return -queue.promise, must_wait, must_wait and queue.waste > 0, (queue.taken + 1) / turns

    def _is_given_up(self, queue: _Queue) -> bool:
        return queue.is_doubtful and queue.waste >= _PATIENCE
