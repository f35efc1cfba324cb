"""Each issuer's discovery document and public keys, cached in the process."""

import math
import threading
import time
from collections import deque
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from joserfc.errors import JoseError
from joserfc.jwk import Key, import_key

from collection.core.json import Json

from .calls import Caller, IssuerUnavailable, Slots

FRESH_SECONDS = 60 * 60
# While the issuer does not answer, its last keys serve for this long.
USABLE_SECONDS = 24 * 60 * 60
RETRY_SECONDS = 5
# Anyone can send a token that names an unknown key, so only so many such tokens make us ask the issuer.
REFETCHES, REFETCH_PERIOD_SECONDS = 3, 10


class Published(NamedTuple):
    configuration: Json
    keys: list[Key]
    fetched_at: float

    @property
    def age(self) -> float:
        return time.monotonic() - self.fetched_at

    def supports(self, what: str, value: str) -> bool:
        values = self.configuration.get(f"{what}_supported")
        return isinstance(values, list) and value in values


class Issuer:
    def __init__(self, url: str) -> None:
        self.url, self.caller = url, Caller(url)
        self._fetching = Slots(1)
        self._published: Published | None = None
        self._failed_at = -math.inf
        self._refetched_at = deque([-math.inf] * REFETCHES, REFETCHES)

    def published(self) -> Published:
        cached = self._published
        if cached and cached.age < FRESH_SECONDS:
            return cached
        try:
            return self._replace(cached, limited=False)
        except IssuerUnavailable:
            if cached and cached.age < USABLE_SECONDS:
                return cached
            raise

    def refetched(self, outdated: Published) -> Published:
        """For a token that none of the keys fits. Gives `outdated` back if the issuer was asked too often."""
        return self._replace(outdated, limited=True)

    def endpoint(self, configuration: Json, name: str) -> str:
        url = configuration.get(name)
        with suppress(ValueError):
            if isinstance(url, str) and urlsplit(url).scheme in ("https", urlsplit(self.url).scheme):
                return url
        raise self.caller.failure(f"its discovery document has no https {name}")

    def _replace(self, outdated: Published | None, *, limited: bool) -> Published:
        """One thread fetches, and those that wait for it share its result."""
        slot = self._fetching.take()
        try:
            now = time.monotonic()
            if self._published and self._published is not outdated:
                return self._published
            if now < self._failed_at + RETRY_SECONDS:
                raise IssuerUnavailable
            if outdated and limited:
                if now < self._refetched_at[0] + REFETCH_PERIOD_SECONDS:
                    return outdated
                self._refetched_at.append(now)
            try:
                self._published = self._fetch()
            except IssuerUnavailable:
                self._failed_at = time.monotonic()
                raise
            return self._published
        finally:
            self._fetching.free(slot)

    def _fetch(self) -> Published:
        configuration = self.caller.call("GET", f"{self.url}/.well-known/openid-configuration").body
        if configuration.get("issuer") not in (self.url, f"{self.url}/"):
            raise self.caller.failure(f"its discovery document names the issuer {configuration.get('issuer')!r}")
        listed = self.caller.call("GET", self.endpoint(configuration, "jwks_uri")).body.get("keys")
        keys: list[Key] = []
        for key in listed if isinstance(listed, list) else []:
            with suppress(JoseError, KeyError, TypeError, ValueError):  # a key of an unknown kind spoils no other
                keys.append(import_key(dict(key)))
        if not keys:
            raise self.caller.failure("it publishes no key that can be read")
        return Published(configuration, keys, time.monotonic())


_issuers: dict[str, Issuer] = {}
_making = threading.Lock()


def issuer_at(url: str) -> Issuer:
    with _making:
        if url not in _issuers:
            _issuers[url] = Issuer(url)
        return _issuers[url]
