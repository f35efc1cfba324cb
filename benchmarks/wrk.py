"""The timed load of `make bench`. wrk takes little of the cores that it shares with the servers."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from .load import Answer, Timing
from .servers import find_program

SCRIPT = Path(__file__).with_suffix(".lua")


def send_all(port: int, requests: Sequence[bytes], connections: int) -> tuple[Timing, list[Answer]]:
    """Like `load.send_all`, but the answers are in the order of their arrival."""
    with TemporaryDirectory() as folder:
        files = {"REQUESTS": Path(folder, "requests"), "ANSWERS": Path(folder, "answers")}
        files["REQUESTS"].write_bytes(b"\0".join(requests))
        options = ["-t1", f"-c{connections}", "-d120s", "--timeout", "30s", "-s", str(SCRIPT)]
        command = [find_program("wrk"), *options, f"http://127.0.0.1:{port}"]
        env = {**os.environ, **{name: str(path) for name, path in files.items()}}
        printed = subprocess.run(command, env=env, check=True, capture_output=True, text=True).stdout
        if not files["ANSWERS"].exists():
            raise AssertionError(f"Some requests got a 404 or no answer:\n{printed}")
        seconds, *answers = files["ANSWERS"].read_bytes().split(b"\0")
    percentiles = [int(microseconds) / 1e6 for microseconds in re.findall(r"^latency (\d+)", printed, re.MULTILINE)]
    latencies = [percentiles[number * len(percentiles) // len(answers)] for number in range(len(answers))]
    return Timing(float(seconds), latencies), [Answer(int(answer[:3]), answer[4:]) for answer in answers]
