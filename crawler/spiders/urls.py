"""`scrapy crawl urls -a file=urls.txt`."""

from typing import Any

from analysis.inputs.options import ReadOptions
from analysis.inputs.readers import read_lines
from analysis.records.errors import YukariError
from crawler.spiders.base import CorpusSpider
from crawler.work import Work, work_of


class UrlsSpider(CorpusSpider):
    name = "urls"
    inputs = ("file",)

    def read_work(self, inputs: dict[str, Any], reading: ReadOptions) -> Work:
        if not inputs:
            raise YukariError("name a file of addresses, one a line: -a file=urls.txt")
        return work_of(urls=read_lines(inputs["file"], reading))
