"""Signing in with an account that the player has elsewhere: Telegram, an OpenID Connect issuer, or the operator's."""
