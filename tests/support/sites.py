"""Real sites: the `morigard` program in other processes, on the kind of database that the tests run on."""

import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.support.client import RemoteClient
from tests.support.factories import PASSWORD

ROOT = Path(__file__).resolve().parents[2]
# CI points this at a wheel installed elsewhere, to run the same journeys on it.
PROGRAM = os.environ.get("MORIGARD_TEST_PROGRAM") or str(Path(sys.executable).with_name("morigard"))
SETTINGS_FOLDER = Path(__file__).with_name("site_settings")


def wait_for(condition, seconds=60):
    """Return the condition's first true value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value


class Process:
    """A command that goes on running, with its output in a file."""

    def __init__(self, site, *arguments):
        self.log = site.folder / f"{arguments[0]}-{len(site.processes)}.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [PROGRAM, *arguments], cwd=site.folder, env=site.env, stdout=log, stderr=log, start_new_session=True
            )
        site.processes.append(self)

    @property
    def output(self):
        return self.log.read_text()

    def wait_for_output(self, pattern):
        def found():
            assert self.process.poll() is None, self.output
            return re.search(pattern, self.output)

        return wait_for(found)

    def stop(self):
        self.process.terminate()
        return self.process.wait(timeout=60)

    def kill(self):
        """The process and its children, with no warning."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, 9)
        self.process.wait()


class Server(Process):
    def __init__(self, site, *arguments):
        super().__init__(site, "serve", "--port", "0", *arguments)
        self.url = self.wait_for_output(r"Morigard is at (\S+)")[1]
        self.port = urlsplit(self.url).port
        RemoteClient(self.url).get("/cards")  # the port is open already, and this waits for the application

    def client(self, token=None):
        return RemoteClient(self.url, token)

    def register(self, username):
        return self.client(
            self.client().post("/auth/register", {"username": username, "password": PASSWORD}).ok["token"]
        )


class Site:
    """Starts from nothing, exactly as shipped, unless it is given a `template`.

    That is a site which is migrated and not running. A copy takes its database, and the settings in cheap_site.py.
    """

    def __init__(self, folder, template=None):
        self.folder, self._template = folder, template
        self.processes = []
        ours = ("MORIGARD_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTHONPATH")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env["MORIGARD_RATE_LIMITS"] = "off"
        if template:
            self.env |= {"PYTHONPATH": str(SETTINGS_FOLDER), "DJANGO_SETTINGS_MODULE": "cheap_site"}
        self._postgres = os.environ.get("DATABASE_URL")
        self._database = f"morigard_site_{secrets.token_hex(6)}"

    def __enter__(self):
        if self._postgres:
            options = f"TEMPLATE {self._template._database}" if self._template else ""
            self._administer(f"CREATE DATABASE {self._database} {options}")
            self.env["DATABASE_URL"] = urlsplit(self._postgres)._replace(path=f"/{self._database}").geturl()
        elif self._template:
            shutil.copytree(self._template.folder, self.folder, dirs_exist_ok=True)
        return self

    def __exit__(self, *exception):
        for process in self.processes:
            process.kill()
        if self._postgres:
            self._administer(f"DROP DATABASE {self._database} WITH (FORCE)")
        for process in self.processes:
            assert "Traceback" not in process.output, process.output

    def remake_database(self, options):
        self._administer(f"DROP DATABASE {self._database}")
        self._administer(f"CREATE DATABASE {self._database} {options}")

    def _administer(self, sql):
        with psycopg.connect(self._postgres, autocommit=True) as postgres:
            postgres.execute(sql)

    def run(self, *arguments, **env):
        return subprocess.run(
            [PROGRAM, *map(str, arguments)],
            cwd=self.folder,
            env=self.env | env,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def succeed(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def serve(self, *arguments):
        return Server(self, *arguments)

    def work(self):
        worker = Process(self, "worker")
        worker.wait_for_output("serving the queues")
        return worker
