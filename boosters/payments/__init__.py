"""Coins for real money."""
