"""Messages in the language of the tab that asked."""

from contextvars import ContextVar

language: ContextVar[str] = ContextVar("language", default="en")


def t(english: str, japanese: str) -> str:
    return japanese if language.get() == "ja" else english
