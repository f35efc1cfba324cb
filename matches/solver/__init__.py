"""Exact search, and what is built on it: bots, analysis, hand advice and the balance report.

Compiling holds the GIL, so a web process must never load numba. It may import this package and
`shapes`, `positions`, `view`, `bot_hand` and `dominance`; the rest is for a search process.
"""
