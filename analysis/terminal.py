"""Messages and progress, as events. The terminal shows them, unless the caller is `listening`.

Each event is also a point at which the work stops, if the caller has cancelled it.
"""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event as Flag
from typing import Any, NamedTuple, Protocol

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Message(NamedTuple):
    text: str


class Progress(NamedTuple):
    label: str
    done: int
    total: int | None
    unit: str
    ended: bool = False  # the step's last event, however it went


Event = Message | Progress


class Cancelled(BaseException):
    """The caller asked the work to stop. Like Ctrl-C it is no `Exception`, so nothing takes it for a failed step."""


_bars: dict[str, Any] = {}


def show(event: Event) -> None:
    """The default listener. It writes to standard error, with a bar only on a terminal and after a moment."""
    if isinstance(event, Message):
        print(printable(event.text), file=sys.stderr, flush=True)
    elif sys.stderr.isatty():
        from tqdm import tqdm

        if event.label not in _bars:
            style = {"unit": f" {event.unit}", "delay": 0.5, "miniters": 1, "leave": False, "dynamic_ncols": True}
            _bars[event.label] = tqdm(desc=event.label, **style)
        bar = _bars[event.label]
        bar.total = event.total
        bar.update(event.done - bar.n)
        if event.ended:
            _bars.pop(event.label).close()


_audience: ContextVar[tuple[Callable[[Event], object], Flag | None]] = ContextVar("audience", default=(show, None))


@contextmanager
def listening(listener: Callable[[Event], object] = show, cancel: Flag | None = None) -> Iterator[None]:
    """Send the events of this block's work to `listener`. Once any thread sets `cancel`, it raises `Cancelled`."""
    token = _audience.set((listener, cancel))
    try:
        yield
    finally:
        _audience.reset(token)


def stop_if_cancelled() -> None:
    """For work that waits with nothing to report."""
    _, cancel = _audience.get()
    if cancel and cancel.is_set():
        raise Cancelled


def report(event: Event) -> None:
    listener, _ = _audience.get()
    listener(event)
    if not (isinstance(event, Progress) and event.ended):
        stop_if_cancelled()


def say(message: str) -> None:
    report(Message(message))


class Advance(Protocol):
    def __call__(self, done: int, not_needed: int = 0) -> None: ...


@contextmanager
def progress(label: str, total: int | None = None, unit: str = "pages") -> Iterator[Advance]:
    """Yield a function that reports how many more items are done, and how many fewer are needed."""
    so_far = 0

    def advance(done: int, not_needed: int = 0) -> None:
        nonlocal so_far, total
        so_far, total = so_far + done, total and total - not_needed
        report(Progress(label, so_far, total, unit))

    try:
        advance(0)
        yield advance
    finally:
        report(Progress(label, so_far, total, unit, ended=True))


def printable(text: str) -> str:
    """Text from a page or a file must not be able to steer the terminal."""
    return _CONTROLS.sub("\ufffd", text)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
