"""Users' files: names, pairs and reviews, as people save them."""
