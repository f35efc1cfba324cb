"""Throwaway servers on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg

ROOT = Path(__file__).resolve().parents[1]
MORIGARD = [sys.executable, str(ROOT / "manage.py")]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_until(condition: Callable[[], object], seconds: float = 120) -> None:
    deadline = time.monotonic() + seconds
    while True:
        with suppress(OSError, psycopg.OperationalError):
            if condition():
                return
        if time.monotonic() > deadline:
            raise TimeoutError("a server did not come up")
        time.sleep(0.02)


def find_program(name: str) -> str:
    """Debian keeps PostgreSQL's programs off the PATH."""
    found = [*map(str, sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))), shutil.which(name)]
    return next(filter(None, found), None) or sys.exit(f"This needs {name}, which is not installed.")


class Process:
    """A program and its children. It can be killed and started again."""

    def __init__(self, command: Sequence[object], log: Path, is_up: Callable[[], object], **options: Any) -> None:
        self._command, self.log, self._is_up, self._options = list(map(str, command)), log, is_up, options
        self.start()

    def start(self) -> None:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self._command, stdout=log, stderr=log, start_new_session=True, **self._options
            )
        wait_until(lambda: self.process.poll() is not None or self._is_up())
        if self.process.poll() is not None:
            raise RuntimeError(f"{self._command[0]} did not start:\n{self.log.read_text()[-2000:]}")

    def family(self) -> list[int]:
        """Its id and those of its descendants. Linux only."""
        ids = [self.process.pid]
        for parent in ids:
            for children in Path(f"/proc/{parent}/task").glob("*/children"):
                with suppress(OSError):
                    ids += map(int, children.read_text().split())
        return ids

    def signal(self, number: int) -> None:
        if self.process.poll() is None:
            for pid in self.family():
                with suppress(ProcessLookupError):
                    os.kill(pid, number)

    def kill(self) -> None:
        self.signal(signal.SIGKILL)
        self.process.wait()


class Server(Process):
    def __init__(
        self, command: Sequence[object], log: Path, port: int, is_up: Callable[[], object], **options: Any
    ) -> None:
        self.port = port
        super().__init__(command, log, is_up, **options)


def megabytes(pid: int) -> float:
    """Resident memory."""
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _answers(port: int, path: str) -> bool:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
        f"http://127.0.0.1:{port}{path}", timeout=60
    ):
        return True


def _listens(port: int) -> bool:
    socket.create_connection(("127.0.0.1", port)).close()
    return True


class Sandbox:
    """A scratch folder, and the processes started in it."""

    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        self.folder, self._cleanup = folder, cleanup

    def _start(
        self, name: str, command: Sequence[object], port: int, is_up: Callable[[], object], **options: Any
    ) -> Server:
        server = Server(command, self.folder / f"{name}-{port}.log", port, is_up, **{"cwd": self.folder, **options})
        self._cleanup.callback(server.kill)
        return server

    def start_postgres(self) -> Server:
        """With its default, durable settings."""
        data, port = self.folder / "postgres", free_port()
        data.mkdir()
        owner: dict[str, Any] = {"user": "postgres"} if os.geteuid() == 0 else {}  # it refuses to run as root
        if owner:
            shutil.chown(data, **owner)
        initdb = [find_program("initdb"), "-D", data, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C"]
        subprocess.run(list(map(str, initdb)), check=True, capture_output=True, cwd=self.folder, **owner)
        self._postgres_url = f"postgres://postgres@127.0.0.1:{port}"
        command = [find_program("postgres"), "-D", data, "-h", "127.0.0.1", "-p", port, "-k", data, "-N", 200]
        return self._start("postgres", command, port, lambda: self._administer("SELECT 1"), **owner)

    def _administer(self, sql: str) -> bool:
        with psycopg.connect(self._postgres_url, autocommit=True) as postgres:
            return bool(postgres.execute(sql.encode()))

    def create_database(self, name: str) -> str:
        self._administer(f"CREATE DATABASE {name}")
        return f"{self._postgres_url}/{name}"

    def start_redis(self) -> Server:
        port = free_port()
        command = [find_program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
        return self._start("redis", command, port, lambda: _listens(port))

    def site(self, name: str, **settings: str) -> dict[str, str]:
        """The environment of a site of its own."""
        ours = ("MORIGARD_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
        others = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
        return others | {"MORIGARD_DATA_DIR": str(self.folder / name), "MORIGARD_RATE_LIMITS": "off", **settings}

    def scaled_site(self, name: str, redis: Server) -> dict[str, str]:
        return self.site(name, DATABASE_URL=self.create_database(name), REDIS_URL=f"redis://127.0.0.1:{redis.port}")

    def serve(self, site: Mapping[str, str], workers: int = 1) -> Server:
        port = free_port()
        command = [*MORIGARD, "serve", "--port", port, "--workers", workers]
        return self._start("serve", command, port, lambda: _answers(port, "/readyz"), env=site)

    def work(self, site: Mapping[str, str]) -> Server:
        return self._start("worker", [*MORIGARD, "worker"], free_port(), lambda: True, env=site)

    def serve_baseline(self, site: Mapping[str, str]) -> Server:
        port = free_port()
        command = [sys.executable, "-m", "gunicorn", "-w", 2, "-b", f"127.0.0.1:{port}", "benchmarks.baseline.wsgi"]
        return self._start("baseline", command, port, lambda: _listens(port), env=site, cwd=ROOT)


@contextmanager
def sandbox() -> Iterator[Sandbox]:
    with tempfile.TemporaryDirectory(prefix="morigard-") as folder, ExitStack() as cleanup:
        Path(folder).chmod(0o755)
        yield Sandbox(Path(folder), cleanup)


def run(site: Mapping[str, str], *arguments: object) -> str:
    """Run Python for a site, and return what it prints."""
    done = subprocess.run([sys.executable, *map(str, arguments)], env=site, cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, arguments))} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def call(site: Mapping[str, str], function: str, *arguments: object) -> Any:
    """Call a function of this package inside a site, with JSON in and out."""
    module, _, name = function.rpartition(".")
    code = f"import json; from benchmarks.{module} import {name}; print(json.dumps({name}(*{arguments!r})))"
    return json.loads(run(site, "manage.py", "shell", "--no-imports", "--command", code))
