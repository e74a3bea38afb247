"""What `import yukari` offers. Keyword options are those of the matching verb, with `_` for `-`; see docs/api.md."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from analysis import workflows
from analysis.api import Collection, YukariError, open_corpus  # noqa: F401
from analysis.corpus.reader import Folder
from analysis.encoder.models import installed_models
from analysis.inputs.given import Examples, Names, Pairs
from analysis.output.interactive import (
    InteractiveClustering,
    InteractiveExpansion,
    InteractiveLexicon,
    InteractivePairing,
    InteractiveTable,
)
from analysis.terminal import Cancelled, Message, Progress, listening  # noqa: F401
from crawler import api as crawler_api
from crawler.summary import CrawlSummary
from yukari import chain, hub
from yukari.jobfile import run  # noqa: F401
from yukari.options import NETWORK_FOLDER
from yukari.runs import Finished, Job, interactive, run_job
from yukari.tasks import Task


def crawl(*sites: str, corpus: Collection | Folder | None = None, **options: Any) -> CrawlSummary:
    """Fetch the pages under some addresses; or with none, what `crawler.api.crawl` takes."""
    return crawler_api.crawl(corpus, **{"site": sites, **options})


def expand(seeds: Names = (), **options: Any) -> InteractiveExpansion:
    """Search for a few names, or a `category`, and find the whole set."""
    return interactive(Task(workflows.expand, {"seeds": seeds, **options}).run())


def table(examples: Examples | None = None, **options: Any) -> InteractiveTable:
    """Crawl a `site`, or search for the examples or the `names`, and make a row for each thing."""
    return interactive(Task(workflows.table, {"examples": examples, **options}).run())


def pairs(left: Names | None = None, right: Names | None = None, **options: Any) -> InteractivePairing:
    """Search for each name, or for the examples in `like`, and find which names go together."""
    return interactive(Task(workflows.pairs, {"left": left, "right": right, **options}).run())


def cluster(pairs: Pairs | None = None, **options: Any) -> InteractiveClustering:
    """Search for each pair, and group the pairs by their relation."""
    return interactive(Task(workflows.cluster, {"pairs": pairs, **options}).run())


def network(*, folder: Folder = NETWORK_FOLDER, **options: Any) -> Finished | None:
    """A labelled network of two sides, `about` one name, or of the whole corpus, in a dated folder of `folder`."""
    return run_job(Job(Task(chain.network, options), Path(folder)))


def dictionary(*sets: Names, **options: Any) -> InteractiveLexicon:
    """Several sets, files or lists of names as one result, to `save` as a dictionary."""
    return InteractiveLexicon.of(workflows.dictionary(sets, options))


def _as_function(method: Callable[..., Any]) -> Callable[..., Any]:
    """A method of `Collection`, as a function that takes `corpus` and `scheduler`."""

    def function(*inputs: Any, corpus: Any = None, scheduler: str | None = None, **options: Any) -> Any:
        return method(open_corpus(corpus, scheduler=scheduler), *inputs, **options)

    function.__name__, function.__doc__ = method.__name__, method.__doc__
    return function


add = _as_function(Collection.add)
search = _as_function(Collection.search)
info = _as_function(Collection.info)
check = _as_function(Collection.check)
remove = _as_function(Collection.remove)
prune = _as_function(Collection.prune)
export = _as_function(Collection.export)
evaluate = _as_function(Collection.evaluate)


def models(*, get: str | None = None, remove: str | None = None) -> list[str]:
    """The names of the installed encoders, after getting or removing one."""
    if remove is not None:
        hub.remove(remove)
    if get is not None:
        hub.get(get)
    return [model.name for model in installed_models()]
