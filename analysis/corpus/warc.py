"""WARC in and out."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import redirect_stderr
from datetime import UTC, datetime
from http import HTTPStatus
from itertools import islice
from typing import IO, Any
from urllib.parse import quote

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeaders, StatusAndHeadersParser, StatusAndHeadersParserException
from warcio.warcwriter import WARCWriter

from analysis import limits
from analysis.corpus.records import CRAWLED, PAGE_TYPES, Body, Fetch, Rejected, worth_storing

_REQUESTED = "Yukari-Requested-URI"
_EXACT = "Yukari-Exact-URI"  # as JSON, where the address had to be escaped
_OWN_HEADERS = ("Yukari-Source", "Yukari-Title", "Yukari-Date", "Yukari-File")
_DAMAGE = (ArchiveLoadFailed, StatusAndHeadersParserException, EOFError, ValueError, zlib.error)
_GZIP_START = b"\x1f\x8b\x08"


def write_warc(fetches: Iterable[Fetch], file: IO[bytes], compress: bool) -> int:
    """Write a record for each fetch, and return how many."""
    writer, count = WARCWriter(file, gzip=compress, warc_version="1.1"), 0
    for fetch in fetches:
        content = fetch.body.content() if fetch.body else b""
        target = _as_uri(fetch.final_url)
        about = {"WARC-Date": datetime.fromtimestamp(fetch.time, UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")}
        if fetch.url != fetch.final_url:
            about[_REQUESTED] = fetch.url
        if target != fetch.final_url:
            about[_EXACT] = json.dumps(fetch.final_url)
        parts: dict[str, Any] = {"payload": io.BytesIO(content), "length": len(content), "warc_headers_dict": about}
        # Only what a server sent is a response (WARC 1.1, section 6). A browser's DOM is a conversion of that.
        if fetch.body and (fetch.rendered or fetch.is_file or not target.startswith(("http:", "https:"))):
            kind = "conversion" if fetch.rendered else "resource"
            about.update((name, value) for name, value in fetch.headers if name in _OWN_HEADERS)
            parts["warc_content_type"] = fetch.header("Content-Type") or "text/html"
        else:
            kind, status = "response", HTTPStatus(200 if fetch.body else fetch.status)
            sent = (header for header in fetch.headers if header != CRAWLED)
            headers = [*worth_storing(sent), ("Content-Length", str(len(content)))]
            parts["http_headers"] = StatusAndHeaders(f"{status.value} {status.phrase}", headers, protocol="HTTP/1.1")
        writer.write_record(writer.create_warc_record(target, kind, **parts))
        count += 1
    return count


def _as_uri(address: str) -> str:
    """WARC-Target-URI must be a URI by RFC 3986: with a scheme, in ASCII, and without spaces."""
    escaped = quote(address, safe="%:/?#[]@!$&'()*+,;=")
    return escaped if re.match(r"[A-Za-z][A-Za-z0-9+.-]*:", escaped) else f"urn:yukari:{escaped}"


def read_warc(file: IO[bytes], place: str) -> Iterator[Fetch | Rejected]:
    """Each page, and each damaged record. After damage, reading resumes at the next record's start."""
    compressed = file.read(3) == _GZIP_START
    if compressed and _is_one_gzip_stream(file):
        file.seek(0)
        file, compressed = gzip.GzipFile(fileobj=file), False  # type: ignore[assignment]
    start: int | None = 0
    lost = False
    while start is not None:
        file.seek(start)
        try:
            for end, record in _records(file, place):
                start, lost = end, False
                if record:
                    yield record
            return
        except _DAMAGE as error:
            if not lost:
                yield Rejected(
                    f"{place}, byte {start}", str(error) if isinstance(error, EOFError) else "not a readable record"
                )
            lost = True
            start = _find(file, _GZIP_START if compressed else b"WARC/1.", start + 1)


def _is_one_gzip_stream(file: IO[bytes]) -> bool:
    """Whether it was compressed whole, as by `gzip a.warc`. warcio reads only those compressed record by record."""
    file.seek(0)
    try:
        with redirect_stderr(io.StringIO()):
            list(islice(WARCIterator(file, no_record_parse=True), 2))
    except _DAMAGE as error:
        return "non-chunked gzip" in str(error)
    return False


