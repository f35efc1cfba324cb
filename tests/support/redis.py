import shutil
import signal
import subprocess

import pytest

from tests.support.ports import free_port, is_listening
from tests.support.sites import wait_for


class RedisServer:
    """A Redis of the test's own, which keeps nothing on disk."""

    def __init__(self, folder, tls=None):
        """`tls` is the paths of a certificate and its key."""
        self._program = shutil.which("redis-server") or pytest.skip("needs redis-server on PATH")
        self._folder, self._tls = folder, tls
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--dir", self._folder]
        if self._tls:
            certificate, key = self._tls
            options += ["--port", "0", "--tls-port", str(self.port), "--tls-key-file", key]
            options += ["--tls-cert-file", certificate, "--tls-ca-cert-file", certificate]
        self._process = subprocess.Popen([self._program, *options], stdout=subprocess.DEVNULL)
        wait_for(lambda: is_listening(self.port))

    def kill(self):
        self._process.kill()
        self._process.wait()

    def freeze(self):
        self._process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._process.send_signal(signal.SIGCONT)
