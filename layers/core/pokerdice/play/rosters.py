"""Loads a roster into a tournament, and copies a tournament with its roster."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import count
from typing import Any

from pokerdice.accounts.profiles import require_account
from pokerdice.log.ids import code
from pokerdice.log.store import Request
from pokerdice.play import tournaments
from pokerdice.play.tournaments import Ports, TournamentOutcome, roster_of
from pokerdice.ports.rosters import Roster, RosterRow
from pokerdice.tournament import guards
from pokerdice.tournament.commands import Create, LoadRoster
from pokerdice.tournament.decide import decide
from pokerdice.tournament.events import Events
from pokerdice.tournament.registration import changed
from pokerdice.tournament.state import Tournament

Listed = Sequence[tuple[str, int | None]]


def load(ports: Ports, tournament_id: str, listed: Listed, request: Request) -> TournamentOutcome:
    """It replaces the last. The rows are written first, and count once the log names them."""
    require_account(ports.profiles, request.actor)
    replaced: list[str] = []

    def decision(tournament: Tournament, now: datetime, secret: str) -> Events:
        guards.require_organiser(tournament, request.actor)
        old = roster_of(ports.rosters, tournament)
        rows = _keeping_codes(ports, tournament, old, listed)
        roster_id = tournament.roster_id if rows == old else code(ports.entropy(10))
        places = tuple((row.place, row.seed) for row in rows)
        events = decide(tournament, LoadRoster(request.actor, roster_id, places), now, secret, list)
        if events:
            ports.rosters.put(Roster(tournament_id, roster_id, rows))
            replaced[:] = [tournament.roster_id]
        return events

    outcome = ports.tournaments.transact(tournament_id, request, decision, undoable=True)
    for roster_id in set(replaced) - {"", ports.tournaments.load(tournament_id).state.roster_id}:
        ports.rosters.delete(tournament_id, roster_id)
    return outcome


def copy(
    ports: Ports, tournament_id: str, changes: dict[str, Any], request: Request
) -> TournamentOutcome:
    """The copy has no start time unless it is given one, and its roster has new codes."""
    original = ports.tournaments.load(tournament_id).state
    guards.require_organiser(original, request.actor)
    settings = changed(original.settings, {"starts_at": None} | changes)
    request = replace(request, expected_version=None)
    copy_id = ports.tournaments.new_id(request)
    outcome = tournaments.submit(ports, copy_id, Create(copy_id, request.actor, settings), request)
    listed = [(row.name, row.seed) for row in roster_of(ports.rosters, original)]
    if listed and ports.tournaments.load(copy_id).state.version == 1:
        loaded = load(ports, copy_id, listed, Request(request.actor))
        return replace(outcome, state=loaded.state, events=[*outcome.events, *loaded.events])
    return outcome


def _keeping_codes(
    ports: Ports, tournament: Tournament, old: Sequence[RosterRow], listed: Listed
) -> list[RosterRow]:
    """So that mending one name does not spoil the links that have been sent to the others."""
    known = defaultdict(list)
    for row in reversed(old):
        known[row.name.casefold()].append(row)
    new_places = count(1 + max((*tournament.places, *tournament.claims), default=0))
    return [
        replace(same.pop(), name=name, seed=seed)
        if (same := known[name.casefold()])
        else RosterRow(next(new_places), name, seed, code(ports.entropy(10)))
        for name, seed in listed
    ]
