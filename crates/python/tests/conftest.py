"""These tests need the package installed, and `ruleout` on the PATH. tests/e2e/test_python.py runs them."""

import json
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
EXAMPLES = ROOT / "examples"


def output(*arguments, stdin=""):
    return subprocess.check_output(["ruleout", *map(str, arguments)], input=stdin, text=True, timeout=300)


def documents(*arguments, stdin=""):
    return [json.loads(line) for line in output(*arguments, "--json", stdin=stdin).splitlines()]


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(EXAMPLES)
    monkeypatch.chdir(tmp_path)
