"""Builds this system's wheel and archive, with their checksums.

    pip install -r tools/release-requirements.txt
    python tools/release.py FOLDER
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
DOCUMENTS = ["README.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT", "NOTICE"]
COMPLETIONS = {
    "bash": "ruleout.bash",
    "elvish": "ruleout.elv",
    "fish": "ruleout.fish",
    "powershell": "_ruleout.ps1",
    "zsh": "_ruleout",
}
IS_WINDOWS = sys.platform == "win32"


def build_wheel(target: str, folder: Path) -> Path:
    environment = dict(os.environ, MATURIN_PEP517_ARGS=f"--target {target} --compatibility pypi")
    if "linux" in target:
        # Zig links against glibc 2.17, whichever this system has. maturin then checks that nothing newer is used.
        environment["MATURIN_PEP517_ARGS"] += " --zig --compatibility manylinux2014"
    if IS_WINDOWS:
        # So that it runs without the Visual C++ runtime.
        environment["RUSTFLAGS"] = "-C target-feature=+crt-static"
    pip = [sys.executable, "-m", "pip", "wheel", "--verbose", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--wheel-dir", folder, ROOT], check=True, env=environment)
    [wheel] = folder.glob("*.whl")
    return wheel


def build_archive(wheel: Path, target: str, folder: Path) -> Path:
    """The wheel's own command, laid out as `package.metadata.binstall` in Cargo.toml says."""
    name = f"ruleout-{target}"
    with TemporaryDirectory() as scratch, zipfile.ZipFile(wheel) as members:
        contents = Path(scratch, name)
        (contents / "completions").mkdir(parents=True)
        [script] = [member for member in members.namelist() if ".data/scripts/" in member]
        command = contents / Path(script).name
        command.write_bytes(members.read(script))
        command.chmod(0o755)
        (contents / "ruleout.1").write_bytes(subprocess.check_output([command, "man"]))
        for shell, file in COMPLETIONS.items():
            (contents / "completions" / file).write_bytes(subprocess.check_output([command, "completions", shell]))
        for document in DOCUMENTS:
            shutil.copy(ROOT / document, contents)
        for part in ["docs", "examples"]:
            shutil.copytree(ROOT / part, contents / part)
        return Path(shutil.make_archive(str(folder / name), "zip" if IS_WINDOWS else "gztar", scratch, name))


def write_checksum(file: Path) -> None:
    """As `sha256sum --check` reads it."""
    line = f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n"
    file.with_name(f"{file.name}.sha256").write_bytes(line.encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="a new folder")
    folder = parser.parse_args().folder.absolute()
    if folder.exists():
        parser.error(f"{folder} exists")
    target = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
    wheel = build_wheel(target, folder)
    for file in [wheel, build_archive(wheel, target, folder)]:
        write_checksum(file)


if __name__ == "__main__":
    main()
