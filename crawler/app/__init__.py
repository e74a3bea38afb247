"""The yukari command: crawl, then analyse."""
