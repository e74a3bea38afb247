"""Scrapy's settings. What differs from job to job, such as the delay, is in `crawler.options`.

Our components come with `crawler.addon`, which each spider switches on, so that `scrapy shell` stores nothing.
"""

from analysis import __version__, limits
from crawler.network.sockets import requests_at_once

BOT_NAME = ROBOTSTXT_USER_AGENT = "Yukari"
USER_AGENT = f"{BOT_NAME}/{__version__}"  # the add-on appends the contact and Scrapy's version
SPIDER_MODULES = ["crawler.spiders"]

ROBOTSTXT_OBEY = True
CONCURRENT_REQUESTS = requests_at_once()
REDIRECT_MAX_TIMES = 10
METAREFRESH_MAXDELAY = 11  # a page that waits longer than ten seconds is meant to be read
DOWNLOAD_TIMEOUT = 30  # for a whole download, and again for rendering
DOWNLOAD_MAXSIZE = limits.PAGE_BYTES

COOKIES_ENABLED = False
REFERRER_POLICY = "no-referrer"
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_HANDLERS = dict.fromkeys(("data", "file", "ftp", "ftps", "s3"))

LOG_LEVEL = "WARNING"
LOG_LEVELS = {"scrapy-playwright": "CRITICAL"}  # a page that fails to render is counted in the summary
FEED_MODE = "append"
