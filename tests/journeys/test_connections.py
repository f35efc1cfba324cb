"""What clients can do to a server's connections, and how the server starts and stops."""

import os
import resource
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tests.support.client import RemoteClient, fetch
from tests.support.factories import PASSWORD
from tests.support.sites import wait_for
from tests.support.streams import EventStream

LARGE_FILE = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
ORIGIN = "https://app.example.com"


def web_process(server):
    (child,) = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children").read_text().split()
    return int(child)


def open_files(pid):
    return len(list(Path(f"/proc/{pid}/fd").iterdir()))


def peak_megabytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def change_at_start(site, code):
    """Runs the code in the site's processes before they load."""
    (site.folder / "sitecustomize.py").write_text(code)
    site.env["PYTHONPATH"] += os.pathsep + str(site.folder)


@pytest.fixture
def server(site):
    site.env["MORIGARD_CORS_ORIGINS"] = ORIGIN
    change_at_start(site, "import morigard_site.runtime.asgi as asgi; asgi.SILENCE_SECONDS = 2")
    return site.serve()


def test_clients_that_pipeline_or_never_read_cost_little_and_are_dropped(server):
    pid = web_process(server)
    whole = fetch(server.url + LARGE_FILE)[2]
    files, megabytes = open_files(pid), peak_megabytes(pid)

    with ExitStack() as sockets:
        for path, times in [("/api/v1/cards", 400_000), *[(LARGE_FILE, 20)] * 10]:
            client = sockets.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            client.connect(("127.0.0.1", server.port))
            client.setblocking(False)
            with suppress(BlockingIOError):
                client.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() * times)

        assert server.client().get("/cards").status == 200
        wait_for(lambda: open_files(pid) < files + 10)  # the database's files may have been opened since

    assert len(whole) > 1_000_000
    assert peak_megabytes(pid) < megabytes + 40
    assert fetch(server.url + LARGE_FILE, headers={"Range": "bytes=5-200004"})[2] == whole[5:200_005]

    status, headers, _body = fetch(f"{server.url}/api/v1/hands", "POST", b" " * 70_000, {"Origin": ORIGIN})
    assert (status, headers["Access-Control-Allow-Origin"]) == (413, ORIGIN)

    server.process.send_signal(signal.SIGKILL)
    wait_for(lambda: not Path(f"/proc/{pid}/fd").exists() or not open_files(pid))


def test_the_limit_on_open_files_is_raised_and_running_out_is_logged(site):
    limits = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (100, 200))"
    change_at_start(site, limits + "\nimport morigard_site.runtime.open_files as files; files.CHECK_SECONDS = 0.2")
    server = site.serve()
    player = server.register("early")

    with ExitStack() as sockets:
        waiting = [sockets.enter_context(socket.create_connection(("127.0.0.1", server.port))) for _ in range(250)]
        server.wait_for_output("of 200 open files are in use")
        waiting[0].sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert waiting[0].recv(12) == b"HTTP/1.1 200"

    assert resource.prlimit(web_process(server), resource.RLIMIT_NOFILE) == (200, 200)
    assert player.balance == 300


def test_the_application_runs_and_drains_under_another_server(site):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-m", "uvicorn", "morigard_site.asgi:application", "--fd", str(listener.fileno())]
        with subprocess.Popen(command, cwd=site.folder, env=site.env, pass_fds=[listener.fileno()]) as uvicorn:
            try:
                client = RemoteClient(f"http://127.0.0.1:{listener.getsockname()[1]}")
                client.token = client.post("/auth/register", {"username": "other", "password": PASSWORD}).ok["token"]
                with EventStream(client) as stream:
                    stream.wait_for(client.post("/matches", {"opponent": "invite"}).ok)
                    uvicorn.terminate()
                    list(stream.blocks())  # raises if the stream is cut rather than ended
                uvicorn.wait(timeout=60)
            finally:
                uvicorn.kill()
