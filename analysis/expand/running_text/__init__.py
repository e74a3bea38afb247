"""Sets from running text: where no list holds the seeds, names are ranked by their sentences."""
