"""Which cards a player has: ownership, divine gifts and hands."""
