"""The support page: all that staff may know of one player, and what they may do about it."""
