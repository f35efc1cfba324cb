"""Release 1.0.0 as a contestant. It is taken from git, and runs on the packages that are installed now."""

import json
import subprocess
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

from .servers import ROOT, Process, Sandbox, free_port

COMMIT = "dcc4c67"


def serve_release(sandbox: Sandbox, site: Mapping[str, str], players: int, cleanup: ExitStack) -> tuple[int, Any]:
    """Start two web processes and a worker. Return their port, and the pair of players that was copied."""
    folder, port = sandbox.folder / COMMIT, free_port()
    folder.mkdir()
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, check=True, capture_output=True).stdout
    subprocess.run(["tar", "-x"], cwd=folder, input=archive, check=True)
    program, options = [sys.executable, "manage.py"], {"cwd": folder, "env": {**site, "PYTHONPATH": str(folder)}}
    code = f"import json; from benchmarks.population import populate; print(json.dumps(populate({players})))"
    original = json.loads(subprocess.check_output([*program, "shell", "--no-imports", "-c", code], **options))
    for command, sign in (["worker"], "serving"), (["serve", "--port", port, "--workers", 2], "Morigard is at"):
        log = folder / f"{command[0]}.log"
        process = Process([*program, *command], log, lambda log=log, sign=sign: sign in log.read_text(), **options)
        cleanup.callback(process.kill)
    return port, original
