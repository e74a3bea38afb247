import gzip
import io
import json
import os
import random
import subprocess
import sys
from types import SimpleNamespace

import brotli
import pytest
import zstandard
from warcio.archiveiterator import ArchiveIterator
from warcio.bufferedreaders import BufferedReader

from analysis import limits
from analysis.corpus.dates import date_in
from analysis.corpus.exporting import export
from analysis.corpus.importing import add_files
from analysis.corpus.maintenance import prune
from analysis.corpus.reader import Corpus
from analysis.corpus.records import Body, Fetch
from analysis.corpus.store import Store
from analysis.corpus.warc import read_warc, write_warc
from analysis.records.errors import YukariError
from tests.support import fetch_of, run_module, store_fetches

PAGE = "<html><head>{}<title>県の一覧</title></head><body>\n<p>青森県と鳥取県と長崎県は、どれも日本の県です。"
TEXT = "県の一覧\n青森県と鳥取県と長崎県は、どれも日本の県です。"


def texts(folder):
    with Corpus(folder) as corpus:
        return [corpus.page(page_id).text for page_id in corpus.in_url_order(corpus.page_ids())]


def history(folder):
    with Store(folder) as store:
        return [(f.url, f.final_url, f.rendered, f.body and f.body.content()) for f in store.history()]


