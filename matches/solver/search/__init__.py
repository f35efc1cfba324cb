"""The exact search, with both hands known."""
