"""`pokerdice verify`, and the slim install's `pokerdice-verify`, which has no Typer or Rich."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from pathlib import Path

from pokerdice_cli.draw.words import plain

SUMMARY = "Run the rules and the dice over logs again, offline."
_EXITS = "Exits with 1 if any is false, else 2 if any is unreadable, else 3 if any is unfinished."


def run(name: str, arguments: Sequence[str], show: Callable[[str, str], None]) -> int:
    """Gives the exit code. `show` takes a line and its style."""
    parser = ArgumentParser(name, description=SUMMARY, epilog=_EXITS, allow_abbrev=False)
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", help="Matches' logs, or tournaments' exports.")
    add("--keys", metavar="FILE", type=Path, help="Trust only these: a saved jwks.json.")
    add("--signature", metavar="FILE", type=Path, help="For a match's log: its saved /signature.")
    given = parser.parse_intermixed_args(arguments)
    if given.signature and not given.keys:
        parser.error("--signature needs --keys.")
    try:
        from pokerdice_cli.proof.verdicts import Unproved, judge
    except ModuleNotFoundError as missing:
        parser.error(f"it needs {missing.name}. Install pokerdice-slim with its [verify] extra.")
    try:
        return judge(given.files, given.keys, given.signature, show)
    except Unproved as fault:
        parser.error(plain(str(fault)))


def main() -> None:
    def show(line: str, style: str) -> None:
        encoding = sys.stdout.encoding
        print(plain(line).encode(encoding, "replace").decode(encoding))

    sys.exit(run("pokerdice-verify", sys.argv[1:], show))
