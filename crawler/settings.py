"""Scrapy's settings. What differs from job to job, such as the delay, is in `crawler.options`.

`crawler.components` has the parts that our spiders put in the place of Scrapy's.
"""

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

COOKIES_ENABLED = False
REFERER_ENABLED = False
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_HANDLERS = dict.fromkeys(("data", "file", "ftp", "ftps", "s3"))

EXTENSIONS = {"crawler.extensions.Report": 0}

LOG_FORMATTER = "crawler.extensions.WithoutItems"
LOG_LEVEL = "WARNING"
LOG_LEVELS = {"scrapy-playwright": "CRITICAL"}  # a page that fails to render is counted in the summary
FEED_MODE = "append"
