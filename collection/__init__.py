"""The player, and all that a player holds."""
