"""How a command is declared: a verb with its arguments, or a menu of verbs."""

import argparse
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, NoReturn

from analysis import __version__
from analysis.options import add_options
from analysis.records.errors import YukariError

EXPECTED_FAILURES = (YukariError, OSError, sqlite3.DatabaseError)
AddArguments = Callable[[argparse.ArgumentParser], object]


def explain(error: Exception) -> str:
    """One line for one of the `EXPECTED_FAILURES`."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, sqlite3.DatabaseError):
        return f"the corpus cannot be used: {error}"
    return str(error)


class _Parser(argparse.ArgumentParser):
    """A parser whose help ends with examples, and whose errors take one line."""

    def __init__(self, program: str, about: str, examples: Sequence[str]) -> None:
        epilog = "\n".join(["example:", *(f"  {program} {example}".rstrip() for example in examples)])
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(program, description=about, epilog=epilog, formatter_class=formatter, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {message} (see `{self.prog} --help`)\n")


class Verb(NamedTuple):
    about: str
    examples: Sequence[str]  # what follows the verb on the command line
    arguments: Sequence[AddArguments]
    perform: Callable[[argparse.Namespace], int | None]  # returns the exit code, where it may not be 0

    def run(self, program: str, words: Sequence[str]) -> int | None:
        parser = _Parser(program, self.about, self.examples)
        for add in self.arguments:
            add(parser)
        return self.perform(parser.parse_intermixed_args(words))


class Menu(NamedTuple):
    about: str
    examples: Sequence[str]
    verbs: Mapping[str, "Verb | Menu"]

    def run(self, program: str, words: Sequence[str]) -> int | None:
        listing = "\n".join(f"  {name:12}{verb.about}" for name, verb in self.verbs.items())
        parser = _Parser(program, f"{self.about}\n\nverbs:\n{listing}", self.examples)
        parser.add_argument("verb", choices=self.verbs, metavar="VERB", help=f"`{program} VERB --help` says more")
        parser.add_argument("--version", action="version", version=f"yukari {__version__}")
        name = parser.parse_args(words[:1] or ["--help"]).verb
        return self.verbs[name].run(f"{program} {name}", words[1:])


def argument(name: str, help: str, **how: Any) -> AddArguments:
    """One argument, in the terms of `ArgumentParser.add_argument`."""
    return lambda parser: parser.add_argument(name, help=help, **how)


def options(record: type, title: str, only: Sequence[str] | None = None) -> AddArguments:
    """A flag for each field of an options record."""
    return partial(add_options, record=record, title=title, only=only)


CORPUS_ARGUMENTS = (
    argument(
        "--corpus",
        "the corpus folder; repeat it to read several as one (default: $YUKARI_CORPUS, or ./corpus)",
        action="append",
        metavar="DIR",
    ),
    argument("--scheduler", "do the per-page work on this Dask cluster", metavar="ADDRESS"),
)
