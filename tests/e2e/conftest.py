import io
import resource
import subprocess
import time
from pathlib import Path
from random import Random

import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"


def ruleout(*arguments, **options):
    return subprocess.run(["ruleout", *map(str, arguments)], capture_output=True, text=True, timeout=300, **options)


def compiled(source):
    subprocess.run(["g++", "-O2", "-std=c++17", source, "-o", source.stem], check=True)
    return f"./{source.stem}"


def is_running(pid):
    """A killed process may linger as a zombie until its new parent reaps it."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def capped(most_bytes):
    """A `preexec_fn` that limits the address space."""
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))


def checkerboard(side):
    """A PNG in which, joined through sides only, every second pixel is a shape. `side` is a multiple of 8."""
    two_rows = b"\xaa" * (side // 8) + b"\x55" * (side // 8)
    file = io.BytesIO()
    Image.frombytes("1", (side, side), two_rows * (side // 2)).save(file, "PNG")
    return file.getvalue()


def hard_list():
    """Words whose best strategy no budget proves."""
    random = Random(1)
    return "\n".join("".join(random.choices("abcdefghijklmnopqrstuvwxyz", k=5)) for _ in range(9000))


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
