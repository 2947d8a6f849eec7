"""Builds a layer with its bytecode, and no Docker: build_layer.py TARGET PINS [PACKAGE...]

SAM does not tell a Makefile which architecture it builds for. Compiled modules have theirs in
their file names, so the layer holds both, and no build can be deployed to the wrong one.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

PYTHON = "3.13"
MACHINES = ("aarch64", "x86_64")
HERE = Path(__file__).parent


def find_python() -> str | None:
    """An interpreter of Lambda's version, since bytecode from any other would be ignored."""
    check = f"import sys; sys.exit(not sys.version.startswith('{PYTHON}.'))"
    for candidate in _candidates():
        if subprocess.run([candidate, "-c", check], capture_output=True).returncode == 0:
            return candidate
    return None


def _candidates() -> Iterator[str]:
    yield sys.executable
    if on_path := shutil.which(f"python{PYTHON}"):
        yield on_path
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    yield from map(str, pyenv.glob(f"versions/{PYTHON}.*/bin/python"))
    if uv := shutil.which("uv"):
        ask = [uv, "run", "--no-project", "--python", PYTHON, "python", "-c"]
        found = subprocess.run(
            [*ask, "import sys; print(sys._base_executable)"], capture_output=True
        )
        if found.returncode == 0:
            yield found.stdout.decode().strip()


def build(python: str, target: Path, pins: str, *packages: str) -> None:
    unused = shutil.ignore_patterns("__pycache__", "bin", "tests")
    for machine in MACHINES:
        with tempfile.TemporaryDirectory() as folder:
            _install(python, machine, HERE / pins, folder)
            shutil.copytree(folder, target, dirs_exist_ok=True, ignore=unused)
    for package in packages:
        shutil.copytree(HERE / package, target / package, ignore=unused)
    # Lambda cannot cache bytecode, and a zip loses the times that the usual kind is checked by.
    options = ["-q", "-j0", "--invalidation-mode", "unchecked-hash", "-d", "/opt/python"]
    subprocess.run([python, "-m", "compileall", *options, str(target)], check=True)


def _install(python: str, machine: str, pins: Path, folder: str) -> None:
    platforms = [f"--platform={tag}_{machine}" for tag in ("manylinux2014", "manylinux_2_28")]
    options = ["--quiet", "--no-deps", "--no-compile", "--only-binary=:all:", f"--target={folder}"]
    subprocess.run([python, "-m", "pip", "install", *platforms, *options, "-r", pins], check=True)


if __name__ == "__main__":
    interpreter = find_python()
    if interpreter is None:
        sys.exit(
            f"The layer's bytecode needs Python {PYTHON}. Install it, or uv, which fetches it."
        )
    build(interpreter, Path(sys.argv[1]), *sys.argv[2:])
