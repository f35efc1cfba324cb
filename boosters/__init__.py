"""Buying and opening boosters."""
