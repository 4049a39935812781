"""Every benchmark still runs, at a toy size."""

import subprocess
import sys

import pytest

from tests.harness.site import ROOT

BENCHMARKS = sorted(
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__main__")
    for path in (ROOT / "tests/benchmarks").rglob("*.py")
    if '\nif __name__ == "__main__":' in path.read_text() and "node_modules" not in path.parts
)


@pytest.mark.slow
@pytest.mark.parametrize("module", BENCHMARKS)
def test_a_benchmark_runs(module):
    command = [sys.executable, "-m", module, "--toy"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.strip()
