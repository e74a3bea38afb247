"""Keeping redirects on the site."""

from scrapy import Request

from crawler.network.failures import LeftTheSite


class ScopeMiddleware:
    """Stops a redirect that `meta["may_lead_to"]` refuses. Scrapy's offsite filter knows neither ports nor folders."""

    def process_request(self, request: Request) -> None:
        may_lead_to = request.meta.get("may_lead_to")
        if may_lead_to and "redirect_urls" in request.meta and not may_lead_to(request.url):
            raise LeftTheSite(request.url)
