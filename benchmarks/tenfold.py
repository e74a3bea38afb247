"""Ten times as many distinct pages, made from the real ones."""

import re
from pathlib import Path

from analysis.corpus.records import Body, Fetch
from analysis.corpus.warc import write_warc
from analysis.files import written_whole
from benchmarks.harness import SCRATCH

_DIGITS = b"0123456789"
# Digits between tags, and not those of a character reference, so that the markup stays as it was.
_NUMBER = re.compile(rb"(?<=[> ])\d+(?=[< ,.])")


def html_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.resolve().rglob("*") if path.suffix in (".html", ".htm"))


def variant(content: bytes, copy: int) -> bytes:
    """The page with other numbers and one more paragraph, so that both its bytes and its text are new."""
    if not copy:
        return content
    shifted = bytes.maketrans(_DIGITS, _DIGITS[copy:] + _DIGITS[:copy])
    return _NUMBER.sub(lambda number: number[0].translate(shifted), content) + b"<p>Edition %d</p>" % copy


def tenfold_archive(pages: Path) -> Path:
    """A WARC file with ten variants of every page, each variant on hosts of its own. It is built on first use."""
    archive = SCRATCH / f"{pages.name}-tenfold.warc"
    if not archive.exists():
        fetches = (
            Fetch(url, url, 1.7e9, 200, (("Content-Type", "text/html"),), body=Body.of(variant(path.read_bytes(), n)))
            for n in range(10)
            for path in html_files(pages)
            for url in [f"https://{path.parent.name}-{n}.example/{path.name}"]
        )
        with written_whole(archive) as file:
            write_warc(fetches, file, compress=False)
    return archive
