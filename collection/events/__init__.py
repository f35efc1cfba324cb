"""Tells a player that something changed. An event has an id and a version but no state, so it cannot leak a card."""
