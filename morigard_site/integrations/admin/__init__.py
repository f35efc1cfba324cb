"""Importing a page's module registers it."""

from . import deliveries, grants, keys, webhooks
