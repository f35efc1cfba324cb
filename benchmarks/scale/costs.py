"""What a command or a request costs, as the kernel counts it. Linux only."""

import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..servers import MORIGARD, ROOT, Process


class FailureError(Exception):
    pass


class Cost(NamedTuple):
    seconds: float  # of CPU, PostgreSQL's included
    megabytes: float  # the peak of Morigard's largest process

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def cpu_of(*programs: Process | None) -> float:
    """Seconds used so far, with those of children that have ended."""
    ticks = 0
    for pid in (pid for program in programs if program for pid in program.family()):
        with suppress(OSError):
            ticks += sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def peak_of(server: Process) -> float:
    statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in server.family())
    return max(map(int, re.findall(r"VmHWM:\s*(\d+)", statuses))) / 1024


def cost_of_command(site: Mapping[str, str], postgres: Process | None, *arguments: object) -> Cost:
    before, words = cpu_of(postgres), list(map(str, arguments))
    with tempfile.TemporaryFile("w+") as log:
        command = subprocess.Popen([*MORIGARD, *words], env=site, cwd=ROOT, stdout=log, stderr=log)
        _pid, status, usage = os.wait4(command.pid, 0)
        command.returncode = os.waitstatus_to_exitcode(status)
        if command.returncode:
            log.seek(0)
            raise FailureError(f"{' '.join(words)} failed:\n{log.read()[-2000:]}")
    return Cost(usage.ru_utime + usage.ru_stime + cpu_of(postgres) - before, usage.ru_maxrss / 1024)


def cost_of_request(server: Process, postgres: Process | None, send: Callable[[], object]) -> Cost:
    for pid in server.family():
        Path(f"/proc/{pid}/clear_refs").write_text("5")  # resets the peak
    before = cpu_of(server, postgres)
    send()
    return Cost(cpu_of(server, postgres) - before, peak_of(server))
