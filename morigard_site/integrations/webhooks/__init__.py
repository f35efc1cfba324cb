"""Webhooks. outbox.py stores an event with its cause, and dispatcher.py sends what is due through transport.py."""
