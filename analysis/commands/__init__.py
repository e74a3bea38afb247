"""The commands that work on a stored corpus: `python -m analysis.*`, and most verbs of `yukari`."""
