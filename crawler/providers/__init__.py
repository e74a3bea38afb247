"""One file a search service: a query to a request, and a reply to hits or a named failure."""

from crawler.options import CrawlOptions
from crawler.providers.base import Provider
from crawler.providers.brave import Brave
from crawler.providers.html import ResultPage
from crawler.providers.searxng import Searxng
from crawler.providers.serpapi import SerpApi
from crawler.providers.serper import Serper
from crawler.providers.wikipedia import Wikipedia

BY_NAME = {provider.name: provider for provider in (Wikipedia, Searxng, Serper, SerpApi, Brave, ResultPage)}


def provider_for(options: CrawlOptions) -> Provider:
    return BY_NAME[options.provider](options)
