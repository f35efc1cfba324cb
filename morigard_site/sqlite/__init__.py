"""The embedded database: the stock SQLite backend, in a folder that is made on first use."""
