"""The HTTP server under the stand-ins for payment providers, an issuer and a receiver of webhooks."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class LoopbackServer(ThreadingHTTPServer):
    """Serves on a free port inside a `with` block. A handler finds it as `self.server`."""

    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class QuietHandler(BaseHTTPRequestHandler):
    """Passes each GET or POST to `respond`, and logs nothing."""

    def do_GET(self):
        self.respond(self.rfile.read(int(self.headers.get("Content-Length", 0))))

    do_POST = do_GET  # noqa: N815

    def respond(self, body):
        raise NotImplementedError

    def log_message(self, *arguments):
        pass
