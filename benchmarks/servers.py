"""Throwaway servers on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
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
    """Debian keeps PostgreSQL's programs off the PATH, and pgbouncer off all but root's."""
    found = [*map(str, sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))), shutil.which(name)]
    found.append(shutil.which(name, path="/usr/sbin"))
    return next(filter(None, found), None) or sys.exit(f"This needs {name}, which is not installed.")


def children_of(pid: int) -> list[int]:
    ids: list[int] = []
    with suppress(OSError):  # the process may end at any moment, and so may each of its threads
        for thread in list(Path(f"/proc/{pid}/task").iterdir()):
            with suppress(OSError):
                ids += map(int, (thread / "children").read_text().split())
    return ids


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
            ids += children_of(parent)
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

    def web_pid(self) -> int:
        """The process that answers requests: the largest child of `serve`, which itself only supervises."""
        return max(children_of(self.process.pid), key=megabytes)


def megabytes(pid: int) -> float:
    """Resident memory."""
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def take_peak_megabytes(pid: int) -> float:
    """The most resident memory since the last call. The kernel keeps the figure, so no brief peak is missed."""
    peak = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()
    if not peak:
        raise ProcessLookupError(pid)
    Path(f"/proc/{pid}/clear_refs").write_text("5")
    return int(peak[0]) / 1024


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def cpu_by_thread(pids: Iterable[int]) -> dict[Path, int]:
    """In nanoseconds. A process's `stat` counts hundredths of a second, which is too coarse for a few requests."""
    used = {}
    for pid in pids:
        with suppress(OSError):  # one of PostgreSQL's workers may end at any moment
            used |= {file: int(file.read_text().split()[0]) for file in Path(f"/proc/{pid}/task").glob("*/schedstat")}
    return used


def cpu_used_since(before: Mapping[Path, int], pids: Iterable[int]) -> float:
    """In seconds, by the threads that `cpu_by_thread` found before."""
    return sum(now - before.get(thread, now) for thread, now in cpu_by_thread(pids).items()) / 1e9


def _answers(port: int, path: str) -> bool:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
        f"http://127.0.0.1:{port}{path}", timeout=60
    ):
        return True


def _listens(port: int) -> bool:
    socket.create_connection(("127.0.0.1", port)).close()
    return True


def takes_queries(url: str) -> bool:
    with psycopg.connect(url, autocommit=True) as database:
        return bool(database.execute("SELECT 1"))


def _database_owner() -> dict[str, Any]:
    """PostgreSQL and pgbouncer refuse to run as root."""
    return {"user": "postgres"} if os.geteuid() == 0 else {}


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
        if owner := _database_owner():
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

    def move_database(self, name: str, disk: Path) -> None:
        """Its tables go to the disk. The write-ahead log stays, since PostgreSQL stops if that cannot grow."""
        if owner := _database_owner():
            shutil.chown(disk, **owner)
        self._administer(f"CREATE TABLESPACE {name} LOCATION '{disk}'")
        self._administer(f"ALTER DATABASE {name} SET TABLESPACE {name}")

    def start_pooler(self, postgres: Server) -> Server:
        """pgbouncer in transaction mode. It takes its connections in turn, so a session's state is soon missed."""
        port, settings = free_port(), self.folder / "pgbouncer.ini"
        lines = [
            "[databases]",
            f"* = host=127.0.0.1 port={postgres.port} user=postgres",
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            f"listen_port = {port}",
            "unix_socket_dir =",
            "auth_type = any",
            "pool_mode = transaction",
            "server_round_robin = 1",
            "max_client_conn = 200",
            # By default it keeps clients waiting for a dead database for minutes, and looks for it every 15 s.
            "query_wait_timeout = 3",
            "server_login_retry = 1",
        ]
        settings.write_text("\n".join(lines) + "\n")
        settings.chmod(0o644)
        command = [find_program("pgbouncer"), settings]
        return self._start("pooler", command, port, lambda: _listens(port), **_database_owner())

    def mount_small_disk(self, name: str, megabytes: int) -> Path | None:
        """A tmpfs that is safe to fill, or None for a user who may not mount one."""
        folder = self.folder / name
        folder.mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m,mode=755", "morigard", str(folder)]
        if subprocess.run(mount, capture_output=True).returncode:
            return None
        self._cleanup.callback(subprocess.run, ["umount", "--lazy", str(folder)], check=True)
        return folder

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

    def serve(self, site: Mapping[str, str], workers: int = 1, program: Sequence[str] = MORIGARD) -> Server:
        port = free_port()
        command = [*program, "serve", "--port", port, "--workers", workers]
        return self._start("serve", command, port, lambda: _answers(port, "/readyz"), env=site)

    def work(self, site: Mapping[str, str]) -> Server:
        return self._start("worker", [*MORIGARD, "worker"], free_port(), lambda: True, env=site)

    def serve_baseline(self, site: Mapping[str, str]) -> Server:
        port = free_port()
        command = [sys.executable, "-m", "gunicorn", "-w", 2, "-b", f"127.0.0.1:{port}", "benchmarks.baseline.wsgi"]
        return self._start("baseline", command, port, lambda: _listens(port), env=site, cwd=ROOT)


@contextmanager
def sandbox() -> Iterator[Sandbox]:
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped, as on Ctrl-C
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
