"""What every event log has in common: numbered events, and the state that they fold into."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from pokerdice.values import EPOCH, Instant

# Raise this when an older release would misread a new log. Every earlier version must still load.
FORMAT_VERSION = 1


class Event(BaseModel):
    """A fact in a log. Subclasses are the storage format: never rename or remove a field.

    A decision leaves `seq` and `at` out, and `Draft.add` fills them in.
    """

    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)

    seq: int = 0
    type: str
    at: Instant = EPOCH


@dataclass(frozen=True, slots=True)
class State:
    """What a log amounts to. `version` and `updated_at` are its last event's `seq` and `at`."""

    id: str = ""
    version: int = 0
    updated_at: datetime = EPOCH


S = TypeVar("S", bound=State)
E = TypeVar("E", bound=Event)


class Draft(Generic[S, E]):
    """The events of one decision so far, and the state that they lead to."""

    def __init__(self, state: S, evolve: Callable[[S, E], S], now: datetime) -> None:
        self.state = state
        self.events: list[E] = []
        # Two machines' clocks may differ a little, but time in a log never runs backwards.
        self.now = max(now, state.updated_at)
        self._evolve = evolve

    def add(self, *events: E) -> None:
        for event in events:
            stamped = event.model_copy(update={"seq": self.state.version + 1, "at": self.now})
            self.events.append(stamped)
            self.state = self._evolve(self.state, stamped)
