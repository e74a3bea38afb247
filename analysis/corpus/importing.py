"""Adding folders, HTML files, WARC and JSON Lines to the store."""

import gzip
import json
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from urllib.parse import quote

from analysis import limits
from analysis.corpus.reader import Corpus
from analysis.corpus.records import Body, Fetch, Rejected
from analysis.corpus.store import Store
from analysis.corpus.warc import read_warc
from analysis.errors import YukariError
from analysis.terminal import progress
from analysis.text.decode import decode, labelled
from analysis.workers import batches, map_tasks

_KINDS = {
    **dict.fromkeys((".html", ".htm", ".xhtml", ".shtml"), "html"),
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    ".warc": "warc",
}
_KNOWN = ".html, .warc and .jsonl files, plain or gzipped"
_REMOTE = re.compile(r"[a-z][a-z0-9+]+(://|::)")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_TRANSACTION_BYTES = 16 * 2**20
Record = Fetch | Rejected


class Source(NamedTuple):
    place: str  # a path, or an fsspec URL
    kind: str


@dataclass
class Added:
    new: int = 0
    unchanged: int = 0
    other: int = 0  # files and records that are not pages, such as images
    rejected: list[Rejected] = field(default_factory=list)


def _find_sources(places: Iterable[str | os.PathLike[str]]) -> tuple[list[Source], int]:
    """The files to read, and how many others the folders hold. A wrong name is refused before anything is stored."""
    sources, others = [], 0
    for place in map(str, places):
        if _REMOTE.match(place):
            files, named = _remote_files(place), False
        elif os.path.isdir(path := os.path.expanduser(place)):
            files, named = sorted(_files_below(path)), False
        elif os.path.exists(path):
            files, named = [path], True
        else:
            raise YukariError(f"{place} does not exist")
        known = [Source(file, kind) for file in files if (kind := _kind(file))]
        if not known:
            raise YukariError(f"{place} {'is not one of the' if named else 'holds none of the'} kinds read: {_KNOWN}")
        sources += known
        others += len(files) - len(known)
    return sources, others


def add_files(
    places: Iterable[str | os.PathLike[str]], folder: str, encoding: str | None = None, scheduler: str | None = None
) -> Added:
    """Store what is new, and index it."""
    labelled("text/html", encoding)
    sources, others = _find_sources(places)
    added = Added(other=others)
    with Store(folder, create=True) as store, progress("Adding") as advance:
        for batch in batches(_records(sources, encoding, scheduler), _weight, _TRANSACTION_BYTES):
            with store.transaction():
                for record in batch:
                    if isinstance(record, Fetch):
                        new = _store_if_new(store, record)
                        added.new += new
                        added.unchanged += not new
                    elif record.damaged:
                        added.rejected.append(record)
                    else:
                        added.other += 1
            advance(len(batch))
    Corpus(folder, scheduler).close()
    return added


def _weight(record: Record) -> int:
    return 1024 + (record.body.size if isinstance(record, Fetch) and record.body else 0)


def _store_if_new(store: Store, fetch: Fetch) -> bool:
    if store.holds(fetch):
        return False
    # A file's time changes when it is copied or touched, which makes no new version of it.
    latest = store.latest(fetch.url) if fetch.header("Yukari-Source") else None
    if (
        latest
        and latest.body
        and fetch.body
        and (latest.body.digest, latest.headers) == (fetch.body.digest, fetch.headers)
    ):
        return False
    store.add_fetch(fetch)
    return True


def _records(sources: list[Source], encoding: str | None, scheduler: str | None) -> Iterator[Record]:
    """A cluster's workers read the remote files themselves. Local files are read here, where they can be seen."""
    remote = [source for source in sources if scheduler and _REMOTE.match(source.place)]
    if remote:
        for records in map_tasks(partial(_read_whole, encoding=encoding), remote, scheduler):
            yield from records
    elsewhere = set(remote)
    for source in sources:
        if source not in elsewhere:
            yield from _read(source, encoding)


def _read_whole(source: Source, encoding: str | None) -> list[Record]:
    return list(_read(source, encoding))


