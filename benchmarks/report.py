"""Prints figures beside their targets, saves them, and exits with 1 if one has got worse."""

import json
import sys
from collections.abc import Mapping
from typing import NoReturn

from rich.table import Table

from pokerdice_cli.local.deploy import project_root
from pokerdice_cli.terminal import console


def report(
    name: str,
    figures: Mapping[str, float],
    targets: Mapping[str, float],
    limits: Mapping[str, float] | None = None,
) -> NoReturn:
    """A target that is not safely reached has one of the `limits`, a tenth above its figure."""
    at_most = {**targets, **(limits or {})}
    missed = [key for key, most in at_most.items() if not figures[key] <= most]
    table = Table("key", "measured", "target", "limit", "", box=None)
    for key in dict.fromkeys((*targets, *figures)):
        value, verdict = figures[key], []
        if key in targets:
            word = "MISSED" if key in missed else "met" if value <= targets[key] else "short"
            verdict = [f"≤ {targets[key]}", f"≤ {at_most[key]}", word]
        table.add_row(key, f"{value:,.0f}" if value >= 1000 else f"{value:.3g}", *verdict)
    console.print(table)
    path = project_root() / f"build/{name}.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(figures, indent=2) + "\n")
    sys.exit(1 if missed else 0)
