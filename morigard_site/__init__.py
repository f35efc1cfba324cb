"""Puts the apps together. Nothing imports this package."""
