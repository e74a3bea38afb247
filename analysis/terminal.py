"""Messages and progress, on standard error."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Text from a page or a file must not be able to steer the terminal."""
    return _CONTROLS.sub("\ufffd", text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


class Advance(Protocol):
    def __call__(self, done: int, not_needed: int = 0) -> None: ...


@contextmanager
def progress(label: str, total: int | None = None, unit: str = "pages") -> Iterator[Advance]:
    """Yield a function that advances a bar. The bar shows on a terminal only, once the work has taken a moment."""
    if not sys.stderr.isatty():
        yield lambda done, not_needed=0: None
        return
    from tqdm import tqdm

    with tqdm(desc=label, total=total, unit=f" {unit}", delay=0.5, miniters=1, leave=False, dynamic_ncols=True) as bar:

        def advance(done: int, not_needed: int = 0) -> None:
            if not_needed:
                bar.total -= not_needed
            bar.update(done)

        yield advance