def _records(file: IO[bytes], place: str) -> Iterator[tuple[int, Fetch | Rejected | None]]:
    """Each sound record, with the position after it."""
    end = file.tell()
    records = WARCIterator(file, no_record_parse=True, check_digests=True)
    while True:
        # warcio prints its complaints and carries on.
        with redirect_stderr(io.StringIO()):
            record = next(records, None)
            if record is None:
                break
            if not record.rec_headers.get_header("Content-Length") or not record.rec_headers.get_header("WARC-Date"):
                raise EOFError("the record's header is cut off")
            page = _page(record, f"{place}, byte {end}")
            records.read_to_end()
        # Neither a torn record nor a wrong checksum makes warcio raise.
        if record.raw_stream.limit > 0:
            raise EOFError("the record is cut off")
        if records.err_count or any("block" in problem for problem in record.digest_checker.problems):
            raise EOFError("the record does not match its length or checksum")
        end = records.offset
        yield end, page
    file.seek(end)
    if file.read(64).strip():
        raise EOFError("the record is cut off")


def _page(record: Any, where: str) -> Fetch | Rejected | None:
    if record.rec_type not in ("response", "resource", "conversion"):
        return Rejected(where, "a revisit, with no body", damaged=False) if record.rec_type == "revisit" else None
    about, http = record.rec_headers, None
    exact = about.get_header(_EXACT)
    final_url = str(json.loads(exact)) if exact else about.get_header("WARC-Target-URI")
    if not final_url:
        return Rejected(where, "has no WARC-Target-URI")
    if final_url.startswith("metadata:"):  # wget's own log
        return None
    if record.rec_type == "response":
        if "application/http" not in (record.content_type or "") and not final_url.startswith("http"):
            return Rejected(where, "not a page", damaged=False)
        # warcio would parse these under http(s) addresses only, and earlier exports have files as responses.
        http = record.http_headers = StatusAndHeadersParser(["HTTP/"], verify=False).parse(record.raw_stream)
    status = int(http.get_statuscode()) if http else 200
    own = (header for header in about.headers if header[0] in _OWN_HEADERS)
    headers = worth_storing(http.headers if http else [("Content-Type", record.content_type or "text/html"), *own])
    time = datetime.fromisoformat(about.get_header("WARC-Date")).timestamp()
    url = about.get_header(_REQUESTED) or final_url
    if status in (404, 410):
        return Fetch(url, final_url, time, status, headers)
    media_type = ((http.get_header("Content-Type") if http else record.content_type) or "text/html").lower()
    if not 200 <= status < 300 or not media_type.startswith(PAGE_TYPES):
        return Rejected(where, "not a page", damaged=False)
    if record.length > limits.RECORD_BYTES:
        return Rejected.too_large(where, limits.RECORD_BYTES, "record")
    content = _content(record)
    if len(content) > limits.PAGE_BYTES:
        return Rejected.too_large(where, limits.PAGE_BYTES, "page")
    rendered = record.rec_type == "conversion" and "html" in media_type
    return Fetch(url, final_url, time, status, headers, rendered, Body.of(content))


def _content(record: Any) -> bytes:
    """The decoded body. warcio undoes gzip and deflate, never zstd, and Brotli only if `brotlicffi` is installed."""
    http = record.http_headers
    coding = http.get_header("Content-Encoding", "").lower() if http else ""
    if coding not in ("br", "zstd"):
        return record.content_stream().read(limits.PAGE_BYTES + 1)
    import urllib3

    http.remove_header("Content-Encoding")
    reply = urllib3.HTTPResponse(
        io.BytesIO(record.content_stream().read()), {"Content-Encoding": coding}, preload_content=False
    )
    try:
        return reply.read(limits.PAGE_BYTES + 1)
    except urllib3.exceptions.HTTPError:
        raise EOFError(f"the body is not valid {coding}") from None


def _find(file: IO[bytes], marker: bytes, start: int) -> int | None:
    while True:
        file.seek(start)
        block = file.read(2**16)
        if (found := block.find(marker)) >= 0:
            return start + found
        if len(block) < 2**16:
            return None
        start += len(block) - len(marker)