def archive(count, compress):
    generator, file = random.Random(count), io.BytesIO()
    pages = [f"<p>page {n} {generator.randbytes(300).hex()}" for n in range(count)]
    write_warc([fetch_of(f"https://a.example/{n}", page) for n, page in enumerate(pages)], file, compress)
    return file.getvalue(), [page.encode() for page in pages]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.html", PAGE.format("").encode()),
        ("bom.htm", PAGE.format("").encode("utf-8-sig")),
        ("notepad.HTML", PAGE.format("<meta charset=utf-8>").encode("utf-16")),
        ("crlf.html", PAGE.format("").replace("\n", "\r\n").encode()),
        ("labelled.html", PAGE.format("<meta charset=Shift_JIS>").encode("cp932")),
        ("unlabelled sjis.html", PAGE.format("").encode("cp932")),
        ("ラベルなし.html", PAGE.format("").encode("euc-jp")),
        ("saved.html", ("<!-- saved from url=(0018)https://a.example/ -->\n" + PAGE.format("")).encode()),
        ("xml.xhtml", ('<?xml version="1.0" encoding="EUC-JP"?>' + PAGE.format("")).encode("euc-jp")),
        ("entities.html", PAGE.format("").encode("ascii", "xmlcharrefreplace")),
        ("document.txt", TEXT.encode("cp932")),
        ("zipped.html.gz", gzip.compress(PAGE.format("").encode())),
        ("lines.jsonl", json.dumps({"html": PAGE.format("<meta charset=Shift_JIS>")}).encode("utf-8-sig")),
        ("lines.jsonl.gz", gzip.compress(json.dumps({"title": "県の一覧", "text": TEXT[5:]}).encode() + b"\r\n\r\n")),
        (
            "single-file.mhtml",
            b"MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=b\r\n\r\n--b\r\n"
            b"Content-Type: text/html\r\nContent-Location: https://a.example/\r\n"
            b"Content-Transfer-Encoding: quoted-printable\r\n\r\n"
            + b"".join(b"=%02X" % byte for byte in PAGE.format("").encode())
            + b"\r\n--b--\r\n",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_page_reads_the_same_however_it_was_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert add_files([tmp_path / name], tmp_path / "corpus").new == 1
    assert texts(tmp_path / "corpus") == [TEXT]


def test_encoding_overrides_a_wrong_label_even_for_a_page_already_added(tmp_path):
    (tmp_path / "a.html").write_bytes(PAGE.format("<meta charset=latin1>").encode("cp932"))
    add_files([tmp_path / "a.html"], tmp_path / "corpus")
    add_files([tmp_path / "a.html"], tmp_path / "corpus", encoding="cp932")
    assert texts(tmp_path / "corpus") == [TEXT]


def test_adding_twice_changes_nothing(tmp_path):
    source = tmp_path / "source"
    source.mkdir()
    (source / "a.html").write_text("<p>one")
    (source / "b.warc.gz").write_bytes(archive(2, True)[0])
    (source / "c.jsonl").write_text('{"text": "x"}\n{"id": 1, "text": "y"}\n{"id": 1, "text": "z"}\n')
    (source / "logo.png").write_bytes(b"png")
    first = add_files([source], tmp_path / "corpus")
    stored = history(tmp_path / "corpus")
    os.utime(source / "a.html")
    second = add_files([source], tmp_path / "corpus")
    assert (first.new, first.other, second.new, second.unchanged) == (6, 1, 0, 6)
    assert history(tmp_path / "corpus") == stored
    assert {"x", "y", "z"} <= set(texts(tmp_path / "corpus"))


def test_an_edited_file_becomes_the_current_version(tmp_path):
    for text in ("first", "second", "first"):
        (tmp_path / "a.html").write_text(f"<p>{text}")
        os.utime(tmp_path / "a.html", (1, 1))
        add_files([tmp_path / "a.html"], tmp_path / "corpus")
        assert texts(tmp_path / "corpus") == [text]


def test_damage_is_named_and_counted_and_the_rest_goes_in(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(
        b'{"text": "good"}\n{broken\n[1]\n{"id": 3}\n{"text": "\x82\xa0"}\n{"text": "fine"}'
    )
    (tmp_path / "b.html.gz").write_bytes(gzip.compress(b"<p>cut off" * 100)[:-12])
    (tmp_path / "c.html").write_bytes(b"")
    (tmp_path / "d.html").write_text("<!-- a comment -->")
    (tmp_path / "e.html").write_bytes(b" " * limits.PAGE_BYTES + b"x")
    (tmp_path / "f.html").write_text("<div>" * (limits.NESTING + 1) + "deep")
    done = run_module("analysis.corpus", "add", tmp_path, "--corpus", tmp_path / "corpus")
    assert done.returncode == 0
    for expected in (
        "line 2: not valid JSON",
        "line 3: not a JSON object",
        'line 4: has no "text"',
        "line 5: not UTF-8",
        "b.html.gz",
        "c.html: empty",
        "d.html: no visible text",
        "e.html: larger than the limit",
        "nested tags",
        "7 skipped",
    ):
        assert expected in done.stderr
    assert sorted(texts(tmp_path / "corpus")) == ["fine", "good"]


def test_a_folders_text_files_are_documents_unless_it_has_pages(tmp_path):
    (folder := tmp_path / "files").mkdir()
    (folder / "licence.txt").write_text("1 <b> 2")
    assert add_files([folder], tmp_path / "texts").new == 1 and texts(tmp_path / "texts") == ["1 <b> 2"]
    (folder / "page.html").write_text("<p>A page")
    assert add_files([folder], tmp_path / "pages").other == 1 and texts(tmp_path / "pages") == ["A page"]


def test_a_wrong_path_is_refused_before_a_corpus_is_made(tmp_path):
    with pytest.raises(YukariError, match="does not exist"):
        add_files([tmp_path / "missing"], tmp_path / "corpus")
    assert not (tmp_path / "corpus").exists()


@pytest.mark.parametrize("name", ["out.warc.gz", "out.warc"])
def test_export_and_add_again_gives_the_same_bytes(tmp_path, name):
    first, second = tmp_path / "first", tmp_path / "second"
    sjis = (("Content-Type", "text/html; charset=Shift_JIS"), ("Content-Encoding", "gzip"))
    store_fetches(
        first,
        Fetch(
            "https://a.example/old",
            "https://a.example/新",
            1.7e9 + 0.1234567,
            200,
            sjis,
            body=Body.of("<p>髙".encode("cp932")),
        ),
        Fetch("https://a.example/app", "https://a.example/app", 1.7e9, 200, (), True, Body.of(b"<p>rendered")),
        fetch_of("https://a.example/gone", "<p>here"),
        fetch_of("https://a.example/gone", None, when=1.8e9, status=410),
    )
    (tmp_path / "a.html").write_bytes(b"<p>local\r\n\r\n")
    (tmp_path / "a.jsonl").write_text('{"id": "a b", "title": "題", "date": "2020-01-02", "text": "本文"}')
    add_files([tmp_path / "a.html", tmp_path / "a.jsonl"], first)
    assert run_module("analysis.corpus", "export", tmp_path / name, "--corpus", first).returncode == 0
    assert not add_files([tmp_path / name], second).rejected
    assert history(second) == history(first)
    assert texts(second) == texts(first) == ["local", "題\n本文", "rendered", "髙"]
    assert add_files([tmp_path / name], first).new == 0


@pytest.mark.parametrize("compress", [True, False])
def test_a_torn_archive_never_yields_a_torn_page(compress):
    whole, pages = archive(3, compress)
    for cut in range(1, len(whole) - 12, 7):
        records = list(read_warc(io.BytesIO(whole[:cut]), "torn"))
        bodies = [record.body.content() for record in records if isinstance(record, Fetch)]
        assert bodies == pages[: len(bodies)]
        # With nothing reported, the cut must lie in the padding that follows a whole record.
        if len(bodies) == len(records):
            assert bodies, cut


@pytest.mark.parametrize("compress", [True, False])
def test_records_after_a_damaged_one_are_read(compress):
    whole, pages = archive(5, compress)
    middle = len(whole) // 2 + 150
    records = list(read_warc(io.BytesIO(whole[:middle] + whole[middle + 40 :]), "damaged"))
    assert [record.body.content() for record in records if isinstance(record, Fetch)] == pages[:2] + pages[3:]
    assert len(records) == 5


@pytest.mark.parametrize("compress", [True, False])
def test_random_damage_raises_nothing_and_alters_no_page(compress):
    whole, pages = archive(4, compress)
    generator = random.Random(2)
    for _ in range(600):
        damaged = bytearray(whole)
        at = generator.randrange(len(damaged))
        damaged[at : at + generator.randrange(20)] = generator.randbytes(generator.randrange(20))
        for record in read_warc(io.BytesIO(damaged), "fuzzed"):
            assert not isinstance(record, Fetch) or record.body.content() in pages


def test_an_archive_gzipped_as_a_whole_is_read(tmp_path):
    (tmp_path / "a.warc.gz").write_bytes(gzip.compress(archive(3, False)[0]))
    added = add_files([tmp_path / "a.warc.gz"], tmp_path / "corpus")
    assert (added.new, added.rejected) == (3, [])


@pytest.mark.parametrize(
    ("coding", "pack"), [("gzip", gzip.compress), ("br", brotli.compress), ("zstd", zstandard.compress)]
)
def test_wire_bytes_in_an_archive_are_decoded(coding, pack, monkeypatch):
    # As when brotlicffi is installed, and warcio would undo Brotli too.
    decompressor = SimpleNamespace(decompress=brotli.decompress, unused_data=None)
    monkeypatch.setitem(BufferedReader.DECOMPRESSORS, "br", lambda: decompressor)
    packed = pack(b"<p>page")
    reply = (
        b"HTTP/1.1 200 OK\r\nContent-Encoding: %b\r\nTransfer-Encoding: chunked\r\nSet-Cookie: a=b\r\n\r\n"
        % coding.encode()
    )
    reply += b"%x\r\n%b\r\n0\r\n\r\n" % (len(packed), packed)
    record = (
        b"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: <https://a.example/>\r\n"
        b"WARC-Date: 2020-01-01T00:00:00Z\r\nContent-Type: application/http;msgtype=response\r\n"
        b"Content-Length: %d\r\n\r\n%b\r\n\r\n" % (len(reply), reply)
    )
    (fetch,) = read_warc(io.BytesIO(record), "wire")
    assert (fetch.url, fetch.body.content(), fetch.headers) == ("https://a.example/", b"<p>page", ())


def test_an_old_dump_does_not_hide_a_later_crawl(tmp_path):
    store_fetches(tmp_path / "corpus", fetch_of("https://a.example/", "crawled"))
    (tmp_path / "a.jsonl").write_text('{"url": "https://a.example/", "date": "2009/1/2", "text": "dumped"}')
    assert add_files([tmp_path / "a.jsonl"], tmp_path / "corpus").new == 1
    assert texts(tmp_path / "corpus") == ["crawled"]


def add_records(folder, *records, name="a.jsonl"):
    (folder / name).write_text("\n".join(json.dumps({"url": "https://a.example/", **each}) for each in records))
    return add_files([folder / name], folder / "corpus").new


def dated(folder):
    with Corpus(folder) as corpus:
        return [(page.text, page.date) for page in map(corpus.page, corpus.in_url_order(corpus.page_ids()))]


def test_the_last_edit_of_a_record_is_read_whatever_its_date(tmp_path):
    generator = random.Random(3)
    for step in range(30):
        text, date = generator.choice("AB"), generator.choice(["1960-01-01", "2009-01-02", "2020-03-04", ""])
        add_records(tmp_path, {"text": text, "date": date})
        assert add_records(tmp_path, {"text": text, "date": date}) == 0
        assert dated(tmp_path / "corpus") == [(text, date)]
        if step % 10 == 4:
            prune(tmp_path / "corpus", 0)
            assert dated(tmp_path / "corpus") == [(text, date)]
    export(tmp_path / "corpus", tmp_path / "out.warc")
    add_files([tmp_path / "out.warc"], tmp_path / "again")
    assert dated(tmp_path / "again") == [(text, date)]
    assert add_files([tmp_path / "out.warc"], tmp_path / "corpus").new == 0


def test_two_dumps_are_ordered_by_date_and_a_repeated_record_is_no_edit(tmp_path):
    for added in (1, 0):
        assert add_records(tmp_path, {"text": "new", "date": "2020-01-01"}, {"text": "new"}, name="b.jsonl") == added
        assert add_records(tmp_path, {"text": "old", "date": "2010-01-01"}) == added
        assert dated(tmp_path / "corpus") == [("new", "2020-01-01")]


@pytest.mark.parametrize("edit", [{"text": "A", "date": "2020-01-01"}, {"text": "C", "date": "2019-01-01"}])
def test_a_record_that_does_not_name_its_file_can_be_corrected(tmp_path, edit):
    headers = (("Content-Type", "text/plain; charset=utf-8"), ("Yukari-Source", "file"), ("Yukari-Date", "2020-01-01"))
    url = "https://a.example/"
    store_fetches(
        tmp_path / "corpus", *(Fetch(url, url, 1577836800, 200, headers, body=Body.of(b)) for b in (b"A", b"B"))
    )
    assert add_records(tmp_path, {"text": "B", "date": "2020-01-01"}) == 0
    assert add_records(tmp_path, edit) == 1
    assert dated(tmp_path / "corpus") == [(edit["text"], edit["date"])]


def test_a_page_that_states_no_date_has_none(tmp_path):
    store_fetches(tmp_path / "corpus", fetch_of("https://b.example/", "crawled"))
    add_records(tmp_path, {"text": "undated"}, {"url": "https://c.example/", "text": "dated", "date": 541296000.5})
    assert dated(tmp_path / "corpus") == [("undated", ""), ("crawled", ""), ("dated", "1987-02-26")]


def test_dates_in_common_forms():
    forms = """1987-02-26T23:00:00+09:00|1987/2/26|1987.02.26|19870226|19870226150101|１９８７年２月２６日
        |26-FEB-1987 15:01:01.79|Thu, 26 Feb 1987 15:01:01 GMT|February 26th, 1987|Thu Feb 26 15:01:01 +0000 1987
        |昭和62年2月26日|26.02.1987|2/26/1987|541296000|541296000000"""
    assert {str(date_in(form)) for form in forms.split("|")} == {"1987-02-26 00:00:00+00:00"}
    assert not any(map(date_in, ["", "1987", "Feb 1987", "3/4/1987", "1987-02-30", "0000-00-00", "soon"]))


def test_an_export_is_valid_warc(tmp_path):
    (tmp_path / "a b.html").write_text("<p>file")
    addresses = ["https://a.example/a b/新", "no scheme\nand two lines"]
    add_records(tmp_path, *({"url": url, "text": "record", "title": "題", "date": "1987-02-26"} for url in addresses))
    add_files([tmp_path / "a b.html"], tmp_path / "corpus")
    store_fetches(tmp_path / "corpus", fetch_of("https://b.example/c d", "<p>crawled"))
    export(tmp_path / "corpus", tmp_path / "out.warc.gz")
    checked = subprocess.run(
        [sys.executable, "-m", "warcio.cli", "check", "-v", tmp_path / "out.warc.gz"], capture_output=True
    )
    assert (checked.returncode, checked.stderr, checked.stdout.count(b"digest pass")) == (0, b"", 4)
    with open(tmp_path / "out.warc.gz", "rb") as file:
        assert [record.rec_type for record in ArchiveIterator(file)] == ["resource"] * 3 + ["response"]
    add_files([tmp_path / "out.warc.gz"], tmp_path / "again")
    assert history(tmp_path / "again") == history(tmp_path / "corpus")
    assert dated(tmp_path / "again") == dated(tmp_path / "corpus")
    with Store(tmp_path / "again") as store:
        assert all(fetch.is_added for fetch in store.history())


@pytest.mark.parametrize(
    ("name", "kind", "address", "media_type", "block"),
    [
        ("crawl.warc.wet.gz", "conversion", "https://a.example/", "text/plain", "本文"),
        ("earlier.warc.gz", "response", "file:///a.html", "application/http", "HTTP/1.1 200 OK\r\n\r\n<p>本文"),
    ],
)
def test_common_crawl_text_and_files_exported_as_responses_are_read(tmp_path, name, kind, address, media_type, block):
    record = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {address}\r\nWARC-Date: 2020-01-01T00:00:00Z\r\n"
        f"Content-Type: {media_type}\r\nContent-Length: {len(block.encode())}\r\n\r\n{block}\r\n\r\n"
    )
    (tmp_path / name).write_bytes(gzip.compress(record.encode()))
    add_files([tmp_path / name], tmp_path / "corpus")
    assert texts(tmp_path / "corpus") == ["本文"]


RECORDS = [{"text": "one"}, {"text": "two"}]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS),
        "\ufeff" + json.dumps(RECORDS, indent=2),
        json.dumps(RECORDS).replace("}, ", "},\r\n"),
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    ],
    ids=["array", "indented array", "array with an object a line", "indented objects"],
)
def test_json_that_is_not_one_object_a_line_is_read(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert not add_files([tmp_path], tmp_path / "corpus").rejected
    assert sorted(texts(tmp_path / "corpus")) == ["one", "two"]


def test_broken_json_is_one_message_and_a_site_s_own_json_is_passed_over(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps(RECORDS, indent=2)[:-9])
    (tmp_path / "manifest.json").write_text('{"name": "site"}')
    added = add_files([tmp_path], tmp_path / "corpus")
    assert len(added.rejected) == added.other == 1 and "line 6" in added.rejected[0].reason
