"""Messages and progress, on standard error."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Text from a page or a file must not be able to steer the terminal."""
    return _CONTROLS.sub("\ufffd", text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


@contextmanager
def progress(label: str, total: int | None = None, unit: str = "pages") -> Iterator[Callable[[int], object]]:
    """Yield a function that advances a bar. The bar shows on a terminal only, once the work has taken a moment."""
    if not sys.stderr.isatty():
        yield lambda count: None
        return
    from tqdm import tqdm

    with tqdm(desc=label, total=total, unit=f" {unit}", delay=0.5, leave=False, dynamic_ncols=True) as bar:
        yield bar.update
