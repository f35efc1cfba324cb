"""Ratings, ranks, pairing in the queue, seasons and their prizes, and players' records."""
