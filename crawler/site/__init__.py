"""How the `site` spider finds a site's pages, and which it asks for first."""
