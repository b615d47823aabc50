"""One folder for each game. Nothing is imported here, so that a worker process starts quickly."""
