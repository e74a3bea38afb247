"""`python -m analysis.corpus`: one small function a verb."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from analysis.command import Parser, add_corpus_arguments
from analysis.corpus.reader import Corpus, corpus_folders
from analysis.options import add_options, option, options_from
from analysis.output.command import add_output_arguments, emit_record, emit_rows
from analysis.records.errors import YukariError
from analysis.terminal import counted, say

VERBS = {
    "add": "Store and index pages from files.",
    "search": "Find the pages that hold all of the names.",
    "info": "Count what the corpus holds.",
    "check": "Verify every stored byte, and rebuild the index if it is damaged.",
    "remove": "Delete pages, with all of their versions.",
    "prune": "Delete old versions, failed fetches and repeated searches.",
    "export": "Write every version of every page as WARC.",
}
_NAMED_AT_MOST = 50


@dataclass(frozen=True)
class SearchOptions:
    top: int = option(20, "how many pages to show", minimum=1)


@dataclass(frozen=True)
class PruneOptions:
    keep_days: float = option(0, "keep the history of this many days", minimum=0)


def main(argv: Sequence[str] | None = None, program: str = "python -m analysis.corpus") -> int | None:
    """Run the verb that `argv` starts with. `program` is what the user typed before it, for the help text."""
    parser = Parser(program, "Fill, inspect and maintain a corpus.", f"{program} add saved-pages/ crawl.warc.gz")
    verbs = parser.add_subparsers(required=True, metavar="VERB")

    def verb(name: str, action: Callable[[argparse.Namespace], int | None], example: str = "") -> Parser:
        about = VERBS[name]
        sub = verbs.add_parser(name, help=about, description=about, example=f"{program} {name} {example}".strip())
        sub.set_defaults(action=action)
        add_corpus_arguments(sub)
        return sub

    add = verb("add", _add, "saved-pages/ crawl.warc.gz articles.jsonl")
    add.add_argument(
        "paths", nargs="+", metavar="PATH", help="a folder, an .html, .warc or .jsonl file, or an fsspec URL"
    )
    add.add_argument("--encoding", help="read every HTML and JSON Lines file in this encoding, whatever it states")
    add_output_arguments(verb("info", _info, "--format json"), plain_rows=True)
    search = verb("search", _search, "京都 市長")
    search.add_argument("names", nargs="+", metavar="NAME")
    add_options(search, SearchOptions, "search")
    add_output_arguments(search, plain_rows=True)
    verb("check", _check)
    remove = verb("remove", _remove, "'https://example.org/*'")
    remove.add_argument("urls", nargs="*", metavar="URL", help="an address or a local path; * stands for any text")
    remove.add_argument("--query", action="append", default=[], help="forget this search, but keep its pages")
    prune = verb("prune", _prune, "--keep-days 90")
    add_options(prune, PruneOptions, "prune")
    export = verb("export", _export, "pages.warc.gz")
    export.add_argument("file", metavar="OUT.warc.gz")
    arguments = parser.parse_args(argv)
    return arguments.action(arguments)


def _one_folder(arguments: argparse.Namespace) -> str:
    folders = corpus_folders(arguments.corpus)
    if len(folders) > 1:
        raise YukariError("this changes a corpus, so give --corpus once")
    return folders[0]


def _say_some(messages: list[str]) -> None:
    for message in messages[:_NAMED_AT_MOST]:
        say(message)
    if len(messages) > _NAMED_AT_MOST:
        say(f"... and {len(messages) - _NAMED_AT_MOST:,} more")


def _add(arguments: argparse.Namespace) -> int:
    from analysis.corpus.importing import add_files

    added = add_files(arguments.paths, _one_folder(arguments), arguments.encoding, arguments.scheduler)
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


def _info(arguments: argparse.Namespace) -> None:
    from analysis.corpus.summary import summarise

    with Corpus(arguments.corpus, arguments.scheduler) as corpus:
        emit_record(summarise(corpus), arguments)


def _search(arguments: argparse.Namespace) -> None:
    from analysis.corpus.search import Hit, search

    top = options_from(SearchOptions, arguments).top
    with Corpus(arguments.corpus, arguments.scheduler) as corpus:
        hits = search(corpus, arguments.names)
    if not hits:
        say(f"No page holds {' and '.join(arguments.names)}. Try fewer names, or another spelling.")
    elif len(hits) > top:
        say(f"Showing {top} of {len(hits):,} pages; --top shows more.")
    emit_rows("results", Hit._fields, hits[:top], arguments)


def _check(arguments: argparse.Namespace) -> int:
    from analysis.corpus.maintenance import check

    faults = [fault for folder in corpus_folders(arguments.corpus) for fault in check(folder)]
    _say_some(faults)
    say(f"The corpus has {counted(len(faults), 'fault')}." if faults else "The corpus is sound.")
    return 1 if faults else 0


def _remove(arguments: argparse.Namespace) -> None:
    from analysis.corpus.maintenance import remove

    if not arguments.urls and not arguments.query:
        raise YukariError("name a URL to remove, or a search with --query")
    pages, searches = remove(_one_folder(arguments), arguments.urls, arguments.query)
    say(f"Removed {counted(pages, 'page')} and {counted(searches, 'search', 'searches')}.")


def _prune(arguments: argparse.Namespace) -> None:
    from analysis.corpus.maintenance import prune

    fetches, searches = prune(_one_folder(arguments), options_from(PruneOptions, arguments).keep_days)
    say(f"Pruned {counted(fetches, 'fetch', 'fetches')} and {counted(searches, 'search', 'searches')}.")


def _export(arguments: argparse.Namespace) -> None:
    from analysis.corpus.exporting import export

    exported = export(arguments.corpus, arguments.file)
    say(f"Wrote {counted(exported.records, 'record')} to {arguments.file}.")
