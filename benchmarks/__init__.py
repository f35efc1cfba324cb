"""Measurements. Each starts what it needs on loopback, and compares within one run."""
