"""uvicorn's fast HTTP/1.1, with what it lacks: limits on a request's head, and a way to decline an upgrade."""

import asyncio

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEAD_LIMIT = 64 * 1024


class Protocol(HttpToolsProtocol):
    _backlog = 0  # bytes that have come since the parser last finished a head or gave some body

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # uvicorn times only the wait between two requests, and only to the first byte. Here it is to a whole head.
        self.timeout_keep_alive_task = self.loop.call_later(self.timeout_keep_alive, self.timeout_keep_alive_handler)

    def data_received(self, data: bytes) -> None:
        self._backlog += len(data)
        while data and not self.transport.is_closing():
            data = self._parse(data)
        if self._backlog > HEAD_LIMIT and not self.transport.is_closing():
            self.send_400_response("The request's line and headers are too long.")

    def _parse(self, data: bytes) -> bytes:
        """Return what has to be parsed afresh."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserError:
            self.send_400_response("This is not an HTTP request.")
        except httptools.HttpParserUpgrade as offer:
            # Java's client offers HTTP/2 unasked. The parser then skips the body, as if the offer had been taken.
            if self.parser.get_method() != b"CONNECT":
                return self._start_again_without_upgrade() + data[offer.args[0] :]
            self.send_400_response("This is not a proxy.")
        return b""

    def _start_again_without_upgrade(self) -> bytes:
        line = b" ".join([self.parser.get_method(), self.url, f"HTTP/{self.parser.get_http_version()}".encode()])
        headers = [name + b": " + value for name, value in self.headers if name != b"upgrade"]
        self.parser = httptools.HttpRequestParser(self)
        return b"\r\n".join([line, *headers, b"\r\n"])

    def on_headers_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._backlog = 0
            self._unset_keepalive_if_required()
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._backlog = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()
