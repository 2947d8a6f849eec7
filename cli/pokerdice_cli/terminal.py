"""The terminal. Nothing printed here is read as markup, so users' text stays text."""

import io
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from pokerdice.values import is_plain

T = TypeVar("T")

if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="replace")

console = Console(markup=False, emoji=False, highlight=False)
_errors = Console(markup=False, emoji=False, highlight=False, stderr=True)


def plain(text: str) -> str:
    """Spells out whatever could move the cursor or reorder a line."""
    return "".join(c if is_plain(c) else c.encode("unicode_escape").decode() for c in text)


def say(line: str = "", style: str = "") -> None:
    console.print(plain(line), style=style, soft_wrap=True)


def complain(message: str) -> None:
    for line in message.split("\n"):
        _errors.print(plain(line), style="red", soft_wrap=True)


def tracked(items: Iterable[T], label: str) -> Iterator[T]:
    """The same items, with a progress bar."""
    columns = TextColumn(f"{label:<20}"), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=_errors) as progress:
        yield from progress.track(items)
