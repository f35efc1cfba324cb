"""Receivers that misbehave. Each is on loopback."""

import socket
import ssl
import time
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.core.exceptions import ValidationError

from morigard_site.integrations.models.webhooks import validate_address
from morigard_site.integrations.webhooks import transport
from morigard_site.integrations.webhooks.transport import Result
from tests.support.integrations import Receiver


def post(url):
    return transport.post_signed(url, ["whsec_" + "k" * 32], "id", b"{}")


def endless(start, piece, pause=0):
    def write(connection):
        connection.write(start)
        while True:
            connection.write(piece)
            time.sleep(pause)

    return write


DRIPPING = endless(b"HTTP/1.1 200 OK\r\nX-Slow: ", b"a", pause=0.02)


@pytest.mark.parametrize("status", [302, 307])
def test_no_redirect_is_followed_and_no_proxy_used(receiver, monkeypatch, status):
    with Receiver() as elsewhere:
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, elsewhere.url)
        monkeypatch.setenv("no_proxy", "")
        receiver.status, receiver.headers = status, {"Location": elsewhere.url}

        result = post(f"{receiver.url}/ход?a=b")

    assert (result, result.succeeded, elsewhere.calls) == (Result(status), False, [])
    assert [call.path for call in receiver.calls] == ["/hooks/%D1%85%D0%BE%D0%B4?a=b"]


@pytest.mark.parametrize(
    ("behave", "result"),
    [
        (endless(b"HTTP/1.1 200 OK\r\n\r\n", b"a" * 4096), Result(200)),
        (endless(b"HTTP/1.1 200 OK\r\n", b"X-More: a\r\n"), Result(fault="malformed")),
        (lambda connection: connection.write(b"220 mail ready\r\n"), Result(fault="malformed")),
        (lambda connection: None, Result(fault="connection")),
    ],
    ids=["an endless body", "endless headers", "not HTTP", "hanging up"],
)
def test_an_answer_is_read_only_so_far(receiver, behave, result):
    receiver.behave = behave

    assert post(receiver.url) == result


def test_an_answer_that_drips_is_cut_off(receiver, monkeypatch):
    monkeypatch.setattr(transport, "TOTAL_SECONDS", 0.2)
    receiver.behave = DRIPPING

    assert post(receiver.url) == Result(fault="timeout")


def test_a_closed_port_is_a_fault():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))

        assert post(f"http://127.0.0.1:{unheard.getsockname()[1]}") == Result(fault="connection")


@pytest.fixture
def certificate(tmp_path):
    key, name, now = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=test"),
        datetime.now(UTC),
    )
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    pem, path = serialization.Encoding.PEM, tmp_path / "receiver.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + private)
    yield path
    transport._tls_context.cache_clear()


def test_a_certificate_must_be_trusted(certificate, monkeypatch):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    with Receiver(tls) as receiver:
        assert post(receiver.url) == Result(fault="certificate")

        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        transport._tls_context.cache_clear()
        assert post(receiver.url) == Result(204)

        monkeypatch.setattr(transport, "TOTAL_SECONDS", 0.2)
        receiver.behave = DRIPPING
        assert post(receiver.url) == Result(fault="timeout")


def test_which_addresses_can_be_saved():
    for address in ["http://push:9000", "https://example.com/a?b=c", "http://[::1]:80/", "https://пример.рф/ход"]:
        validate_address(address)
    wrong = ["example.com", "ftp://example.com", "http://", "http://a:b", "http://a:0", "http://a..b", "http://[::1"]
    for address in [*wrong, "http://a/b c", "http://a/\r\nX: y", "http://me:secret@a", "http://a/#b"]:
        with pytest.raises(ValidationError):
            validate_address(address)
