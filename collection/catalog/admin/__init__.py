"""The curator's pages."""

from . import cards, history
