"""The application: crawl what is missing, then analyse."""
