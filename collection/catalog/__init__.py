"""Which cards exist."""
