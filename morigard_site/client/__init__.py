"""The game in the browser: static files that speak only the public API."""
