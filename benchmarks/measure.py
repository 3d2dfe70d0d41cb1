"""Timing whole processes beside the baseline."""

import os
import re
import shutil
import subprocess
import sys
from functools import cached_property
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("ASJP_PORTAL_TEST_DATA", REPOSITORY.parent / "shared")).resolve()
V20 = SHARED / "data" / "asjp-v20.zip"
WALS = SHARED / "data" / "wals-v2020.zip"
# A process inherits its parent's peak memory, so a small one stands between.
_STOPWATCH = """import resource, subprocess, sys, time
started = time.perf_counter()
status = subprocess.run(sys.argv[1:]).returncode
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status)"""


def timed(*arguments, cwd=None, expected_error=None, **environment):
    """Seconds and peak MB of one Python process."""
    command = [sys.executable, *map(str, arguments)]
    result = subprocess.run(
        [sys.executable, "-c", _STOPWATCH, *command],
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    if result.returncode and not (expected_error and expected_error in result.stderr):
        sys.exit(f"{' '.join(command)} failed:\n{result.stderr}")
    seconds, peak = map(float, result.stdout.split()[-2:])
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def peak_so_far(pid):
    """The peak MB of a running process. Only Linux tells."""
    status = Path(f"/proc/{pid}/status")
    return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) * 1024 / 1e6 if status.exists() else 0


class Bench:
    """A scratch folder, and what several suites need."""

    def __init__(self, folder):
        self.folder = folder
        os.environ["ASJP_PORTAL_CACHE"] = str(folder / "cache")
        # An installed package has its bytecode.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

    @cached_property
    def baseline(self):
        seconds, peak = timed(SHARED / "tools" / "baseline_ldnd.py", V20, self.folder / "baseline.npz")
        print("| Task | Seconds | Share of the baseline | Peak MB |\n|---|---:|---:|---:|")
        print(f"| Baseline, v20 | {seconds:.2f} | 1 | {peak:.0f} |", flush=True)
        return seconds

    @cached_property
    def v20_site(self):
        self.command("`build`, v20 with WALS", "build", V20, "--typology", WALS, "--out", self.folder / "v20")
        return self.folder / "v20"

    def forget_results(self):
        shutil.rmtree(self.folder / "cache", ignore_errors=True)

    def command(self, label, *arguments, module="asjp_portal", repeat=1, cached=False, **options):
        """Reports the median of `repeat` runs, each from an empty cache of results unless `cached`."""
        runs = []
        for _ in range(repeat):
            if not cached:
                self.forget_results()
            runs.append(timed("-m", module, *arguments, **options))
        runs.sort()
        self.report(label, *runs[repeat // 2])
        return runs

    def report(self, label, seconds, peak=None):
        share = seconds / self.baseline
        print(f"| {label} | {seconds:.3g} | {share:.2g} | {f'{peak:.0f}' if peak else ''} |", flush=True)

    def remark(self, text):
        _ = self.baseline  # its row opens the table
        print(f"| ({text}) | | | |", flush=True)
