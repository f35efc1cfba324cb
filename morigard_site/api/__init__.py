"""What every API route shares: middleware, errors, pagination and the reference."""
