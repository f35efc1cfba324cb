"""How a player gets more cards."""
