"""What matches need from the world, beside what players do."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Literal, Protocol, TypedDict

from pokerdice.eventsourcing.ports import Checkpoints, Snapshots
from pokerdice.eventsourcing.projections import Projections
from pokerdice.service.players import ports as players
from pokerdice.service.players.gate import Gate

# A function that never opens such a log does not load its rules.
if TYPE_CHECKING:
    from pokerdice.service.matches.aggregate import MatchStore


@dataclass(frozen=True, slots=True)
class Run:
    """The latest execution of a match's workflow, and the token that it last waited on."""

    generation: int
    token: str | None = field(default=None, repr=False)
    # That of the match when the token was stored.
    version: int = 0
    # The match's deadline then. The execution wakes by itself no later.
    until: datetime | None = None


class Runs(Protocol):
    def get(self, match_id: str) -> Run | None: ...

    def set_generation(self, match_id: str, generation: int) -> None: ...

    def set_token(
        self, match_id: str, token: str, at: datetime, version: int, until: datetime
    ) -> None:
        """Never replaces a later one: a write that timed out may land after its retry's."""

    def clear(self, match_id: str) -> None: ...


class MatchProgress(TypedDict):
    """What an execution is told of its match. It reads the last two. The console shows all."""

    match_id: str
    format: str
    round: int
    score: list[int]
    over: bool
    wait_seconds: int


class Executions(Protocol):
    def start(self, match_id: str, generation: int, wait_seconds: int) -> bool:
        """False if that generation was started before."""

    def status(self, match_id: str, generation: int) -> Literal["missing", "running", "ended"]: ...

    def wake(self, token: str, standing: MatchProgress) -> bool:
        """False if nothing waits on the token."""


class Ports(players.Ports, Protocol):
    projections: Projections
    checkpoints: Checkpoints
    snapshots: Snapshots
    runs: Runs
    executions: Executions

    @property
    def monthly_budget(self) -> float:
        """0 if there is none."""

    @property
    def gate(self) -> Gate: ...

    @property
    def match_logs(self) -> "MatchStore": ...
