"""Tables, graphs, dictionaries and the HTML report."""
