"""`scrapy crawl serp -a query='東京都 大阪府 北海道'`, or `-a queries=FILE`, or `-a pairs=FILE`."""

from typing import Any

from analysis.inputs.options import ReadOptions
from analysis.inputs.readers import read_lines, read_pairs
from analysis.records.errors import YukariError
from crawler.spiders.base import CorpusSpider
from crawler.work import Work, work_of


class SerpSpider(CorpusSpider):
    name = "serp"
    inputs = ("query", "queries", "pairs")

    def read_work(self, inputs: dict[str, Any], reading: ReadOptions) -> Work:
        if not inputs:
            raise YukariError(
                "say what to search for: -a query='東京都 大阪府 北海道', -a queries=FILE or -a pairs=FILE"
            )
        queries = [inputs["query"]] if "query" in inputs else []
        if "queries" in inputs:
            queries += read_lines(inputs["queries"], reading)
        rows = read_pairs(inputs["pairs"], reading) if "pairs" in inputs else []
        return work_of(queries=queries, pairs=[(row.e1, row.e2) for row in rows])
