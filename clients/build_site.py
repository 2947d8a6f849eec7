"""Builds the web client with only Python: build_site.py [TARGET]

`make`, `sam build` and the wheel's build all come here. Deno runs Vite, and pip installs Deno.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

DENO = "deno==2.9.8"
CLIENTS = Path(__file__).resolve().parent
SITE = CLIENTS.parent / "functions/web/site"
_NOT_SOURCE = shutil.ignore_patterns("node_modules", "dist", "test")


def build(target: Path = SITE) -> None:
    """In a copy, so that Deno's packages never mix with those that npm installs for the tests."""
    with tempfile.TemporaryDirectory() as scratch:
        web = Path(scratch, "web")
        shutil.copytree(CLIENTS / "web", web, ignore=_NOT_SOURCE)
        shutil.copytree(CLIENTS / "sdk/src", web / "sdk")
        deno = _find_deno(Path(scratch))
        environment = os.environ | {"DENO_NO_UPDATE_CHECK": "1", "SDK_SOURCE": "sdk"}
        for arguments in ("install --frozen --quiet", "run -A npm:vite build --logLevel warn"):
            subprocess.run([deno, *arguments.split()], cwd=web, env=environment, check=True)
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(web / "dist", target)


def _find_deno(scratch: Path) -> str:
    """By its package's list of files, since Deno's own search fails in pip's isolated builds."""
    try:
        files = metadata.files("deno") or []
    except metadata.PackageNotFoundError:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--root-user-action=ignore", f"--target={scratch}", DENO], check=True)
        return str(scratch / "bin/deno")
    return next(str(file.locate()) for file in files if file.name in ("deno", "deno.exe"))


if __name__ == "__main__":
    build(*map(Path, sys.argv[1:]))
