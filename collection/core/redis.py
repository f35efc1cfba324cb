from functools import cache
from urllib.parse import urlsplit

from django.conf import settings
from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry


@cache
def redis_client() -> Redis:
    """Times out after a second, because nothing in Redis is worth a longer wait."""
    return Redis.from_url(
        settings.REDIS_URL,
        socket_timeout=1,
        socket_connect_timeout=1,
        socket_keepalive=True,
        retry=Retry(NoBackoff(), 0),
    )


def events_channel() -> str:
    """Named after the database's number, because all the databases of one Redis share its channels."""
    return f"morigard:events:{int(urlsplit(settings.REDIS_URL).path.removeprefix('/') or 0)}"
