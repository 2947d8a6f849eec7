"""Prints figures beside their targets, saves them, and exits with 1 if a target is missed."""

import json
import sys
from collections.abc import Mapping
from typing import NoReturn

from rich.table import Table

from pokerdice_cli.local.deploy import project_root
from pokerdice_cli.terminal import console


def report(name: str, figures: Mapping[str, float], at_most: Mapping[str, float]) -> NoReturn:
    missed = [key for key, target in at_most.items() if not figures[key] <= target]
    table = Table("key", "measured", "target", "", box=None)
    for key in dict.fromkeys((*at_most, *figures)):
        value = figures[key]
        verdict = (
            (f"≤ {at_most[key]}", "MISSED" if key in missed else "met") if key in at_most else ()
        )
        table.add_row(key, f"{value:,.0f}" if value >= 1000 else f"{value:.3g}", *verdict)
    console.print(table)
    path = project_root() / f"build/{name}.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(figures, indent=2) + "\n")
    sys.exit(1 if missed else 0)
