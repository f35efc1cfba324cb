"""Providers to sign in with: Telegram's signature, oidc-provider-mock, and an issuer that can be made to misbehave."""

import hashlib
import hmac
import json
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import quote, urlencode

from joserfc import jwt
from joserfc.jwk import ECKey

from tests.support.client import Client
from tests.support.http_server import LoopbackServer, QuietHandler

BOT_TOKEN = "123456:a-bot-of-the-tests"
CLIENT_ID = "game"


def sign_fields(fields, token=BOT_TOKEN):
    key = hmac.new(b"WebAppData", token.encode(), hashlib.sha256).digest()
    lines = "\n".join(sorted(f"{name}={value}" for name, value in fields.items()))
    return urlencode({**fields, "hash": hmac.new(key, lines.encode(), hashlib.sha256).hexdigest()}, quote_via=quote)


def init_data(user_id=42, name="Пётр", *, age=0, token=BOT_TOKEN):
    user = json.dumps({"id": user_id, "first_name": name, "username": "private_handle"}, ensure_ascii=False)
    return sign_fields({"user": user, "auth_date": int(time.time() - age), "signature": "c2ln"}, token)


def telegram_proof(*args, **kwargs):
    return {"provider": "telegram", "init_data": init_data(*args, **kwargs)}


def provider(name, issuer, **options):
    """As the settings hold it."""
    usual = {"client_ids": (CLIENT_ID, "android"), "client_secret": "s3cret", "has_button": True}
    return {"name": name, "title": name.title(), "issuer": issuer, **usual, **options}


def environment_for(name, issuer):
    """For a real site with Telegram and one issuer."""
    options = {"ISSUER": issuer, "CLIENT_IDS": CLIENT_ID, "CLIENT_SECRET": "s3cret"}
    variables = {f"MORIGARD_OIDC_{name.upper()}_{option}": value for option, value in options.items()}
    return {"MORIGARD_TELEGRAM_BOT_TOKEN": BOT_TOKEN, "MORIGARD_OIDC_PROVIDERS": name, **variables}


@contextmanager
def mock_issuer():
    """Someone else's implementation, on loopback. Yields its URL."""
    from oidc_provider_mock import run_server_in_thread  # noqa: PLC0415 (it loads Flask)

    with run_server_in_thread() as server:
        yield f"http://localhost:{server.server_port}"


class Issuer(LoopbackServer):
    """Signs whatever a test asks for. `misbehave`, if set, answers each request in its place."""

    def __init__(self, name="club"):
        super().__init__(_IssuerHandler)
        self.name, self.requests, self.misbehave = name, [], None
        self.configuration, self.token_answer = {}, {}
        self.closing = threading.Event()
        self.rotate()

    def __exit__(self, *exception):
        self.closing.set()
        super().__exit__(*exception)

    def behave(self, request):
        endpoints = {name: f"{self.url}/{name}" for name in ("jwks_uri", "authorization_endpoint", "token_endpoint")}
        keys = {"keys": [{"kty": "unheard of"}, self.key.as_dict(private=False)]}
        discovery = {"issuer": self.url, **endpoints, **self.configuration}
        request.reply({"/jwks_uri": keys, "/token_endpoint": self.token_answer}.get(request.path, discovery))

    @property
    def key_fetches(self):
        return sum(request.path == "/jwks_uri" for request in self.requests)

    def rotate(self):
        self.key = ECKey.generate_key(auto_kid=True)

    def proof(self, sub="1001", *, key=None, header=(), **changes):
        """A request's body, with a nonce from the game. A claim that is changed to None is left out."""
        nonce, now = Client().post("/auth/oidc/nonce", {"provider": self.name}).ok["nonce"], int(time.time())
        claims = {"iss": self.url, "aud": CLIENT_ID, "sub": sub, "iat": now, "exp": now + 3600, "nonce": nonce}
        claims = {name: value for name, value in (claims | changes).items() if value is not None}
        key = key or self.key
        header = {"alg": "ES256", "kid": key.kid, **dict(header)}
        header = {name: value for name, value in header.items() if value}
        id_token = jwt.encode(header, claims, key, algorithms=[header["alg"]])
        return {"provider": self.name, "id_token": id_token, "nonce": nonce}


class _IssuerHandler(QuietHandler):
    def respond(self, body):
        issuer, self.form = self.server, body.decode()
        issuer.requests.append(self)
        with suppress(OSError):
            (issuer.misbehave or issuer.behave)(self)

    def reply(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())
