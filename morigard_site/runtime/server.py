"""Runs the web processes, with granian."""

import copy
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from functools import partial
from multiprocessing.synchronize import Barrier
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from .asgi import SILENCE_SECONDS
from .cores import keep_to_own_core
from .open_files import max_connections, raise_limit
from .processes import GRACE_SECONDS, STOPS

MAX_HEAD_BYTES = 64 * 1024
# Longer than proxies keep an idle connection, so that none sends a request down one that is just closing.
KEEP_ALIVE_SECONDS = 75


def reserve_port(host: str, port: int) -> socket.socket:
    """Bind the address without listening on it, or raise OSError if it is taken.

    granian binds with SO_REUSEPORT, so by itself it would share a busy port with another server and say nothing.
    """
    reservation = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reservation.bind((host, port))
    except BaseException:
        reservation.close()
        raise
    # From here on granian's sockets can join this one, and another `serve` cannot.
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 0)
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    return reservation


def run_server(reservation: socket.socket, workers: int, announce: Callable[[], None]) -> None:
    """Serve until a signal comes or a web process dies. `announce` is called once all of them are listening."""
    raise_limit()
    multiprocessing.set_start_method("fork", force=True)  # the web processes inherit the settings as they are now
    address, port = reservation.getsockname()[:2]
    server = Granian(
        "morigard_site.asgi.application",
        address=address,
        port=port,
        interface=Interfaces.ASGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        backlog=2048,
        backpressure=max_connections(),  # it counts open connections, and so every event stream
        http1_settings=HTTP1Settings(header_read_timeout=1000 * KEEP_ALIVE_SECONDS, max_buffer_size=MAX_HEAD_BYTES),
        workers_kill_timeout=GRACE_SECONDS,
        log_level=LogLevels.error,
        log_dictconfig=copy.deepcopy(settings.LOGGING),
    )
    # granian would take SIGHUP as an order to reload, and so outlive its terminal.
    server.on_startup(partial(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP)))
    server.serve(target_loader=partial(_start_web_process, port, multiprocessing.Barrier(workers), announce))


def _start_web_process(port: int, listening: Barrier, announce: Callable[[], None], target: str) -> Any:
    for number in STOPS:
        signal.signal(number, lambda _number, _frame: os._exit(0))  # until there are requests to drain
    threading.Thread(target=_exit_with_parent, name="lifeline", daemon=True).start()
    application = import_string(target)
    keep_to_own_core(listening.wait(), listening.parties)  # the barrier gives each process a different number
    threading.Thread(target=_await_listener, args=(port, listening, announce), name="listening", daemon=True).start()
    return application


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _await_listener(port: int, listening: Barrier, announce: Callable[[], None]) -> None:
    """granian has no time-out for a client that stops reading. Linux has one, which connections inherit."""
    while hasattr(socket, "TCP_USER_TIMEOUT") and not any(_set_timeout(int(fd), port) for fd in os.listdir("/dev/fd")):  # noqa: PTH208
        time.sleep(0.005)
    if listening.wait() == 0:
        announce()


def _set_timeout(descriptor: int, port: int) -> bool:
    """Return whether this is the socket that listens on the port."""
    try:
        found = socket.socket(fileno=descriptor)
    except OSError:
        return False
    try:
        if found.family == socket.AF_UNIX or not found.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN):
            return False
        found.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * SILENCE_SECONDS)
        return bool(found.getsockname()[1] == port)
    except OSError:
        return False
    finally:
        found.detach()
