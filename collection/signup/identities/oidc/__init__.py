"""OpenID Connect, with any issuer."""
