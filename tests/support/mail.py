"""A real SMTP server on loopback."""

import email
import email.policy
import ssl
import subprocess
from typing import Any, NamedTuple

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.ports import free_port

USER, PASSWORD = "morigard", "letters"


class Delivery(NamedTuple):
    recipients: list[str]
    message: Any


def make_certificate(folder):
    """A self-signed certificate for 127.0.0.1, in one file with its key."""
    path = folder / "loopback.pem"
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=loopback -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*command.split(), "-keyout", path, "-out", path], check=True, capture_output=True)
    return path


class MailServer:
    """With a certificate it asks for TLS and a password. `scheme` is that of MORIGARD_SMTP_URL."""

    def __init__(self, scheme="smtp", certificate=None):
        self.deliveries = []
        # What to answer to a recipient or to a message, in place of accepting it.
        self.recipient_reply = self.message_reply = None
        port = free_port()
        options = {}
        if certificate:
            tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            tls.load_cert_chain(certificate)
            starttls = {"tls_context": tls, "require_starttls": True}
            options = starttls if scheme == "smtp+tls" else {"ssl_context": tls, "auth_require_tls": False}
            options["authenticator"] = self._authenticate
        self._needs_password = bool(certificate)
        self.url = f"{scheme}://{f'{USER}:{PASSWORD}@' if certificate else ''}127.0.0.1:{port}"
        self._controller = Controller(self, "127.0.0.1", port, ready_timeout=60, server_hostname="loopback", **options)

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *exception):
        self._controller.stop()

    def _authenticate(self, server, session, envelope, mechanism, credentials):
        return AuthResult(success=credentials == (USER.encode(), PASSWORD.encode()), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802  (aiosmtpd's name)
        if self._needs_password and not session.authenticated:
            return "530 Authentication required"
        envelope.rcpt_tos.append(address)
        return self.recipient_reply or "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if not self.message_reply:
            message = email.message_from_bytes(envelope.content, policy=email.policy.default)
            self.deliveries.append(Delivery(envelope.rcpt_tos, message))
        return self.message_reply or "250 OK"
