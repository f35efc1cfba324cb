"""What every API route gets from outside the apps: problems, idempotency, pagination, the reference."""
