"""Crawling and analysing in turn, until the results rest on a corpus that crawling no longer changes."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import count
from typing import Any

from analysis.api import open_corpus
from analysis.options import option_names, share_options
from analysis.terminal import say
from crawler.options import CrawlOptions
from yukari.crawling import CrawlingWorkspace, ReadyToAnalyse
from yukari.options import HistoryOptions, PlanOptions

_RECORDS = (CrawlOptions, PlanOptions, HistoryOptions)


class Task:
    """One workflow, with its inputs read. `options` are its keywords, the crawl's, `corpus` and `scheduler`."""

    def __init__(
        self,
        workflow: Callable[..., Callable[[], Any]],
        options: Mapping[str, Any],
        own_options: Collection[str] = (),
        crawl_defaults: Mapping[str, Any] | None = None,
        heading: str = "",
    ) -> None:
        own = {name for record in _RECORDS for name in option_names(record)}
        given = {name: value for name, value in options.items() if name in own}
        crawling, plan, history = share_options({**(crawl_defaults or {}), **given}, *_RECORDS)
        corpus = open_corpus(options.get("corpus"), scheduler=options.get("scheduler"))
        own |= {*own_options, "corpus", "scheduler"}
        self.workspace = CrawlingWorkspace(
            corpus.folders, corpus.scheduler, own, fresh=history.fresh, crawling=crawling, plan=plan
        )
        self.work, self._heading = workflow(self.workspace, **options), heading
        self.result: Any = None
        self.error: Exception | None = None

    def run(self) -> Any:
        """The result of this task alone, or None after a dry run. It searches in one pass, so --budget holds."""
        settle([self], searching_passes=1)
        if self.error:
            raise self.error
        return self.result

    def sources(self) -> set[str]:
        """The address of every page that the result rests on, through any of its steps."""
        return {url for step in (self.result, *self.workspace.steps.values()) for url in step.run.sources}

    def attempt(self) -> None:
        """Do the work as far as the workspace allows. A failure is kept, so that other tasks can go on."""
        if self._heading and (self.workspace.may_analyse or not self.workspace.plan.offline):
            say(f"{self._heading}: {'analysing' if self.workspace.may_analyse else 'crawling'}")
        try:
            self.result = self.work()
            self.workspace.revalidate(self.sources())
        except ReadyToAnalyse:
            pass
        except Exception as error:
            self.error = error


def settle(tasks: Sequence[Task], searching_passes: int) -> None:
    """Crawl for every task, and then analyse each until no crawl has changed the pages since it read them.

    Rounds, networks and revalidation crawl for what an analysis found, which may change any task's result. If that
    were left for the next run to find, it would pass for a change of the web. Searches can lead on without end, so
    they stop after `searching_passes`; revalidation asks for each page once.
    """
    for task in tasks:
        task.attempt()

    def changes() -> int:
        return sum(task.workspace.changes for task in tasks)

    read_at = {task: -1 for task in tasks if not task.workspace.crawling.dry_run}
    for number in count():
        outdated = [task for task in read_at if read_at[task] != changes() and not task.error]
        if not outdated:
            return
        if number:
            say("The crawl has changed the pages, so the analysis is repeated.")
        for task in outdated:
            read_at[task], task.workspace.may_analyse = changes(), True
            task.workspace.may_search &= number < searching_passes
            task.attempt()
