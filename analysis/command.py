"""What every command shares: its parser, the corpus arguments, and how it ends."""

import argparse
import gc
import io
import os
import sqlite3
import sys
from collections.abc import Callable
from typing import NoReturn

from analysis.records.errors import YukariError
from analysis.terminal import say
from analysis.workers import collect_garbage_less_often


class Parser(argparse.ArgumentParser):
    """A parser whose help ends with an example, and whose errors take one line."""

    def __init__(self, prog: str, description: str, example: str, **_: object) -> None:
        epilog = "example:\n" + "\n".join(f"  {line}" for line in example.splitlines())
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(prog, description=description, epilog=epilog, formatter_class=formatter, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {message} (see `{self.prog} --help`)\n")


def add_corpus_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--corpus",
        action="append",
        metavar="DIR",
        help="the corpus folder; repeat it to read several as one (default: $YUKARI_CORPUS, or ./corpus)",
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="do the per-page work on this Dask cluster")


def run(main: Callable[[], int | None]) -> NoReturn:
    """Exit with main's code. A user's mistake is one message; Ctrl-C and a closed pipe end quietly."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    collect_garbage_less_often()
    try:
        code = main()
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = 130
    except BrokenPipeError:
        # Python flushes standard output again at exit, which would print the same error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 141
    except EXPECTED_FAILURES as error:
        say(f"error: {explain(error)}")
        code = 1
    gc.freeze()  # or the interpreter would walk every object on its way out
    sys.exit(code or 0)


EXPECTED_FAILURES = (YukariError, OSError, sqlite3.DatabaseError)


def explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, sqlite3.DatabaseError):
        return f"the corpus cannot be used: {error}"
    return str(error)
