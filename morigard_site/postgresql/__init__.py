"""The stock PostgreSQL backend, with a health check that costs nothing while all is well."""
