"""`yukari demo`: an example site on loopback, and a tour of it."""
