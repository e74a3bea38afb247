"""Which single call turns bytes into text with the fewest misreads: on saved pages, crawled pages and short lists."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from w3lib.encoding import html_to_unicode, to_unicode

from analysis.text.decode import decode
from benchmarks.harness import data_parser, print_table

Decoder = Callable[[bytes, str | None], str]
Sample = tuple[bytes, str | None, str]  # the bytes, their Content-Type and the right text

# A page is UTF-8 if it is valid as that, and otherwise what a browser takes it for. These are the exceptions, by the
# end of the file's name. They were model-labelled by reading every page on which the four calls differ.
_LABELLED = dict.fromkeys("4d1e24b5 7707128a fbc2dca3 7ad269e8 ea1094a8 81b542a1 40b3ad93 ed88e63b".split(), "cp1252")
_LABELLED["bde4fc24"] = "cp932"
_GARBLED = 100  # characters lost; below this it is a few pound signs or quotes, and the names can still be found
_LISTS = 1000
_LIST_KINDS = (("cp932", 2), ("cp932", 3), ("cp932", 10), ("cp1252", 3), ("utf-8", 3), ("utf-8-sig", 3), ("utf-16", 3))


def _decoders() -> dict[str, Decoder]:
    import chardet
    import chardetng_py
    import charset_normalizer

    def by_chardet(body: bytes, _: str | None) -> str:
        # Its best settings here: with the defaults it takes English for DOS text, and stops reading at 200 kB.
        era, most = chardet.EncodingEra.MODERN_WEB, max(1, len(body))
        found = chardet.detect(body, encoding_era=era, max_bytes=most, prefer_superset=True)
        return to_unicode(body, found["encoding"] or "utf-8")

    return {
        "w3lib": decode,
        "chardet": by_chardet,
        "chardetng": lambda body, _: to_unicode(body, chardetng_py.detect(body, allow_utf8=True)),
        "charset-normalizer": lambda body, _: str(charset_normalizer.from_bytes(body).best() or ""),
    }


def _true_encoding(file: Path, body: bytes) -> str:
    try:
        body.decode()
    except UnicodeDecodeError:
        return _LABELLED.get(file.stem[-8:]) or html_to_unicode(None, body)[0]
    return "utf-8"


def _pages(folder: Path, served: bool) -> Iterator[Sample]:
    for file in sorted(folder.rglob("*.html")):
        encoding = _true_encoding(file, body := file.read_bytes())
        label = {"cp932": "shift_jis"}.get(encoding, encoding.replace("_", "-"))
        yield body, f"text/html; charset={label}" if served else None, to_unicode(body, encoding)


def _lists(names: list[list[str]], encoding: str, size: int) -> Iterator[Sample]:
    """A few members of one category, as Excel saves a column."""
    chance, made = random.Random(0), 0
    while made < _LISTS:
        text = "".join(name + "\r\n" for name in chance.sample(chance.choice(names), size))
        if not text.isascii() and (body := text.encode(encoding, "replace")).decode(encoding) == text:
            made += 1
            yield body, "text/plain", text


def _mislabelled() -> Iterator[Sample]:
    """A stale <meta>, a server's wrong default, and ISO-2022-JP with no label."""
    items = "".join(f"<li>{name}県</li>" for name in "青森 岩手 宮城 秋田 山形 福島 茨城 栃木 群馬 千葉".split())
    labelled = f'<meta charset="Shift_JIS"><ul>{items}</ul>'
    yield labelled.encode(), None, labelled
    yield labelled.encode("cp932"), "text/html; charset=ISO-8859-1", labelled
    yield items.encode("iso2022_jp"), None, items


def _beyond_ascii(text: str) -> Counter[str]:
    return Counter(text.encode(errors="replace").translate(None, bytes(range(128))).decode().replace("\ufeff", ""))


def _misreads(samples: Iterator[Sample], decoders: dict[str, Decoder], in_detail: bool = False) -> list[str]:
    wrong, garbled, seconds = Counter[str](), Counter[str](), dict.fromkeys(decoders, 0.0)
    for body, content_type, right in samples:
        for name, decoder in decoders.items():
            started = time.process_time()
            text = decoder(body, content_type)
            seconds[name] += time.process_time() - started
            if text.lstrip("\ufeff") != right.lstrip("\ufeff"):
                wrong[name] += 1
                garbled[name] += (_beyond_ascii(right) - _beyond_ascii(text)).total() >= _GARBLED
    return [f"{wrong[n]} ({garbled[n]} garbled), {seconds[n]:.1f} s" if in_detail else str(wrong[n]) for n in decoders]


def _rows(data: Path, decoders: dict[str, Decoder]) -> Iterator[list[str]]:
    yield ["pages as files", *_misreads(_pages(data / "pages", served=False), decoders, in_detail=True)]
    yield ["pages with a true charset header", *_misreads(_pages(data / "pages", served=True), decoders, True)]
    yield ["3 mislabelled pages", *_misreads(_mislabelled(), decoders)]
    sets = [file.read_text(encoding="utf-8").splitlines() for file in sorted((data / "sets").glob("*.txt"))]
    names = [[line.split("\t")[0] for line in lines] for lines in sets]
    for encoding, size in _LIST_KINDS:
        long_enough = [members for members in names if len(members) >= size]
        yield [
            f"{_LISTS:,} lists of {size} names, {encoding}",
            *_misreads(_lists(long_enough, encoding, size), decoders),
        ]


def main(data: Path) -> None:
    decoders = _decoders()
    print_table("Misreads, and CPU time", ("input", *decoders), _rows(data, decoders))


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
