"""The files that `add` reads: finding them, and turning each into pages and rejections."""

import gzip
import hashlib
import json
import os
import re
import tempfile
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple
from urllib.parse import quote

from analysis import limits
from analysis.corpus.dates import date_in
from analysis.corpus.records import Body, Fetch, Rejected
from analysis.records.errors import YukariError
from analysis.text.decode import decode, labelled

_KINDS = {
    **dict.fromkeys((".html", ".htm", ".xhtml", ".shtml"), "html"),
    **dict.fromkeys((".mhtml", ".mht"), "mhtml"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".warc", ".wet"), "warc"),
    ".txt": "plain",
}
_KNOWN = ".html, .mhtml, .warc, .wet, .jsonl, .json and .txt files, plain or gzipped"
_BESIDE_PAGES = re.compile(r"\.(json|txt)(\.gz)?$", re.IGNORECASE)  # there, these are a site's or a program's own data
_REMOTE = re.compile(r"[a-z][a-z0-9+]+(://|::)")
_OPENS_A_DOCUMENT = re.compile(rb"(\xef\xbb\xbf)?\s*(\{|\[|\[\s*\{.*[^]\s])\s*")  # a first line of JSON that runs on
_NOT_SPACE = re.compile(r"\S")
_JSON = json.JSONDecoder(strict=False)
_PIECE_BYTES = 2**18
_Seen = dict[str, tuple[bytes, bytes, bytes]]  # each address with its digest, title and date
Record = Fetch | Rejected


class Source(NamedTuple):
    place: str  # a path, or an fsspec URL
    kind: str

    @property
    def is_remote(self) -> bool:
        return _REMOTE.match(self.place) is not None


class _Origin(NamedTuple):
    where: str  # for messages
    url: str
    time: float  # when this file last changed here
    written: float  # when its content was saved, which is what a page from the web is dated by
    file: str = ""

    def for_web_page(self, url: str, time: float) -> "_Origin":
        """A page with an address of its own remembers its file, so that an edit can be told from another dump."""
        return self._replace(url=url, time=time, file=hashlib.sha256(self.url.encode()).hexdigest()[:16])


def find_sources(places: Iterable[str | os.PathLike[str]]) -> tuple[list[Source], int]:
    """The files to read, and how many others the folders hold. A wrong name is refused before anything is stored."""
    sources, others = [], 0
    for place in map(str, places):
        if _REMOTE.match(place):
            files = _remote_files(place)
        elif os.path.isdir(path := os.path.expanduser(place)):
            files = sorted(_files_below(path))
        elif os.path.exists(path):
            files = [path]
        else:
            raise YukariError(f"{place} does not exist")
        known = [Source(file, kind) for file in files if (kind := _kind(file))]
        known = [each for each in known if not _BESIDE_PAGES.search(each.place)] or known
        if not known:
            raise YukariError(f"found nothing to add in {place}; the kinds read are {_KNOWN}")
        sources += known
        others += len(files) - len(known)
    return sources, others


def read_source(source: Source, encoding: str | None) -> Iterator[Record]:
    """The file's pages. Damage is yielded and not raised, so that the rest goes in."""
    try:
        with _opened(source) as (file, origin):
            if source.kind == "warc":
                from analysis.corpus.warc import read_warc

                for record in read_warc(file, source.place):
                    yield _relabelled(record, encoding) if encoding and isinstance(record, Fetch) else record
                return
            stream: IO[bytes] = gzip.GzipFile(fileobj=file) if source.place.lower().endswith(".gz") else file  # type: ignore[assignment]
            if source.kind == "jsonl":
                yield from _json_lines(stream, origin, encoding)
            elif source.kind == "mhtml":
                yield _single_file_page(stream.read(limits.RECORD_BYTES), origin, encoding)
            else:
                yield _page(origin, _read_past(stream, limits.PAGE_BYTES), labelled(f"text/{source.kind}", encoding))
    except (OSError, EOFError, zlib.error) as error:
        reason = "does not exist" if isinstance(error, FileNotFoundError) else getattr(error, "strerror", None)
        yield Rejected(source.place, reason or str(error))