def _read(source: Source, encoding: str | None) -> Iterator[Record]:
    try:
        file, url, time = _open(source.place)
        with file:
            if source.kind == "warc":
                yield from read_warc(file, source.place)
                return
            stream: IO[bytes] = gzip.GzipFile(fileobj=file) if source.place.lower().endswith(".gz") else file  # type: ignore[assignment]
            if source.kind == "html":
                yield _page(
                    source.place, url, time, stream.read(limits.PAGE_BYTES + 1), labelled("text/html", encoding)
                )
            else:
                yield from _json_lines(stream, source.place, url, time, encoding)
    except (OSError, EOFError, ImportError, ValueError, zlib.error) as error:
        yield Rejected(source.place, getattr(error, "strerror", None) or str(error))


def _open(place: str) -> tuple[IO[bytes], str, float]:
    """The file, its URL and when it last changed."""
    if _REMOTE.match(place):
        import time

        import fsspec

        return fsspec.open(place).open(), place, time.time()
    status = os.stat(place)
    # A restored file keeps its old mtime, yet it is the newer version.
    return open(place, "rb"), Path(place).resolve().as_uri(), max(status.st_mtime, status.st_ctime)


def _page(where: str, url: str, time: float, content: bytes, content_type: str, **about: str) -> Record:
    if len(content) > limits.PAGE_BYTES:
        return Rejected(where, f"larger than the limit of {limits.PAGE_BYTES // 2**20} MiB a page")
    if not content.strip():
        return Rejected(where, "empty")
    extra = ((f"Yukari-{name.title()}", value) for name, value in about.items() if value)
    headers = (("Content-Type", content_type), ("Yukari-Source", "file"), *extra)
    return Fetch(url, url, time, 200, headers, body=Body.of(content))


def _json_lines(stream: IO[bytes], place: str, url: str, time: float, encoding: str | None) -> Iterator[Record]:
    # JSON is UTF-8 by definition. The label also keeps a `<meta charset>` inside a document from being believed.
    label = labelled("text/plain", encoding or "utf-8")
    for number, line in enumerate(iter(partial(stream.readline, limits.RECORD_BYTES + 1), b""), 1):
        where = f"{place}, line {number}"
        if number == 1 and line.startswith((b"\xff\xfe", b"\xfe\xff")):
            yield Rejected(place, "is UTF-16; save JSON Lines as UTF-8")
            return
        if len(line) > limits.RECORD_BYTES:
            yield Rejected(where, f"larger than the limit of {limits.RECORD_BYTES // 2**20} MiB a record")
            while line and not line.endswith(b"\n"):
                line = stream.readline(2**20)
        elif text := decode(line, label).strip():
            if text.count("\ufffd") > line.count("\ufffd".encode()):
                yield Rejected(where, f"not {encoding or 'UTF-8'}; name the encoding with --encoding")
            else:
                yield _json_record(text, where, url, time)


def _json_record(line: str, where: str, file_url: str, time: float) -> Record:
    try:
        record = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        return Rejected(where, f"not valid JSON ({getattr(error, 'msg', 'too deep or too long')})")
    if not isinstance(record, dict):
        return Rejected(where, "not a JSON object")
    fields = {
        name.lower(): str(value).encode(errors="replace")
        for name, value in record.items()
        if isinstance(value, str | int)
    }
    content = fields.get("html") or fields.get("text")
    if content is None:
        return Rejected(where, 'has no "text" or "html"')
    # Without an id, a record is known by its content, so that reordering the lines changes nothing.
    name = quote(fields.get("id") or Body.of(content).digest.hex()[:16], safe="")
    url = fields.get("url", b"").decode().strip() or f"{file_url}#{name}"
    date = _DATE.match(fields.get("date", b"").decode())
    content_type = f"text/{'html' if fields.get('html') else 'plain'}; charset=utf-8"
    title = quote(fields.get("title", b""))
    return _page(where, url, time, content, content_type, title=title, date=date[0] if date else "")


def _kind(name: str) -> str | None:
    return _KINDS.get(os.path.splitext(name.lower().removesuffix(".gz"))[1])


def _files_below(folder: str) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (os.path.join(parent, name) for name in names if not name.startswith("."))


def _remote_files(url: str) -> list[str]:
    if "*" not in url:
        return [url]
    import fsspec

    try:
        system, pattern = fsspec.url_to_fs(url)
    except (ImportError, ValueError) as error:
        raise YukariError(f"{url} cannot be read: {error}") from None
    return [system.unstrip_protocol(path) for path in sorted(system.glob(pattern))]
