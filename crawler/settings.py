"""Scrapy's settings. What differs from job to job, such as the delay and the timeout, is in `crawler.options`."""

from scrapy.settings import default_settings

from analysis import limits

BOT_NAME = "Yukari"
SPIDER_MODULES = ["crawler.spiders"]
ITEM_PIPELINES = {"crawler.pipelines.CorpusPipeline": 300}

ROBOTSTXT_OBEY = True
CONCURRENT_REQUESTS = 100
CONCURRENT_REQUESTS_PER_DOMAIN = 8  # only where the delay is 0; with a delay, a host gets one request at a time
RETRY_TIMES = 2
REDIRECT_MAX_TIMES = 10
DOWNLOAD_MAXSIZE = limits.PAGE_BYTES
RESPONSE_MAX_ACTIVE_SIZE = 0  # the frontier and the handler bound what is held

COOKIES_ENABLED = False
REFERER_ENABLED = False
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False

# Only http and https, and only through the address guard.
DOWNLOAD_HANDLERS = {
    **dict.fromkeys(default_settings.DOWNLOAD_HANDLERS_BASE),
    "http": "crawler.network.handler.GuardedHandler",
    "https": "crawler.network.handler.GuardedHandler",
}
DOWNLOAD_HANDLERS_BY_NAME = {"browser": "crawler.pages.browser.BrowserHandler"}
PLAYWRIGHT_BROWSER_PROVIDER = "crawler.pages.browser.OfflineChromium"

# Scrapy's own know nothing of Crawl-delay or Retry-After. `crawler.network` does the work of the rest.
DOWNLOADER_MIDDLEWARES = {
    **dict.fromkeys(default_settings.DOWNLOADER_MIDDLEWARES_BASE),
    "crawler.middlewares.RobotsMiddleware": 100,
    "crawler.middlewares.PacingMiddleware": 800,
}
SPIDER_MIDDLEWARES = dict.fromkeys(default_settings.SPIDER_MIDDLEWARES_BASE)
EXTENSIONS = {
    "crawler.extensions.Report": 0,
    "scrapy.extensions.telnet.TelnetConsole": None,
    "scrapy.extensions.remote_control.RemoteControl": None,
}

LOG_LEVEL = "WARNING"
LOG_LEVELS = {"scrapy-playwright": "CRITICAL"}  # a page that fails to render is counted in the summary
FEED_EXPORT_FIELDS = ["query", "hit_count", "urls", "url", "final_url", "status", "rendered", "time"]
