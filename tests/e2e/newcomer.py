"""Installs each wheel and archive in a folder where no Rust is on the path, and runs the README's examples.

    python tests/e2e/newcomer.py FOLDER
"""

import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")
LARGEST_WHEEL = 25_000_000


def run(programs, program, *arguments):
    """With only the folder `programs` on the path."""
    command = shutil.which(program, path=programs)
    assert command, f"{program} is not in {programs}"
    environment = dict(os.environ, PATH=str(programs))
    done = subprocess.run([command, *arguments], env=environment, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8")
    assert done.returncode == 0, done
    return done.stdout


def try_command(programs):
    examples = re.findall(r"^\$ (.*?)\n(.*?)(?=^\$ |^```)", README, re.S | re.M)
    assert examples
    for line, shown in examples:
        assert run(programs, *shlex.split(line)).rstrip() == shown.rstrip(), line


def try_wheel(wheel, scratch):
    venv.create(scratch / "environment", with_pip=True)
    programs = scratch / "environment" / ("Scripts" if os.name == "nt" else "bin")
    run(programs, "python", "-m", "pip", "install", "--quiet", "--only-binary", ":all:", wheel)
    try_command(programs)
    assert not Path(shutil.which("ruleout", path=programs)).read_bytes().startswith(b"#!")
    [session] = re.findall(r"```pycon\n(.*?)```", README, re.S)
    (scratch / "session.txt").write_text(session, encoding="utf-8")
    run(programs, "python", "-m", "doctest", scratch / "session.txt")


def try_archive(archive, scratch):
    shutil.unpack_archive(archive, scratch / "unpacked")
    [programs] = (scratch / "unpacked").iterdir()
    try_command(programs)
    assert ".TH ruleout" in (programs / "ruleout.1").read_text(encoding="utf-8")
    assert "#compdef ruleout" in (programs / "completions/_ruleout").read_text(encoding="utf-8")


def try_release(folder):
    [wheel] = folder.glob("*-cp310-abi3-*.whl")
    [archive] = [*folder.glob("*.tar.gz"), *folder.glob("*.zip")]
    assert wheel.stat().st_size < LARGEST_WHEEL
    for file, try_it in [(wheel, try_wheel), (archive, try_archive)]:
        assert Path(f"{file}.sha256").read_text().split() == [hashlib.sha256(file.read_bytes()).hexdigest(), file.name]
        with TemporaryDirectory() as scratch:
            try_it(file, Path(scratch))
        print(f"{file.name} works")


if __name__ == "__main__":
    try_release(Path(sys.argv[1]).absolute())
