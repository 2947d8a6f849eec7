"""What every event log has in common: numbered events, and the state that they fold into."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from typing import Generic, TypeVar, cast

from pydantic import ConfigDict

from .values import EPOCH, Instant, ResponseModel


class Event(ResponseModel):
    """A fact in a log. Subclasses are the storage format, so they hold no limit on a value.

    A decision leaves `seq` and `at` out, and `Draft.add` fills them in.
    """

    # Reading any log takes them all, and each union then reuses what is built here.
    model_config = ConfigDict(frozen=True, defer_build=False)

    seq: int = 0
    type: str
    at: Instant = EPOCH

    def implied_fields(self) -> set[str]:
        """What its item need not hold. A commit has `seq` and `at` once for all its events."""
        return {"seq", "at"}


@dataclass(frozen=True)
class State:
    """What a log amounts to. `version` and `updated_at` are its last event's `seq` and `at`."""

    id: str = ""
    version: int = 0
    updated_at: datetime = EPOCH

    @property
    def is_over(self) -> bool:
        return False


S = TypeVar("S", bound=State)
E = TypeVar("E", bound=Event)


class Decision(list[E]):
    """A command's events, with the state that deciding has already folded them into."""

    before: State
    after: State


def fold(evolve: Callable[[S, E], S], events: Iterable[E], state: S) -> S:
    if isinstance(events, Decision) and events.before is state:
        return cast(S, events.after)
    return reduce(evolve, events, state)


class Draft(Generic[S, E]):
    """The events of one decision so far, and the state that they lead to."""

    def __init__(self, state: S, evolve: Callable[[S, E], S], now: datetime) -> None:
        self.state = state
        self.events: Decision[E] = Decision()
        self.events.before = self.events.after = state
        # Two machines' clocks may differ a little, but time in a log never runs backwards.
        self.now = max(now, state.updated_at)
        self._evolve = evolve

    def add(self, *events: E, **stamps: object) -> None:
        """Each gets its `seq`, its `at` and any other `stamps`."""
        for event in events:
            stamped = event.model_copy(
                update={"seq": self.state.version + 1, "at": self.now, **stamps}
            )
            self.events.append(stamped)
            self.state = self.events.after = self._evolve(self.state, stamped)
