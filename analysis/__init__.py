"""Offline analysis of stored pages. Nothing here imports Scrapy."""

__version__ = "0.1.0"
