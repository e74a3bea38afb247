"""One request, made safely and politely."""
