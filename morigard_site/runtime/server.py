import signal
import socket

import uvicorn

from collection.events.hub import hub

from .protocol import Protocol

DRAIN_SECONDS = 10
# Longer than proxies keep an idle connection, so that none sends a request down one that is just closing.
KEEP_ALIVE_SECONDS = 75


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every answer to end, which a stream's never does by itself.
        hub.close_all()
        await super().shutdown(sockets)


def run_web_process(listener: socket.socket) -> None:
    config = uvicorn.Config(
        "morigard_site.asgi:application",  # by name, so that it loads in the web process and not in its supervisor
        http=Protocol,
        lifespan="on",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=DRAIN_SECONDS,
    )
    server = _Server(config)
    # After draining, uvicorn raises the signal again for the previous handler. With this one, the exit status is 0.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, server.handle_exit)
    server.run([listener])
