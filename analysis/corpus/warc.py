"""WARC in and out."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from contextlib import redirect_stderr
from datetime import UTC, datetime
from http import HTTPStatus
from itertools import islice
from typing import IO, Any

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeaders, StatusAndHeadersParser, StatusAndHeadersParserException
from warcio.warcwriter import WARCWriter

from analysis import limits
from analysis.corpus.records import PAGE_TYPES, Body, Fetch, Rejected, worth_storing

_REQUESTED = "Yukari-Requested-URI"
_DAMAGE = (ArchiveLoadFailed, StatusAndHeadersParserException, EOFError, ValueError, zlib.error)
_GZIP_START = b"\x1f\x8b\x08"


def write_warc(fetches: Iterable[Fetch], file: IO[bytes], compress: bool) -> int:
    writer, count = WARCWriter(file, gzip=compress, warc_version="1.1"), 0
    for fetch in fetches:
        content = fetch.body.content() if fetch.body else b""
        about = {"WARC-Date": datetime.fromtimestamp(fetch.time, UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")}
        if fetch.url != fetch.final_url:
            about[_REQUESTED] = fetch.url
        parts: dict[str, Any] = {"payload": io.BytesIO(content), "length": len(content), "warc_headers_dict": about}
        if fetch.rendered:
            # A browser's DOM is not what the server sent, so it must not pass for a response.
            parts["warc_content_type"] = fetch.header("Content-Type") or "text/html"
            record = writer.create_warc_record(fetch.final_url, "conversion", **parts)
        else:
            status = HTTPStatus(200 if fetch.body else fetch.status)
            headers = [*worth_storing(fetch.headers), ("Content-Length", str(len(content)))]
            parts["http_headers"] = StatusAndHeaders(f"{status.value} {status.phrase}", headers, protocol="HTTP/1.1")
            record = writer.create_warc_record(fetch.final_url, "response", **parts)
        writer.write_record(record)
        count += 1
    return count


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
    final_url = about.get_header("WARC-Target-URI")
    if not final_url:
        return Rejected(where, "has no WARC-Target-URI")
    if final_url.startswith("metadata:"):  # wget's own log
        return None
    if record.rec_type == "response":
        if "application/http" not in (record.content_type or "") and not final_url.startswith("http"):
            return Rejected(where, "not a page", damaged=False)
        # warcio would parse these under http(s) addresses only, and an exported page may have come from a file.
        http = record.http_headers = StatusAndHeadersParser(["HTTP/"], verify=False).parse(record.raw_stream)
    status = int(http.get_statuscode()) if http else 200
    headers = worth_storing(http.headers) if http else (("Content-Type", record.content_type or "text/html"),)
    time = datetime.fromisoformat(about.get_header("WARC-Date")).timestamp()
    url = about.get_header(_REQUESTED) or final_url
    if status in (404, 410):
        return Fetch(url, final_url, time, status, headers)
    media_type = ((http.get_header("Content-Type") if http else record.content_type) or "text/html").lower()
    if not 200 <= status < 300 or not media_type.startswith(PAGE_TYPES):
        return Rejected(where, "not a page", damaged=False)
    if record.length > limits.RECORD_BYTES:
        return Rejected.too_large(where, limits.RECORD_BYTES, "record")
    content = record.content_stream().read(limits.PAGE_BYTES + 1)
    if http and (coding := (http.get_header("Content-Encoding") or "").lower()) in ("br", "zstd"):
        content = _decompressed(content, coding)
    if len(content) > limits.PAGE_BYTES:
        return Rejected.too_large(where, limits.PAGE_BYTES, "page")
    rendered = record.rec_type == "conversion" and "html" in media_type
    return Fetch(url, final_url, time, status, headers, rendered, Body.of(content))


def _decompressed(content: bytes, coding: str) -> bytes:
    """warcio undoes gzip and deflate, but hands these two back as they came."""
    import urllib3

    reply = urllib3.HTTPResponse(io.BytesIO(content), {"Content-Encoding": coding}, preload_content=False)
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
