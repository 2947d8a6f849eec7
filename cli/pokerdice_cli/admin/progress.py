"""Progress bars, on standard error."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from pokerdice_cli.terminal import errors

T = TypeVar("T")


def tracked(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    columns = TextColumn(f"{label:<20}"), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=errors) as progress:
        yield from progress.track(items, total)
