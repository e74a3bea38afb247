"""Scrapy's settings. What differs from job to job, such as the delay, is in `crawler.options`."""

from analysis import __version__, limits

BOT_NAME = "Yukari"
USER_AGENT = f"{BOT_NAME}/{__version__}"  # the contact and Scrapy's version are added to it
SPIDER_MODULES = ["crawler.spiders"]
ITEM_PIPELINES = {"crawler.pipelines.CorpusPipeline": 300}

ROBOTSTXT_OBEY = True
CONCURRENT_REQUESTS = 100
CONCURRENT_REQUESTS_PER_DOMAIN = 8  # only where the delay is 0; with a delay, a host gets one request at a time
RETRY_TIMES = 2
REDIRECT_MAX_TIMES = 10
DOWNLOAD_TIMEOUT = 30  # for a whole download, and again for rendering
DOWNLOAD_MAXSIZE = limits.PAGE_BYTES
RESPONSE_MAX_ACTIVE_SIZE = 0  # the frontier and the handler bound what is held

COOKIES_ENABLED = False
REFERER_ENABLED = False
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False

# The _BASE tables are replaced, because Scrapy imports even a component that is switched off with None.
DOWNLOAD_HANDLERS_BASE = dict.fromkeys(("http", "https"), "crawler.network.handler.GuardedHandler")
DOWNLOAD_HANDLERS_BY_NAME = {"browser": "crawler.pages.rendering.LazyBrowser"}
PLAYWRIGHT_BROWSER_PROVIDER = "crawler.pages.browser.OfflineChromium"
# Scrapy's own know nothing of Crawl-delay or Retry-After. Retries, redirects and proxies are in `crawler.network`.
DOWNLOADER_MIDDLEWARES_BASE = {"crawler.middlewares.RobotsMiddleware": 100, "crawler.middlewares.PacingMiddleware": 800}
SPIDER_MIDDLEWARES_BASE: dict[str, int] = {}
EXTENSIONS_BASE = {
    "scrapy.extensions.corestats.CoreStats": 0,
    "scrapy.extensions.logcount.LogCount": 0,
    "scrapy.extensions.closespider.CloseSpider": 0,
    "scrapy.extensions.feedexport.FeedExporter": 0,
}
EXTENSIONS = {"crawler.extensions.Report": 0}

LOG_FORMATTER = "crawler.extensions.WithoutItems"
LOG_LEVEL = "WARNING"
LOG_LEVELS = {"scrapy-playwright": "CRITICAL"}  # a page that fails to render is counted in the summary
FEED_MODE = "append"
FEED_EXPORT_FIELDS = ["query", "hit_count", "urls", "url", "final_url", "status", "rendered", "time"]
