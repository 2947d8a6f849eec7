"""Prints figures beside their targets, and saves them."""

import json
from collections.abc import Mapping

from rich.table import Table

from pokerdice_cli.local.deploy import project_root
from pokerdice_cli.terminal import console


def report(name: str, figures: Mapping[str, float | None], at_most: Mapping[str, float]) -> None:
    table = Table("key", "measured", "target", "", box=None)
    for key in (*at_most, *(key for key in figures if key not in at_most)):
        value, target = figures[key], at_most.get(key)
        if value is None:
            table.add_row(key, "not measured", f"≤ {target}")
            continue
        shown = f"{value:,.0f}" if value >= 1000 else f"{value:.3g}"
        verdict = () if target is None else (f"≤ {target}", "met" if value <= target else "MISSED")
        table.add_row(key, shown, *verdict)
    console.print(table)
    path = project_root() / f"build/{name}.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(figures, indent=2) + "\n")
