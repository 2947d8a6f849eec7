"""Checks an export: each signature, each match, the tournament, and that they all agree."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from joserfc.jwk import ECKey

from pokerdice.eventsourcing import signatures
from pokerdice.eventsourcing.files import UnreadableLog, json_values, parse_events
from pokerdice.match.events import MATCH_CODEC
from pokerdice.match.state import Match
from pokerdice.match.verify import FalseEvent
from pokerdice.match.verify import verify as verify_match
from pokerdice.tournament.events import TOURNAMENT_CODEC, TournamentEvent
from pokerdice.tournament.state import Slot, Tournament
from pokerdice.tournament.verify import verify as verify_tournament
from pokerdice_cli.proof.clocks import Timed, false_clocks, is_for_maintenance
from pokerdice_cli.proof.consistency import conflicts, match_ids
from pokerdice_cli.proof.export_file import Log, opened_text, read_export

Keys = Mapping[str, ECKey]


class FalseLog(Exception):
    pass


@dataclass
class Audit:
    """What a true export holds. `signers` are the fingerprints of the keys that signed it."""

    names: dict[str, str]
    tournament: Tournament = field(default_factory=Tournament)
    events: list[TournamentEvent] = field(default_factory=list)
    matches: dict[str, Match] = field(default_factory=dict)
    # Of each match, the events that set its clock.
    timed: dict[str, list[Timed]] = field(default_factory=dict)
    signers: set[str] = field(default_factory=set)
    unchecked: list[str] = field(default_factory=list)

    @property
    def is_over(self) -> bool:
        """A cancelled tournament may never have made the matches that it had paired."""
        expected = match_ids(self.tournament) if self.tournament.status == "finished" else []
        return (
            self.tournament.is_over
            and all(match.is_over for match in self.matches.values())
            and all(match_id in self.matches for match_id in expected)
        )


def audit(path: Path, pinned: Keys | None) -> Audit:
    """Raises UnreadableLog or FalseLog."""
    unsigned = []
    with opened_text(path) as file:
        heading, logs = read_export(file)
        keys, found = _keys(heading.keys) if pinned is None else pinned, Audit(heading.names)
        for log in logs:
            with blaming(log.id):
                _take(found, log, is_tournament=log.id == heading.tournament_id)
                if log.signature is None:
                    unsigned.append(log.id)
                else:
                    found.signers.add(signer_of(log, keys))
    if not found.events:
        raise FalseLog("the tournament's own log is missing")

    def match_of(tournament: Tournament, slot: Slot) -> Match | None:
        return found.matches.get(tournament.match_id_of(slot))

    with blaming(heading.tournament_id):
        verified = verify_tournament(found.events, match_of)
    found.tournament, found.unchecked = verified.tournament, verified.unchecked
    _check_agreement(found, heading.tournament_id, unsigned)
    _check_clocks(found)
    return found


def signer_of(log: Log, keys: Keys) -> str:
    return signatures.check(log.signature or "", keys, log.id, [each for each, _ in log.stored])


@contextmanager
def blaming(log_id: str) -> Iterator[None]:
    try:
        yield
    except (FalseEvent, signatures.FalseSignature) as fault:
        raise FalseLog(f"in {log_id:.40}, {fault}") from None


def read_field(path: Path, name: str) -> object:
    """Of a file that holds one JSON object."""
    with opened_text(path) as file:
        value, line = next(json_values(file), (None, 1))
    if not isinstance(value, dict) or name not in value:
        raise UnreadableLog(f"it has no `{name}`", line)
    return value[name]


def read_keys(path: Path) -> Keys:
    """From a saved jwks.json, or from the heading of an export that is trusted."""
    return _keys(read_field(path, "keys"))


def _keys(listed: object) -> Keys:
    try:
        return signatures.read_keys(listed if isinstance(listed, list) else [None])
    except ValueError as error:
        raise UnreadableLog(str(error)) from None


def _take(found: Audit, log: Log, *, is_tournament: bool) -> None:
    if not log.stored or log.id in found.matches or (is_tournament and found.events):
        raise FalseLog(f"the log {log.id:.40} is empty, or is there twice")
    if is_tournament:
        found.events = parse_events(log.stored, TOURNAMENT_CODEC)
    else:
        events = parse_events(log.stored, MATCH_CODEC)
        found.matches[log.id] = verify_match(events)
        found.timed[log.id] = [each for each in events if isinstance(each, Timed)]


def _check_agreement(found: Audit, tournament_id: str, unsigned: list[str]) -> None:
    states: dict[str, Match | Tournament] = {tournament_id: found.tournament, **found.matches}
    for log_id, state in states.items():
        belongs_to = state.tournament_id if isinstance(state, Match) else state.id
        if (state.id, belongs_to) != (log_id, tournament_id):
            raise FalseLog(f"the log under {log_id:.40} is not one of this tournament's")
    for log_id in unsigned:
        if states[log_id].is_over:
            raise FalseLog(f"{log_id} has ended, but its signature is missing")
    for why in conflicts(found.matches, {tournament_id: found.tournament}).values():
        raise FalseLog(why)


def _check_clocks(found: Audit) -> None:
    for match_id, timed in found.timed.items():
        for why in false_clocks(found.matches[match_id], timed, found.tournament, found.events):
            raise FalseLog(why)
    if count := sum(any(map(is_for_maintenance, timed)) for timed in found.timed.values()):
        found.unchecked.append(
            f"The service gave time back for maintenance in {count} of its matches. No log shows "
            "when there was any."
        )
