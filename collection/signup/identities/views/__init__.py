"""The routes: signing in, getting an ID token, and a player's own identities."""
