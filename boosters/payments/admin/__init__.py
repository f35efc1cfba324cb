"""Importing a page's module registers it."""

from . import packs, payments
