"""The operator's own server: a client with a key, and a receiver of webhooks on loopback."""

from typing import NamedTuple

from standardwebhooks import Webhook as Verifier

from morigard_site.integrations.keys import create_key
from morigard_site.integrations.models import Right
from morigard_site.integrations.webhooks import subscriptions
from morigard_site.integrations.webhooks.actions import add_webhook
from morigard_site.integrations.webhooks.dispatcher import Dispatcher
from tests.support.client import Client
from tests.support.http_server import LoopbackServer, QuietHandler


def server(*rights):
    key, secret = create_key("shop", rights or Right.values, staff=None)
    client = Client(token=secret)
    client.key = key
    return client


def grant(client, coins, reference="receipt", *, shop=None, **more):
    body = {"player": str(client.player.pk), "coins": coins, "reference": reference, "reason": "A pack"}
    return (shop or server()).post("/operator/grants", body | more)


def subscribe(url, *types):
    webhook = add_webhook(url, types, staff=None)
    subscriptions.refresh()  # a test's transaction never commits
    return webhook


def send_all():
    """Do what the periodic task does, until nothing is due."""
    dispatcher = Dispatcher()
    while dispatcher.step():
        pass


class Call(NamedTuple):
    path: str
    headers: dict
    body: bytes

    def verified(self, secret):
        return Verifier(secret).verify(self.body, self.headers)


class Receiver(LoopbackServer):
    """Answers with `status` and `headers`, unless `behave` is set: that gets the connection to write to."""

    request_queue_size = 64

    def __init__(self, tls=None):
        super().__init__(_Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}/hooks"
        self.calls, self.status, self.headers, self.behave = [], 204, {}, None

    def handle_error(self, request, client_address):
        """The game hangs up on a receiver that misbehaves."""

    def events(self, secret):
        """Each as its type and data, once the specification's own verifier has passed it."""
        bodies = [call.verified(secret) for call in self.calls]
        return [(body["type"], body["data"]) for body in bodies]


class _Handler(QuietHandler):
    def respond(self, body):
        status = self.server.status  # a test may change it as soon as it sees the call
        self.server.calls.append(Call(self.path, dict(self.headers), body))
        if self.server.behave:
            return self.server.behave(self.wfile)
        self.send_response(status)
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        return self.end_headers()
