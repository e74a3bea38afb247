"""Measurements of quality, speed and memory. docs/measurements.md says how to run them."""
