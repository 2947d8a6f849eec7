"""Commands that read a match's log."""

from pathlib import Path
from typing import Annotated

import typer

from pokerdice.log.ids import kind_of
from pokerdice.match import review as reviewer
from pokerdice.match import verify as verifier
from pokerdice.match.events import MatchEvent, PlayerJoined
from pokerdice.match.logfile import MAX_BYTES, UnreadableLog, read_log
from pokerdice.refusal import Refusal
from pokerdice_cli.commands.options import OptionalApi
from pokerdice_cli.draw.review import show_review
from pokerdice_cli.draw.story import tell, verdict
from pokerdice_cli.failure import Failure
from pokerdice_cli.sign_in import remembered_player
from pokerdice_cli.terminal import say

TRUE, FALSE, UNREADABLE, UNFINISHED = range(4)


def replay(
    source: Annotated[str, typer.Argument(metavar="FILE-or-ID", help="A log, or a match's id.")],
    at: Annotated[
        int | None, typer.Option(min=1, metavar="SEQ", help="Stop at this event.")
    ] = None,
    review: Annotated[bool, typer.Option(help="Set each choice beside the best one.")] = False,
    api: OptionalApi = None,
) -> None:
    """Show a match, roll by roll."""
    names: dict[str, str] = {}
    if kind_of(source) == "match" and not Path(source).exists():
        if api is None:
            raise Failure("To replay a match by its id, give the service's address with --api.", 2)
        player = remembered_player(api)
        events = _parse(source, player.replay(source))
        names = player.names(e.player_id for e in events if isinstance(e, PlayerJoined))
    else:
        events = _read(source)
    if at and at > len(events):
        raise Failure(f"--at {at} is past the end: the last event is {len(events)}.", 2)
    try:
        match = verifier.verify(events)
    except verifier.FalseEvent as fault:
        tell(events[: fault.seq - 1][:at], names)
        raise Failure(f"{source}: {fault}", FALSE) from None
    tell(events[:at], names)
    say()
    say(f"The log is {verdict(match)}.", "green")
    if review:
        try:
            show_review(reviewer.review(events), names)
        except Refusal as refusal:
            raise Failure(refusal.detail, UNREADABLE if match.is_over else UNFINISHED) from None


def verify(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Logs of matches.")],
) -> None:
    """Run the rules and the dice over logs again, offline.

    Exits with 1 if any is false, else 2 if any is unreadable, else 3 if any is unfinished.
    """
    results = {_verify(file) for file in files}
    raise typer.Exit(min(results - {TRUE}, default=TRUE))


def _verify(file: str) -> int:
    try:
        match = verifier.verify(_read(file))
    except Failure as failure:
        say(str(failure), "red")
        return UNREADABLE
    except verifier.FalseEvent as fault:
        say(f"{file}: {fault}", "red")
        return FALSE
    say(f"{file}: {verdict(match)}", "green" if match.is_over else "yellow")
    return TRUE if match.is_over else UNFINISHED


def _read(file: str) -> list[MatchEvent]:
    try:
        with Path(file).open("rb") as opened:
            return _parse(file, opened.read(MAX_BYTES + 1))
    except OSError as error:
        raise Failure(f"{file}: cannot be read: {error.strerror}", UNREADABLE) from None


def _parse(source: str, data: bytes) -> list[MatchEvent]:
    try:
        return read_log(data)
    except UnreadableLog as error:
        raise Failure(f"{source}: cannot be read: {error}", UNREADABLE) from None
