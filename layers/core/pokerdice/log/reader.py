"""Reads logs: from memory, else from a snapshot, else from the start. Then it catches up."""

import logging
import zlib
from contextlib import suppress
from datetime import timedelta
from functools import cache, partial
from typing import Generic

from pokerdice.history import E, S
from pokerdice.log.stream import Kind, Stream
from pokerdice.ports import Clock, Unavailable
from pokerdice.ports.logs import Log, Snapshots

# One that has expired is made again by the next reader.
_SNAPSHOT_LIFETIME = timedelta(days=90)


class Reader(Generic[S, E]):
    def __init__(
        self, kind: Kind[S, E], log: Log, snapshots: Snapshots | None, clock: Clock
    ) -> None:
        self._kind, self._log, self._snapshots, self._clock = kind, log, snapshots, clock
        # A warm function remembers recent logs, and reads only what has been added since.
        self.recent: dict[str, Stream[S, E]] = {}

    def read(self, stream_id: str, expected_version: int | None = None) -> Stream[S, E]:
        plan, known = self._kind.snapshotting, self.recent.pop(stream_id, None)
        is_long = plan and (plan.always_look or (expected_version or 0) >= plan.shortest_log)
        looks = is_long and not known
        stream = known or (looks and self._resumed(stream_id)) or self._empty()
        self.recent[stream_id] = stream
        if len(self.recent) > self._kind.cached_streams:
            del self.recent[next(iter(self.recent))]
        self._catch_up(stream_id, stream)
        if looks:
            self.save_snapshot(stream)
        return stream

    def save_snapshot(self, stream: Stream[S, E]) -> None:
        """Unless the log is short, or the one that it was loaded from is as new."""
        plan, saved = self._kind.snapshotting, stream.base.state.version if stream.base else 0
        if not (plan and self._snapshots and stream.state.version >= plan.shortest_log):
            return
        if (version := stream.milestones[0].version) > saved:
            data, until = plan.pack(stream.snapshot()), self._clock.now() + _SNAPSHOT_LIFETIME
            with suppress(Unavailable):
                self._snapshots.put(stream.state.id, plan.shape, version, data, until)

    def _resumed(self, stream_id: str) -> Stream[S, E] | None:
        plan = self._kind.snapshotting
        if not (plan and self._snapshots and (data := self._snapshots.get(stream_id, plan.shape))):
            return None
        try:
            base = plan.unpack(data)
        except (LookupError, ValueError, zlib.error):
            logging.getLogger("pokerdice").exception(
                "Damaged snapshot", extra={"stream": stream_id}
            )
            return None
        return Stream.resumed(self._kind, base, cache(partial(self._whole, stream_id)))

    def _whole(self, stream_id: str) -> Stream[S, E]:
        return self._catch_up(stream_id, self._empty())

    def _empty(self) -> Stream[S, E]:
        return Stream(self._kind, self._kind.empty)

    def _catch_up(self, stream_id: str, stream: Stream[S, E]) -> Stream[S, E]:
        for commit in self._log.read(stream_id, after=stream.state.version):
            stream.add(commit)
        return stream
