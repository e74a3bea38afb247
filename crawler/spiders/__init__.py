"""The spiders: `serp` searches and fetches the results, `urls` fetches a list, `site` follows links."""
