"""The terminal. Nothing printed here is read as markup, so users' text stays text."""

import csv
import io
import json
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from pokerdice_cli.draw.words import plain

T = TypeVar("T")

if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="replace")

console = Console(markup=False, emoji=False, highlight=False)
errors = Console(markup=False, emoji=False, highlight=False, stderr=True)


def say(line: str = "", style: str = "") -> None:
    console.print(plain(line), style=style, soft_wrap=True)


def complain(message: str) -> None:
    for line in message.split("\n"):
        errors.print(plain(line), style="red", soft_wrap=True)


def remark(line: str, style: str = "dim") -> None:
    """Kept out of the standard output, which a program may be reading."""
    errors.print(plain(line), style=style, soft_wrap=True)


def tracked(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """Draws a progress bar on standard error."""
    columns = TextColumn(f"{label:<20}"), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=errors) as progress:
        yield from progress.track(items, total)


def print_json(value: object) -> None:
    """In ASCII, so that no name can reach the terminal as a control code."""
    print(json.dumps(value, indent=2, default=str))


def print_csv(table: bytes) -> None:
    """In UTF-8 whatever the terminal's encoding, and with each cell as plain text."""
    csv.field_size_limit(max(csv.field_size_limit(), len(table)))
    rows, shown = csv.reader(io.StringIO(table.decode(errors="replace"), newline="")), io.StringIO()
    csv.writer(shown).writerows(map(plain, row) for row in rows)
    sys.stdout.buffer.write(shown.getvalue().encode())


def report(as_json: bool, value: object, *lines: str) -> None:
    """A command's result, for a program or for a person."""
    if as_json:
        return print_json(value)
    for line in lines:
        say(line)
    return None
