"""The stock PostgreSQL backend, with a health check that costs nothing while all is well, and fit for a pooler."""
