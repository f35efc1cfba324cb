import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.support.ports import free_port, is_listening
from tests.support.sites import wait_for

# Two connections are the least that a site needs. Taking them in turn shows up whatever relies on a session.
CONFIGURATION = """
[databases]
* = host={server.host} port={server.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = {folder}/users
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
"""


@contextmanager
def pgbouncer(database_url):
    """Yields the URL of the same database through a pgbouncer in transaction mode."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip("needs pgbouncer")
    port = free_port()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with psycopg.connect(database_url) as direct:
            user = direct.info.user
            (folder / "users").write_text(f'"{user}" "{direct.info.password}"\n')
            (folder / "ini").write_text(CONFIGURATION.format(server=direct.info, port=port, folder=folder))
        run_as = None
        if os.getuid() == 0:  # pgbouncer refuses to run as root
            run_as = "nobody"
            for path in (folder, *folder.iterdir()):
                shutil.chown(path, run_as)
        with subprocess.Popen([program, "--quiet", folder / "ini"], user=run_as) as process:
            try:
                wait_for(lambda: is_listening(port))
                yield f"postgres://{user}@127.0.0.1:{port}{urlsplit(database_url).path}"
            finally:
                process.kill()
