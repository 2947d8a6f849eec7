"""Everything that can be asked of a tournament. The service's own commands are never refused."""

from collections.abc import Mapping
from dataclasses import dataclass

from pokerdice.match.state import Match
from pokerdice.tournament.options import Settings


@dataclass(frozen=True, slots=True)
class Create:
    tournament_id: str
    organiser_id: str
    settings: Settings


@dataclass(frozen=True, slots=True)
class Edit:
    """`changes` has new values for any of `name`, `starts_at` and `capacity`."""

    player_id: str
    changes: Mapping[str, object]


@dataclass(frozen=True, slots=True)
class Join:
    player_id: str
    invite_code: str | None = None


@dataclass(frozen=True, slots=True)
class Withdraw:
    player_id: str


@dataclass(frozen=True, slots=True)
class Start:
    player_id: str


@dataclass(frozen=True, slots=True)
class Cancel:
    player_id: str


@dataclass(frozen=True, slots=True)
class Disqualify:
    player_id: str
    entrant_id: str
    reason: str


@dataclass(frozen=True, slots=True)
class RecordResult:
    """From the service: this match of the tournament has finished."""

    match: Match


@dataclass(frozen=True, slots=True)
class Advance:
    """From the service: start, cancel or pair the next stage, if that is due."""


Command = Create | Edit | Join | Withdraw | Start | Cancel | Disqualify | RecordResult | Advance
