"""The build backend: maturin's, with the `ruleout` command added to the wheel.

maturin builds either a module or a program. A Python entry point would start slowly and take Python's signal handlers,
so both are built, and the program is moved into the module's wheel.
"""

import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import maturin
from maturin import (
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

AS_COMMAND = ["--bindings", "bin", "--manifest-path", "Cargo.toml"]


def build_wheel(
    wheel_directory: str, config_settings: Mapping[str, object] | None = None, metadata_directory: str | None = None
) -> str:
    command_settings = {"maturin.build-args": [*AS_COMMAND, *maturin.get_maturin_pep517_args(config_settings)]}
    with TemporaryDirectory() as scratch:
        command_wheel = Path(scratch, maturin.build_wheel(scratch, command_settings))
        module_wheel = Path(scratch, maturin.build_wheel(scratch, config_settings, metadata_directory))
        contents = unpacked(module_wheel)
        [scripts] = unpacked(command_wheel).glob("*.data")
        shutil.move(scripts, contents)
        run_wheel("pack", contents, "--dest-dir", contents.parent)
        [whole] = contents.parent.glob("*.whl")
        shutil.copy(whole, wheel_directory)
        return whole.name


def unpacked(wheel: Path) -> Path:
    folder = wheel.with_suffix("")
    run_wheel("unpack", wheel, "--dest", folder)
    [contents] = folder.iterdir()
    return contents


def run_wheel(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "wheel", *arguments], check=True)
