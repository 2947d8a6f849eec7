"""Commands that read a match's log, or a tournament's export."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from pokerdice.api.csv_text import csv_text
from pokerdice.eventsourcing.files import parse_events
from pokerdice.eventsourcing.refusal import Refusal
from pokerdice.ids import aggregate_of
from pokerdice.match import review as reviewer
from pokerdice.match import verify as verifier
from pokerdice.match.events import MATCH_CODEC, MatchEvent
from pokerdice.match.logfile import read_log
from pokerdice_cli.commands.options import AsJson, OptionalApi
from pokerdice_cli.decisions import Decision, decisions_in
from pokerdice_cli.draw.audit import findings, tournament_events, tournament_verdict, verdict
from pokerdice_cli.draw.match import show_events, show_review
from pokerdice_cli.proof.audit import audit
from pokerdice_cli.proof.export_file import is_export, opened_text, read_export
from pokerdice_cli.proof.verdicts import FALSE, UNFINISHED, UNREADABLE, bytes_of, checking
from pokerdice_cli.sign_in import reader, signed_in
from pokerdice_cli.terminal import print_csv, report, say, tracked
from pokerdice_client import Failure


def replay(
    source: Annotated[
        str, typer.Argument(metavar="FILE-or-ID", help="A log, an export, or a match's id.")
    ],
    at: Annotated[
        int | None, typer.Option(min=1, metavar="SEQ", help="Stop at this event.")
    ] = None,
    review: Annotated[bool, typer.Option(help="Set each choice beside the best one.")] = False,
    api: OptionalApi = None,
) -> None:
    """Show a match roll by roll, or a tournament result by result."""
    if is_export(Path(source)):
        return _replay_tournament(source, at, review)
    events, names = _match_log(source, api)
    _require_event(at, len(events))
    try:
        match = verifier.verify(events)
    except verifier.FalseEvent as fault:
        show_events(events[: fault.seq - 1][:at], names)
        raise Failure(f"{source}: {fault}", FALSE) from None
    show_events(events[:at], names)
    say()
    say(f"The log is {verdict(match)}.", "green")
    if review:
        try:
            show_review(reviewer.review(events), names)
        except Refusal as refusal:
            raise Failure(refusal.detail, UNREADABLE if match.is_over else UNFINISHED) from None
    return None


def decisions(
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE-or-ID]...", help="Logs, exports, or matches' ids."),
    ] = None,
    mine: Annotated[
        bool, typer.Option("--mine", help="All the ended matches of whoever is signed in.")
    ] = False,
    api: OptionalApi = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a table for pandas.")] = False,
    as_json: AsJson = False,
) -> None:
    """List each choice that a player made, beside the best one."""
    if as_csv and as_json:
        raise Failure("Give --csv or --json, and not both.", 2)
    if not (sources or mine):
        raise Failure("Give files or matches' ids, or --mine for all of your matches.", 2)
    found = [row for source in sources or () for row in _decisions_of(source, api)]
    if mine:
        found += _own_decisions(api)
    # A match may have come from several sources.
    rows = {(row.match, row.seq): row for row in found}.values()
    if as_csv:
        # Python's own reader would take a byte-order mark for a part of the first heading.
        table = csv_text(Decision._fields, (row._asdict() for row in rows)).removeprefix("\ufeff")
        print_csv(table.encode(errors="backslashreplace"))
    else:
        report(as_json, [row._asdict() for row in rows], *map(_decision_line, rows))


def _decisions_of(source: str, api: str | None) -> Iterator[Decision]:
    with checking(source):
        if not is_export(Path(source)):
            events, names = _match_log(source, api)
            verifier.verify(events)
            yield from decisions_in(events, names)
            return
        matches = audit(Path(source), None).matches
        with opened_text(Path(source)) as opened:
            heading, logs = read_export(opened)
            for log in (each for each in logs if each.id in matches):
                yield from decisions_in(parse_events(log.stored, MATCH_CODEC), heading.names)


def _own_decisions(api: str | None) -> Iterator[Decision]:
    """The oldest match first."""
    if api is None:
        raise Failure("--mine needs the service's address. Give it with --api.", 2)
    me = signed_in(api).api
    ended = me.iter_my_matches(status="finished").whole()
    for each in tracked(ended["items"][::-1], "Reading matches"):
        with checking(each["match_id"]):
            verifier.verify(events := read_log(me.get_replay(each["match_id"]).encode()))
        yield from decisions_in(events, ended["names"])


def _match_log(source: str, api: str | None) -> tuple[Sequence[MatchEvent], dict[str, str]]:
    """Its events, not yet verified, and its players' names, which only the service has."""
    with checking(source):
        if aggregate_of(source) != "match" or Path(source).exists():
            return read_log(bytes_of(source)), {}
        if api is None:
            raise Failure("To read a match by its id, give the service's address with --api.", 2)
        viewer = reader(api)
        names = viewer.iter_match_events(source).whole()["names"]
        return read_log(viewer.get_replay(source).encode()), names


def _decision_line(row: Decision) -> str:
    on = f" on {row.dice}" if row.dice else ""
    better = f"; {row.best_move} was {row.chance_lost:.1%} better" if row.chance_lost else ""
    return f"{row.match} round {row.round}: {row.name or row.player}{on}: {row.move}{better}"


def _replay_tournament(file: str, at: int | None, review: bool) -> None:
    if review:
        raise Failure("--review is for a match, and this is a tournament.", 2)
    with checking(file):
        found = audit(Path(file), None)
    _require_event(at, len(found.events))
    for text in tournament_events(found, at):
        say(text)
    say()
    say(f"The export is {tournament_verdict(found)}.", "green")
    for line in findings(found, is_pinned=False):
        say(*line)


def _require_event(at: int | None, last: int) -> None:
    if at and at > last:
        raise Failure(f"--at {at} is past the end: the last event is {last}.", 2)
