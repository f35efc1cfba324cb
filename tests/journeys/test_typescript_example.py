"""examples/typescript, run as its README says."""

import shutil
import subprocess

import pytest

from tests.support.sites import ROOT

EXAMPLE = ROOT / "examples/typescript"


@pytest.mark.skipif(not (EXAMPLE / "node_modules").exists(), reason="Run .ci/client, which installs its packages.")
def test_the_example_plays_a_match_to_its_end_across_a_restart(site, tmp_path):
    server, folder = site.serve(), tmp_path / "example"
    shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("node_modules", "build", "schema.d.ts"))
    (folder / "node_modules").symlink_to(EXAMPLE / "node_modules")
    for script in (["types", "--", f"{server.url}/api/schema"], ["build"]):
        done = subprocess.run(["npm", "run", *script], cwd=folder, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stdout + done.stderr

    client = subprocess.Popen(["node", "build/play.js", server.url], cwd=folder, stdout=subprocess.PIPE, bufsize=0)
    try:
        before = [client.stdout.readline() for _ in range(2)]  # the match has begun, and has a move
        server.kill()
        site.serve("--port", str(server.port))
        lines = b"".join([*before, client.communicate(timeout=120)[0]]).decode().splitlines()
    finally:
        client.kill()

    assert client.returncode == 0
    assert "The stream is lost. Reconnecting." in lines
    assert sorted(line.partition(" on sector ")[2][0] for line in lines if " on sector " in line) == list("012345678")
    assert lines[-1].startswith(("You win, ", "The bot wins, "))
