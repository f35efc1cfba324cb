"""The whole site in one file, and back into a database of either kind."""
