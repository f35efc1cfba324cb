"""The server, the background threads, logs and metrics."""
