"""The two clients of Redis, the project's own and Celery's, against real servers."""

import subprocess

import pytest
from kombu import Connection
from kombu.exceptions import OperationalError
from redis import RedisError

from collection.core.redis import redis_client
from collection.events.sending import Event
from morigard_site import environment
from morigard_site.runtime import backends
from tests.support.redis import RedisServer
from tests.support.sites import Site, wait_for

BROKERS = """
from morigard_site.celery import app
print(app.connection_for_read().virtual_host, app.connection_for_write().virtual_host, type(app.backend).__name__)
"""


@pytest.fixture(scope="module")
def secure(tmp_path_factory):
    """A Redis with TLS, whose own certificate is for `localhost` and is also the one that it wants of clients."""
    folder = tmp_path_factory.mktemp("tls")
    certificate, key = folder / "certificate", folder / "key"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    names = ["-addext", "subjectAltName=DNS:localhost", "-addext", "keyUsage=digitalSignature,keyCertSign"]
    subprocess.run([*request.split(), *names, "-out", certificate, "-keyout", key], check=True, capture_output=True)
    with RedisServer(folder, tls=(certificate, key)) as server:
        yield server.port, certificate, key


def connects(attempt):
    try:
        attempt()
    except (RedisError, OperationalError):
        return False
    return True


@pytest.mark.parametrize(
    ("host", "options", "trusted"),
    [
        ("localhost", "ssl_ca_certs={ca}", True),
        ("localhost", "ssl_ca_certs={ca}&ssl_cert_reqs=CERT_REQUIRED", True),
        ("localhost", "ssl_ca_certs={ca}&ssl_cert_reqs=CERT_OPTIONAL", True),
        ("localhost", "ssl_cert_reqs=CERT_NONE", True),
        ("localhost", "", False),
        ("127.0.0.1", "ssl_ca_certs={ca}", False),
        ("127.0.0.1", "ssl_ca_certs={ca}&ssl_check_hostname=0", True),
    ],
)
def test_both_clients_read_the_tls_options_alike(secure, settings, monkeypatch, host, options, trusted):
    port, certificate, key = secure
    query = f"ssl_certfile={certificate}&ssl_keyfile={key}&{options.format(ca=certificate)}"
    monkeypatch.setenv("REDIS_URL", f"rediss://{host}:{port}/0?{query}")
    settings.REDIS_URL = environment.redis_url()

    with redis_client.__wrapped__() as client, Connection(settings.REDIS_URL) as broker:
        assert [connects(client.ping), connects(lambda: broker.ensure_connection(max_retries=0))] == [trusted] * 2


def test_events_stay_within_their_database(redis, settings, monkeypatch):
    monkeypatch.setattr(backends, "redis_client", redis_client.__wrapped__)
    settings.REDIS_URL = redis.url
    with redis_client.__wrapped__() as client, client.pubsub(ignore_subscribe_messages=True) as heard:
        heard.subscribe(backends.events_channel())
        wait_for(client.pubsub_channels)
        backend = backends.RedisBackend()
        for database in (5, 0):
            settings.REDIS_URL = redis.url.replace("/0", f"/{database}")
            client.config_resetstat()
            backend.publish(Event([], "match", f"from {database}", 1))
            wait_for(lambda: "cmdstat_publish" in client.info("commandstats"))

        assert b"from 0" in wait_for(heard.get_message)["data"]


def test_a_burst_of_events_reaches_another_process_whole_and_in_order_in_few_messages(redis, settings, monkeypatch):
    settings.REDIS_URL = redis.url
    sent, delivered = [Event(["ivan"], "match", "two\nlines", version, []) for version in range(200)], []
    with redis_client.__wrapped__() as client:
        monkeypatch.setattr(backends, "redis_client", lambda: client)
        monkeypatch.setattr(backends.hub, "deliver", delivered.append)
        sender, listener = backends.RedisBackend(), backends.RedisBackend()
        listener.start()
        wait_for(client.pubsub_channels)
        client.config_resetstat()

        for event in sent:
            sender.publish(event)

        wait_for(lambda: len(delivered) == 400)
        listener.stop()
        wait_for(lambda: not client.pubsub_channels())
        assert [event for event in delivered if event is not sent[event.version]] == sent
        assert client.info("commandstats")["cmdstat_publish"]["calls"] < 100


def test_celerys_own_variables_are_ignored(tmp_path, redis):
    names = ["BROKER_URL", "BROKER_READ_URL", "BROKER_WRITE_URL", "RESULT_BACKEND"]
    stray = {f"CELERY_{name}": redis.url.replace("/0", "/9") for name in names} | {"CELERY_CONFIG_MODULE": "missing"}

    done = Site(tmp_path).run("shell", "-v0", "-c", BROKERS, REDIS_URL=redis.url, **stray)

    assert done.stdout.split() == ["0", "0", "DisabledBackend"], done.stderr
