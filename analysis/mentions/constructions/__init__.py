"""The ways in which a sentence relates two names, as patterns over classes of words."""
