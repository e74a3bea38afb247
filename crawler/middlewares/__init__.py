"""Downloader middlewares, for what Scrapy's own lack. `crawler.addon` gives their order."""