def _read_past(stream: IO[bytes], limit: int) -> bytes:
    """All of it, or else more than the limit. One `read` would map that much new memory for every small file."""
    return b"".join(islice(iter(partial(stream.read, _PIECE_BYTES), b""), limit // _PIECE_BYTES + 1))


def _relabelled(fetch: Fetch, encoding: str) -> Fetch:
    label = labelled((fetch.header("Content-Type") or "text/html").partition(";")[0], encoding)
    others = (header for header in fetch.headers if header[0].lower() not in ("content-type", "yukari-encoding"))
    return replace(fetch, headers=(("Content-Type", label), ("Yukari-Encoding", encoding), *others))


@contextmanager
def _opened(source: Source) -> Iterator[tuple[IO[bytes], _Origin]]:
    place = source.place
    if not source.is_remote:
        status = os.stat(place)
        with open(place, "rb") as file:
            changed = max(status.st_mtime, status.st_ctime)  # a restored file keeps its old mtime, yet it is newer
            yield file, _Origin(place, Path(place).resolve().as_uri(), changed, status.st_mtime)
        return
    import fsspec

    # A copy, because stepping over damage needs seeking, which not every server allows.
    with tempfile.TemporaryDirectory() as folder:
        copy = os.path.join(folder, "copy")
        try:
            system, path = fsspec.url_to_fs(place)
            system.get_file(path, copy)
        except FileNotFoundError:
            raise
        except Exception as error:  # each file system has errors of its own
            raise OSError(f"cannot be read: {error}") from None
        with open(copy, "rb") as file:
            yield file, _Origin(place, place, time.time(), time.time())


def _page(origin: _Origin, content: bytes, content_type: str, **about: str) -> Record:
    if len(content) > limits.PAGE_BYTES:
        return Rejected.too_large(origin.where, limits.PAGE_BYTES, "page")
    if not content or content.isspace():
        return Rejected(origin.where, "empty")
    extra = ((f"Yukari-{name.title()}", value) for name, value in (about | {"file": origin.file}).items() if value)
    headers = (("Content-Type", content_type), ("Yukari-Source", "file"), *extra)
    return Fetch(origin.url, origin.url, origin.time, 200, headers, body=Body.of(content))


def _single_file_page(archive: bytes, origin: _Origin, encoding: str | None) -> Record:
    """What a browser saves as "Webpage, Single File"."""
    import email

    for part in email.message_from_bytes(archive).walk():
        content = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(content, bytes):
            address = str(part.get("Content-Location", ""))
            if address.startswith(("http://", "https://")):
                origin = origin.for_web_page(address, origin.written)
            return _page(origin, content, labelled("text/html", encoding) if encoding else str(part["Content-Type"]))
    return Rejected(origin.where, "holds no HTML")


def _json_lines(stream: IO[bytes], file: _Origin, encoding: str | None) -> Iterator[Record]:
    # JSON is UTF-8 by definition. The label also keeps a `<meta charset>` inside a document from being believed.
    label = labelled("text/plain", encoding or "utf-8")
    seen: _Seen = {}
    for number, line in enumerate(iter(partial(stream.readline, limits.RECORD_BYTES + 1), b""), 1):
        where = f"{file.where}, line {number}"
        if number == 1 and line.startswith((b"\xff\xfe", b"\xfe\xff")):
            yield Rejected(file.where, "is UTF-16; save JSON Lines as UTF-8")
            return
        if not seen and _OPENS_A_DOCUMENT.fullmatch(line):
            where, line = file.where, line + stream.read(limits.RECORD_BYTES)
            if len(line) > limits.RECORD_BYTES:
                yield Rejected.too_large(where, limits.RECORD_BYTES, "JSON document; write one record a line")
                return
        if len(line) > limits.RECORD_BYTES:
            yield Rejected.too_large(where, limits.RECORD_BYTES, "record")
            while line and not line.endswith(b"\n"):
                line = stream.readline(2**20)
        elif text := decode(line, label).strip():
            if text.count("\ufffd") > line.count("\ufffd".encode()):
                yield Rejected(where, f"not {encoding or 'UTF-8'}; name the encoding with --encoding")
            else:
                yield from _json_records(text, file._replace(where=where), seen)


def _json_records(text: str, origin: _Origin, seen: _Seen) -> Iterator[Record]:
    """The text's objects, which may stand one after another or in an array."""
    position = 0
    while start := _NOT_SPACE.search(text, position):
        try:
            value, position = _JSON.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            fault = str(error) if "\n" in text else getattr(error, "msg", "too deep or too long")
            yield Rejected(origin.where, f"not valid JSON ({fault})")
            return
        if isinstance(value, list) and any(isinstance(item, dict) for item in value):
            for number, item in enumerate(value, 1):
                yield _json_record(item, origin._replace(where=f"{origin.where}, item {number}"), seen)
        else:
            yield _json_record(value, origin, seen)


def _json_record(record: object, origin: _Origin, seen: _Seen) -> Record:
    """`seen` has what is under each address so far, so that no record hides another."""
    if not isinstance(record, dict):
        return Rejected(origin.where, "not a JSON object")
    fields = {k.lower(): str(v).encode(errors="replace") for k, v in record.items() if isinstance(v, str | int | float)}
    content = fields.get("html") or fields.get("text")
    if content is None:
        return Rejected(origin.where, 'has no "text" or "html"')
    digest = hashlib.sha256(content).digest()[:8]
    # Without an id, a record is known by its content, so that reordering the lines changes nothing.
    own_url = fields.get("url", b"").decode().strip()
    url = own_url or f"{origin.url}#{quote(fields.get('id') or digest.hex(), safe='')}"
    about = (digest, fields.get("title", b""), fields.get("date", b""))
    if seen.setdefault(url, about)[0] != digest:
        url += f"{'-' if '#' in url else '#'}{digest.hex()}"
    _, title, stated_date = seen.setdefault(url, about)  # a repeat of a record is no edit of it
    date = date_in(stated_date.decode())
    if own_url:
        # An old dump must not hide what a crawl has fetched from that address since.
        origin = origin.for_web_page(url, min(max(0, date.timestamp()), origin.written) if date else origin.written)
    return _page(
        origin._replace(url=url),
        content,
        f"text/{'html' if fields.get('html') else 'plain'}; charset=utf-8",
        title=quote(title),
        date=date.date().isoformat() if date else "",
    )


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
