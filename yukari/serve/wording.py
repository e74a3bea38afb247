"""Messages in the language of the tab that asked."""

import re
import tomllib
from contextvars import ContextVar
from functools import cache
from pathlib import Path

language: ContextVar[str] = ContextVar("language", default="en")

_COUNTERS = {"page": "ページ", "site": "サイト", "sentence": "文", "weak pair": "組", "more page": "ページ"}
_COUNT = re.compile(rf"(?<=\d )({'|'.join(_COUNTERS)})s?\b")
_LONGEST = 2_000  # a longer message is mostly a user's or a page's text, and slow to match


def t(english: str, japanese: str) -> str:
    return japanese if language.get() == "ja" else english


@cache
def rewordings(code: str) -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("messages.toml").read_text("utf-8"))[code]


def reworded(message: str) -> str:
    """A message of the analyses or the crawler, in the app's words as far as it has some."""
    for original, wording in rewordings(t("en", "ja")).items() if len(message) < _LONGEST else ():
        pieces = original.split("{}")
        if all(piece in message for piece in pieces) and (
            found := re.search("(.*)".join(map(re.escape, pieces)), message)
        ):
            parts = (_COUNT.sub(lambda noun: t(noun[0], _COUNTERS[noun[1]]), part) for part in found.groups())
            message = message[: found.start()] + wording.format(*parts) + message[found.end() :]
    return message
