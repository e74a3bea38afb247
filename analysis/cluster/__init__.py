"""Relation clustering: contexts, vectors, groups, labels."""
