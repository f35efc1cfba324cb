"""Exact search, and what is built on it: bots, analysis, hand advice and the balance report.

Compiling holds the GIL, so a web process must never load numba. It may import this package and
`messages`, `positions`, `view`, `bots.hand` and `balance.verdict`; the rest is for the solver's own processes.
"""
