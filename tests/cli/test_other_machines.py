"""The command on machines unlike the developer's."""

import os
import shutil
import subprocess
import sys
import tomllib

import numpy as np
import pytest
from packaging.requirements import Requirement
from support import REPOSITORY, STARTER, run

BEST_TREE = "tree", STARTER, "--method", "best", "--bootstrap", 20, "--out"


def run_apart(*arguments, folder=REPOSITORY, before="", **environment):
    """In a process of its own, with the package that is in `folder`."""
    code = f"from asjp_portal.cli import main\n{before}\nmain()"
    return subprocess.run(
        [sys.executable, "-c", code, *map(str, arguments)],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder / "builder")} | environment,
        capture_output=True,
        encoding="utf-8",
    )


def test_it_runs_where_neither_the_install_nor_the_home_can_be_written(tmp_path):
    """A file in place of each cache folder stops even root, which permissions do not."""
    install, home = tmp_path / "install", tmp_path / "home"
    for name in "builder", "data":
        shutil.copytree(REPOSITORY / name, install / name, ignore=shutil.ignore_patterns("__pycache__"))
    for package in list(install.rglob("__init__.py")):
        package.with_name("__pycache__").touch()
    home.touch()
    unwritable = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR", "ASJP_PORTAL_CACHE"], str(home))
    result = run_apart("distances", STARTER, "--out", tmp_path / "there.csv", folder=install, **unwritable)
    assert result.returncode == 0, result.stderr
    run("distances", STARTER, "--out", tmp_path / "here.csv")
    assert (tmp_path / "there.csv").read_bytes() == (tmp_path / "here.csv").read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces these limits")
@pytest.mark.parametrize(("limit", "taken"), [("RLIMIT_AS", "vms"), ("RLIMIT_DATA", "data")])
def test_the_memory_check_knows_of_ulimit(tmp_path, limit, taken):
    (tmp_path / "a.txt").write_text("".join(f"A{n}{{F.G|@}}\n 1\n1 I\tna //\n" for n in range(20_000)))
    ulimit = (
        "import numba, pandas, psutil, resource\n"
        f"resource.setrlimit(resource.{limit}, [psutil.Process().memory_info().{taken} + 10**9] * 2)"
    )
    arguments = "distances", tmp_path / "a.txt", "--min-items", 1, "--out", tmp_path / "d.npy"
    result = run_apart(*arguments, before=ulimit)
    assert result.returncode == 1
    assert "20,000 lists need 1.6 GB of memory" in result.stderr
    assert "Traceback" not in result.stderr


def test_the_best_tree_is_the_same_without_this_processor_s_vector_instructions(tmp_path):
    found = np.show_config("dicts")["SIMD Extensions"].get("found", [])
    result = run_apart(*BEST_TREE, tmp_path / "plain.nwk", NPY_DISABLE_CPU_FEATURES=" ".join(found))
    assert result.returncode == 0, result.stderr
    run(*BEST_TREE, tmp_path / "here.nwk")
    assert (tmp_path / "plain.nwk").read_bytes() == (tmp_path / "here.nwk").read_bytes()


def test_the_best_tree_does_not_depend_on_numpy_s_last_digits(tmp_path, monkeypatch):
    """They differ with AVX-512, which this machine may lack. A larger error is sure to show."""

    def skewed(function):
        return lambda values: function(values) * 1.0001

    run(*BEST_TREE, tmp_path / "here.nwk")
    for name in "log", "log1p", "exp", "sin", "cos", "arcsin":
        monkeypatch.setattr(np, name, skewed(getattr(np, name)))
    run(*BEST_TREE, tmp_path / "there.nwk")
    assert (tmp_path / "there.nwk").read_bytes() == (tmp_path / "here.nwk").read_bytes()


@pytest.mark.parametrize(
    ("system", "machine", "capped"),
    [("darwin", "x86_64", True), ("darwin", "arm64", False), ("linux", "x86_64", False)],
)
def test_only_intel_macs_are_held_to_the_last_numba_with_wheels_for_them(system, machine, capped):
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))["project"]
    platform = {"sys_platform": system, "platform_machine": machine}
    versions = [
        each.specifier
        for each in map(Requirement, project["dependencies"])
        if each.name == "numba" and (not each.marker or each.marker.evaluate(platform))
    ]
    assert all("0.62.1" in each for each in versions)
    assert any("0.63.0" not in each for each in versions) == capped
