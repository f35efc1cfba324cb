"""Who a player is: the user model, names, passwords and tokens."""
