"""Runs the other side of a comparison, in Node."""

import subprocess
from pathlib import Path


def peer_figure(script: str, *arguments: object) -> float:
    path = Path(__file__).with_name("peers") / script
    return float(subprocess.check_output(["node", path, *map(str, arguments)]))
