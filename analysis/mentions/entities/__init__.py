"""Recognising persons, places and organisations in text."""
