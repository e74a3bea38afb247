"""Secrets. They join a request only as it leaves, so no URL, log line or record ever holds one."""

import os
from dataclasses import dataclass, field

from analysis.records.errors import YukariError

_SHORTEST_HIDDEN = 8  # anything shorter would match ordinary text


@dataclass(frozen=True, slots=True)
class Key:
    secret: str = field(repr=False)
    header: str = ""
    parameter: str = ""

    def hidden_in(self, reply: bytes) -> bytes:
        """Services echo a key in their errors and in their links to the next page."""
        return reply.replace(self.secret.encode(), b"[key]") if len(self.secret) >= _SHORTEST_HIDDEN else reply


def secret_from(variable: str, provider: str) -> str:
    secret = os.environ.get(variable, "").strip()
    if not secret:
        raise YukariError(f"provider {provider} needs a key: set the environment variable {variable}")
    if not (secret.isascii() and secret.isprintable()):
        raise YukariError(f"{variable} holds characters that no key has")
    return secret
