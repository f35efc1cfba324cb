"""Coins: the ledger and the economy."""
