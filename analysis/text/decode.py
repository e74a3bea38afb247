"""Bytes to text, as a browser does it."""

from codecs import BOM_UTF8

from analysis.records.errors import YukariError


def decode(body: bytes, content_type: str | None = None, url: str | None = None) -> str:
    return _decoded(body, content_type, url)[1]


def as_utf8(body: bytes, content_type: str | None = None, url: str | None = None) -> bytes:
    """What `decode` gives, in UTF-8. Most pages are that already."""
    encoding, text = _decoded(body, content_type, url)
    return body.removeprefix(BOM_UTF8) if encoding == "utf-8" and "\ufffd" not in text else text.encode()


def _decoded(body: bytes, content_type: str | None, url: str | None) -> tuple[str, str]:
    import w3lib.encoding

    return w3lib.encoding.html_to_unicode(content_type, body, url=url)


def labelled(media_type: str, encoding: str | None) -> str:
    """A Content-Type that names the encoding which the user gave."""
    if encoding is None:
        return media_type
    from w3lib.encoding import http_content_type_encoding

    content_type = f"{media_type}; charset={encoding}"
    if http_content_type_encoding(content_type) is None:
        raise YukariError(f"unknown encoding '{encoding}'; try utf-8, shift_jis, euc-jp or windows-1252")
    return content_type
