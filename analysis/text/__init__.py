"""Bytes to text, HTML to visible text, name matching and words."""
