"""The curator's pages."""

from . import cards, history

__all__ = ["cards", "history"]
