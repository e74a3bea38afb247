"""The parts that our spiders run on. They are the spiders' own settings, so that `scrapy shell` still works."""

from typing import Any

# The _BASE tables are replaced, because Scrapy imports even a component that is switched off with None.
COMPONENTS: dict[Any, Any] = {
    "DOWNLOAD_HANDLERS_BASE": dict.fromkeys(("http", "https"), "crawler.network.handler.GuardedHandler"),
    "DOWNLOAD_HANDLERS_BY_NAME": {"browser": "crawler.pages.rendering.LazyBrowser"},
    "PLAYWRIGHT_BROWSER_PROVIDER": "crawler.pages.browser.OfflineChromium",
    # Scrapy's own know nothing of Crawl-delay or Retry-After. Retries, redirects and proxies are in `crawler.network`.
    "DOWNLOADER_MIDDLEWARES_BASE": {
        "crawler.middlewares.RobotsMiddleware": 100,
        "crawler.middlewares.PacingMiddleware": 800,
    },
    "SPIDER_MIDDLEWARES_BASE": {},
    "EXTENSIONS_BASE": {
        "scrapy.extensions.corestats.CoreStats": 0,
        "scrapy.extensions.logcount.LogCount": 0,
        "scrapy.extensions.closespider.CloseSpider": 0,
        "scrapy.extensions.feedexport.FeedExporter": 0,
    },
    "RESPONSE_MAX_ACTIVE_SIZE": 0,  # the frontier and the handler bound what is held
    "FEED_EXPORT_FIELDS": ["query", "hit_count", "urls", "url", "final_url", "status", "rendered", "time"],
}
