"""Changes to a job file's text that leave the user's comments, order and layout as they are."""

import re
import tomllib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any

import tomlkit

from analysis.records.errors import YukariError
from yukari.serve.wording import t

_KEY = r"""(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
_JOB_HEADER = re.compile(rf"[ \t]*\[\s*jobs\s*\.\s*({_KEY})")
_BEFORE_A_HEADER = re.compile(r"^(?=[ \t]*\[)", re.MULTILINE)
_LAST_COMMENTS = re.compile(r"(?:^[ \t]*(?:#[^\n]*|\r?)\n)*\Z", re.MULTILINE)


def with_keys(text: str, path: tuple[str, ...], keys: Mapping[str, Any]) -> str:
    """Set keys in the table at `path`, which is added at the end if need be. None removes a key."""
    document = tomlkit.parse(text)
    try:
        table: Any = reduce(getitem, path, document)
    except KeyError:
        header = ".".join(tomlkit.key(name).as_string() for name in path)
        gap = "\n" * (2 - text[-2:].count("\n")) if text else ""
        return with_keys(f"{text}{gap}[{header}]\n", path, keys)
    # TOML counts the comment above the next table as part of this one, but new keys belong before it.
    body: list[Any] = table.value.body if isinstance(table, tomlkit.items.Table) else []
    comments: list[Any] = []
    while body and isinstance(body[-1][1], tomlkit.items.Comment | tomlkit.items.Whitespace):
        comments.insert(0, body.pop())
    for key, value in keys.items():
        if value is None:
            table.pop(key, None)
        elif isinstance(value, dict):
            (inline := tomlkit.inline_table()).update(value)
            table[key] = inline
        elif table.get(key) != value:
            table[key] = value
    body += comments
    return document.as_string()


def with_job_renamed(text: str, old: str, new: str) -> str:
    def renamed(section: str, header: re.Match[str]) -> str:
        return section[: header.start(1)] + tomlkit.key(new).as_string() + section[header.end(1) :]

    jobs = {new if name == old else name: job for name, job in tomllib.loads(text)["jobs"].items()}
    return _with_sections_of(old, text, renamed, jobs)


def without_job(text: str, old: str) -> str:
    def comments(section: str, header: re.Match[str]) -> str:
        return "".join(_LAST_COMMENTS.findall(section)).lstrip("\r\n")

    jobs = {name: job for name, job in tomllib.loads(text)["jobs"].items() if name != old}
    return _with_sections_of(old, text, comments, jobs)


def _with_sections_of(job: str, text: str, change: Callable[[str, re.Match[str]], str], jobs: Mapping[str, Any]) -> str:
    """Change each `[jobs.JOB...]` section. The result counts only if it has just the `jobs` that were meant."""
    with suppress(tomllib.TOMLDecodeError):
        changed = "".join(
            change(section, header)
            if (header := _JOB_HEADER.match(section)) and job in tomllib.loads(f"{header[1]} = 0")
            else section
            for section in _BEFORE_A_HEADER.split(text)
        )
        if {"jobs": {}} | tomllib.loads(changed) == tomllib.loads(text) | {"jobs": jobs}:
            return changed
    english = f"'{job}' is not written as a [jobs.NAME] table, so change it in an editor"
    raise YukariError(t(english, f"「{job}」は [jobs.名前] の形で書かれていないため、エディターで変更してください"))
