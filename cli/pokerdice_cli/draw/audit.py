"""Words a true log or export: the tournament's events, and what was and was not checked."""

from collections.abc import Iterator

from pokerdice.api.resources.changes import change_view
from pokerdice.match.state import Match
from pokerdice.tournament import events as e
from pokerdice.tournament.evolve import evolve
from pokerdice.tournament.state import Tournament
from pokerdice_cli.draw.words import change_line, name_of, words
from pokerdice_cli.proof.audit import Audit

# Its text, and its style.
Line = tuple[str, str]


def tournament_events(found: Audit, until: int | None) -> Iterator[str]:
    tournament = Tournament()
    for event in found.events[:until]:
        tournament = evolve(tournament, event)
        yield f"{event.seq:>5}  {_line(tournament, event, found.names)}"


def findings(found: Audit, *, is_pinned: bool) -> Iterator[Line]:
    tournament = found.tournament
    if champion := tournament.winner_id:
        name = name_of(champion, found.names)
        yield f"  Champion: {champion}. The file calls them {name}, unsigned.", ""
    elif tournament.is_over:
        yield f"  It has no champion: it is {tournament.status}.", ""
    by_hand = list(_by_hand(found))
    yield f"  Changed by hand: {len(by_hand) or 'nothing'}", "yellow" if by_hand else ""
    for line in by_hand:
        yield f"    {line}", ""
    for sentence in found.unchecked:
        yield f"  Not checked: {sentence}", "yellow"
    for fingerprint in sorted(found.signers):
        yield f"  Signed by the key {fingerprint}" + ", which you pinned" * is_pinned, ""
    if not is_pinned:
        yield (
            "  The signer is unconfirmed, since the keys come from the file itself. Save the "
            "service's /.well-known/jwks.json, and give it as --keys.",
            "yellow",
        )


def verdict(match: Match) -> str:
    """Of a log that has been verified."""
    if not match.is_over:
        return f"true so far ({match.version} events), but unfinished, so its dice are unchecked"
    return f"true: all {match.version} events follow from the rules and the committed secret"


def tournament_verdict(found: Audit) -> str:
    counted = f"{len(found.events)} events and {len(found.matches)} matches"
    if not found.is_over:
        return f"true so far ({counted}), but unfinished"
    return f"true: its {counted} follow from the rules, and agree with each other"


def _by_hand(found: Audit) -> Iterator[str]:
    for event in found.events:
        if isinstance(event, e.ByHand):
            change = dict(change_view(found.tournament, event))
            yield f"event {event.seq}: {change_line(change, found.names)}"
        if isinstance(event, e.TournamentCancelled) and event.reason in ("organiser", "operator"):
            yield f"event {event.seq}: cancelled by the {event.reason}"


def _line(tournament: Tournament, event: e.TournamentEvent, names: dict[str, str]) -> str:
    """`tournament` is as it stands after the event."""

    def entrant(number: int) -> str:
        return name_of(tournament.entrants[number].player_id, names)

    match event:
        case e.TournamentCreated(settings=settings):
            sealed = f" Commitment {event.commitment[:16]}…" if event.commitment else ""
            return f"{settings.name}: {words(settings.format)}.{sealed}"
        case e.EntrantJoined():
            return f"{entrant(event.entrant)} joins"
        case e.EntrantWithdrew():
            return (
                f"{entrant(event.entrant)} {'is dropped as absent' if event.absent else 'leaves'}"
            )
        case e.TournamentStarted():
            return f"It starts. The seeds: {', '.join(map(entrant, event.seeds))}"
        case e.StagePaired():
            tables = (" v ".join(map(entrant, table)) for table in event.tables)
            return f"Stage {event.stage} is paired: {', '.join(tables)}"
        case e.KnockoutDrawn():
            qualified = (entrant(number) for number in event.lines if number is not None)
            return f"The knockout is drawn: {', '.join(qualified)}"
        case e.ResultRecorded():
            slot = tournament.slots[event.slot]
            losers = ", ".join(entrant(n) for n in slot.entrants if n != event.winner)
            score = "-".join(map(str, sorted(event.rounds_won, reverse=True)))
            return (
                f"Stage {slot.stage}: {entrant(event.winner)} beats {losers} "
                f"{'by forfeit' if event.by_forfeit else score} "
                f"({tournament.match_id_of(slot)})"
            )
        case e.TournamentFinished(winner=int(winner)):
            return f"{entrant(winner)} is the champion"
        case e.ByHand():
            return f"By hand: {change_line(dict(change_view(tournament, event)), names)}"
        case _:
            return words(event.type).capitalize()
