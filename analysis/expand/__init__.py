"""Set expansion: wrappers, lists, ranking, cut."""
