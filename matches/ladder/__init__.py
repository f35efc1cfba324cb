"""Ratings, pairing in the queue, and players' records."""
