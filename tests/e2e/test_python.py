"""Installs the Python package as users do, in new environments outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT
from newcomer import try_wheel


@pytest.fixture(autouse=True)
def quick_builds(monkeypatch):
    """Both builds share their dependencies, and check for overflow instead of optimising."""
    monkeypatch.setenv("CARGO_TARGET_DIR", str(ROOT / "target/python"))
    monkeypatch.setenv("MATURIN_PEP517_ARGS", "--profile dev")
    monkeypatch.setenv("CARGO_PROFILE_DEV_OPT_LEVEL", "0")
    monkeypatch.setenv("CARGO_PROFILE_DEV_DEBUG", "false")


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def new_environment(python):
    run(python, "-m", "venv", "environment")
    return Path("environment/bin/python").absolute()


def test_a_wheel_from_the_source_distribution_passes_the_packages_tests():
    run("maturin", "sdist", "--out", Path("dist").absolute(), cwd=ROOT)
    python = new_environment(sys.executable)
    run(python, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist", *Path("dist").glob("*.tar.gz"))
    [wheel] = Path("dist").glob("*-cp310-abi3-*.whl")
    try_wheel(wheel.absolute(), Path("newcomer").absolute())
    pins = ROOT / "tests/e2e/requirements.txt"
    peers = ["pytest", "mypy", "pandas", "scikit-image", "distributed", "zarr"]
    run(python, "-m", "pip", "install", "--quiet", "-c", pins, f"{wheel}[dask]", *peers)
    run(python, "-m", "pytest", "-q", "-p", "no:cacheprovider", ROOT / "crates/python/tests")


def test_it_installs_from_a_git_url_on_the_oldest_python():
    # A repository of the files as they are, since they may not be committed yet.
    listed = subprocess.check_output(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), os.fsdecode(listed).split("\0")):
        Path("repository", name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, Path("repository", name))
    git = ["git", "-C", "repository", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message=test"]):
        run(*git, *step)
    python = new_environment(ROOT / "target/tools/python3.10/bin/python")
    run(python, "-m", "pip", "install", "--quiet", f"git+{Path('repository').absolute().as_uri()}")
    job = "import ruleout; print(ruleout.glyphs.scan([[True, False, True]]).shape_count, ruleout.ships.hint().exact)"
    assert subprocess.check_output([python, "-c", job], text=True) == "2 True\n"
    assert subprocess.check_output([python.with_name("ruleout"), "--version"]).startswith(b"ruleout ")
