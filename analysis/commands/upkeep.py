"""The verbs that fill, inspect and maintain a corpus: `yukari VERB`, or `python -m analysis.corpus VERB`."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from analysis.command import CORPUS_ARGUMENTS, Menu, Verb, argument, options
from analysis.corpus.options import PruneOptions, SearchOptions, SiteOptions
from analysis.corpus.reader import corpus_folders, only_folder
from analysis.options import options_from
from analysis.terminal import counted, say

if TYPE_CHECKING:
    from analysis.api import Collection

_NAMED_AT_MOST = 50


def _output(parser: ArgumentParser) -> None:
    from analysis.output.command import add_output_arguments

    add_output_arguments(parser, plain_rows=True)


def _corpus(arguments: Namespace) -> "Collection":
    from analysis.api import Collection

    return Collection(tuple(corpus_folders(arguments.corpus)), arguments.scheduler)


def _say_some(messages: list[str]) -> None:
    for message in messages[:_NAMED_AT_MOST]:
        say(message)
    if len(messages) > _NAMED_AT_MOST:
        say(f"... and {len(messages) - _NAMED_AT_MOST:,} more")


def _add(arguments: Namespace) -> int:
    from analysis.corpus.importing import add_files

    folder = only_folder(corpus_folders(arguments.corpus))
    added = add_files(arguments.paths, folder, arguments.encoding, arguments.scheduler)
    _say_some([f"skipped {each.where}: {each.reason}" for each in added.rejected])
    _say_some([f"stored but not read {each.where}: {each.reason}" for each in added.unread])
    counts = {
        "already there": added.unchanged,
        "with no text to read": len(added.unread),
        "recorded as gone": added.gone,
        "skipped": len(added.rejected),
        "not pages": added.other,
    }
    say(", ".join([f"Added {counted(added.new, 'page')}", *(f"{n:,} {what}" for what, n in counts.items() if n)]) + ".")
    return 0 if added.new or added.unchanged or added.gone else 1


def _info(arguments: Namespace) -> None:
    from analysis.output.command import emit_record

    emit_record(_corpus(arguments).info(), arguments)


def _search(arguments: Namespace) -> None:
    from analysis.corpus.search import Hit
    from analysis.output.command import emit_rows

    top = options_from(SearchOptions, {"top": arguments.top}).top
    hits = _corpus(arguments).search(*arguments.names, site=arguments.site)
    if not hits:
        from analysis.corpus.reader import Corpus
        from analysis.lists.absent import notes_on_absent

        with Corpus(arguments.corpus) as corpus:
            absent = [name for name in arguments.names if not corpus.candidates(name)]
            notes = notes_on_absent(corpus, absent, ())
        say("\n".join(notes) or f"No page holds {' and '.join(arguments.names)}, other than apart or in longer words.")
    elif len(hits) > top:
        say(f"Showing {top} of {len(hits):,} pages; --top shows more.")
    emit_rows("results", Hit._fields, hits[:top], arguments)


def _check(arguments: Namespace) -> int:
    faults = _corpus(arguments).check()
    _say_some(faults)
    say(f"The corpus has {counted(len(faults), 'fault')}." if faults else "The corpus is sound.")
    return 1 if faults else 0


def _remove(arguments: Namespace) -> None:
    pages, searches = _corpus(arguments).remove(*arguments.urls, query=arguments.query)
    say(f"Removed {counted(pages, 'page')} and {counted(searches, 'search', 'searches')}.")


def _prune(arguments: Namespace) -> None:
    fetches, searches = _corpus(arguments).prune(keep_days=arguments.keep_days)
    say(f"Pruned {counted(fetches, 'fetch', 'fetches')} and {counted(searches, 'search', 'searches')}.")


def _export(arguments: Namespace) -> int:
    exported = _corpus(arguments).export(arguments.file)
    say(f"Wrote {counted(exported.records, 'record')} to {arguments.file}.")
    for loss in exported.lost:
        say(f"lost to damage: {loss}")
    return 1 if exported.lost else 0


UPKEEP = Menu(
    "Fill, inspect and maintain a corpus.",
    ["add saved-pages/ crawl.warc.gz"],
    {
        "add": Verb(
            "Store and index pages from files.",
            ["saved-pages/ crawl.warc.gz articles.jsonl"],
            [
                argument(
                    "paths", "a folder, an .html, .warc or .jsonl file, or an fsspec URL", nargs="+", metavar="PATH"
                ),
                argument("--encoding", "read every HTML and JSON Lines file in this encoding, whatever it states"),
                *CORPUS_ARGUMENTS,
            ],
            _add,
        ),
        "search": Verb(
            "Find the pages that hold all of the names.",
            ["京都 市長"],
            [
                argument("names", "a name, as whole words", nargs="+", metavar="NAME"),
                options(SearchOptions, "search"),
                options(SiteOptions, "one site"),
                *CORPUS_ARGUMENTS,
                _output,
            ],
            _search,
        ),
        "info": Verb("Count what the corpus holds.", ["--format json"], [*CORPUS_ARGUMENTS, _output], _info),
        "check": Verb(
            "Verify every stored byte, and rebuild the index if it is damaged.", [""], CORPUS_ARGUMENTS, _check
        ),
        "remove": Verb(
            "Delete pages, with all of their versions.",
            ["'https://example.org/*'"],
            [
                argument("urls", "an address or a local path; * stands for any text", nargs="*", metavar="URL"),
                argument("--query", "forget this search, but keep its pages", action="append", default=[]),
                *CORPUS_ARGUMENTS,
            ],
            _remove,
        ),
        "prune": Verb(
            "Delete old versions, failed fetches and repeated searches.",
            ["--keep-days 90"],
            [options(PruneOptions, "prune"), *CORPUS_ARGUMENTS],
            _prune,
        ),
        "export": Verb(
            "Write every version of every page as WARC.",
            ["pages.warc.gz"],
            [argument("file", "the file to write", metavar="OUT.warc.gz"), *CORPUS_ARGUMENTS],
            _export,
        ),
    },
)
