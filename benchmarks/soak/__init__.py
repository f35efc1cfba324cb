"""Simulated players against a site whose parts keep being killed: `make soak`."""
