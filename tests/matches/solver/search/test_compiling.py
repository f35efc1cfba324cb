import os
import shutil
import subprocess
import sys

import pytest

from matches.solver.search import compiling
from tests.support.sites import ROOT

KERNEL = """
from compiling import compiled

@compiled
def double(number):
    return 2 * number

print(double(21), "cached" if double.stats.cache_hits else "compiled")
"""


def python(*arguments, **options) -> str:
    command = [sys.executable, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout.strip()


@pytest.fixture
def run_kernel(tmp_path):
    shutil.copy(compiling.__file__, tmp_path)
    (tmp_path / "kernel.py").write_text(KERNEL)
    home = str(tmp_path / "home")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    return lambda: python("kernel.py", cwd=tmp_path, env=environment | {"HOME": home, "XDG_CACHE_HOME": home})


def test_a_second_process_does_not_compile_again(run_kernel):
    assert [run_kernel(), run_kernel()] == ["42 compiled", "42 cached"]


def test_with_nowhere_to_write_it_still_runs(run_kernel, tmp_path):
    # Files where the folders should be stop even root, whom permissions would not.
    (tmp_path / "__pycache__").touch()
    (tmp_path / "home").touch()

    assert run_kernel() == "42 compiled"


def test_a_web_process_loads_neither_numba_nor_numpy():
    script = """
import sys
import morigard_site.asgi, morigard_site.urls
print(sorted({"numba", "numpy"} & set(sys.modules)))
"""
    assert python("-c", script, cwd=ROOT) == "[]"
