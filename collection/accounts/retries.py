"""`retry_key`: retrying a request that carries a password, whose body and answer must never be stored.

What such a request would pick at random, a token or a password's salt, is derived from the key and the site's secret.
A retry then arrives at the same value, finds it in the database, and so knows that the first attempt went through.
"""

from django.utils.crypto import salted_hmac


def derive(purpose: str, retry_key: str, *parts: object) -> str:
    """64 hex digits, which tell nothing of the key and cannot be worked out without the site's secret."""
    message = "\n".join(map(str, (*parts, retry_key)))
    return salted_hmac(f"{__name__}.{purpose}", message, algorithm="sha256").hexdigest()
