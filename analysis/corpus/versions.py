"""Which version of each page analysis reads."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.corpus.store import DECISIVE, Store


class Version(NamedTuple):
    time: float
    fetch_id: int
    digest: bytes | None  # None where the page is retired
    final_url: str
    store: int


def current_versions(stores: Sequence[Store]) -> dict[str, Version]:
    """The newest good version of each page, by the address where it was found after redirects."""
    by_url: dict[str, Version] = {}
    for number, store in enumerate(stores):
        rows = store.db.execute(f"SELECT url, time, id, digest, final_url FROM fetches WHERE {DECISIVE}")
        for url, time, fetch_id, digest, final_url in rows:
            _keep_newer(by_url, url, Version(time, fetch_id, digest, final_url, number))
    by_final_url: dict[str, Version] = {}
    for version in by_url.values():
        _keep_newer(by_final_url, version.final_url, version)
    return {url: version for url, version in by_final_url.items() if version.digest}


def _keep_newer(newest: dict[str, Version], url: str, version: Version) -> None:
    held = newest.get(url)
    if held is None or (version.time, version.fetch_id, version.digest or b"") > (
        held.time,
        held.fetch_id,
        held.digest or b"",
    ):
        newest[url] = version
