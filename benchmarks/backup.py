"""`make bench-backup`: the peak memory of an export and an import, with a gigabyte of logs."""

import resource
import tempfile
import time
import uuid
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

from benchmarks.engine import play
from benchmarks.report import report
from pokerdice.aws.runtime import backend
from pokerdice.eventsourcing.codec import encode
from pokerdice.eventsourcing.ids import new_id
from pokerdice.eventsourcing.ports import Commit
from pokerdice_cli.admin.backup_file import read_backup, write_backup
from pokerdice_cli.admin.transfer import check_logs, restore, take_backup

TARGETS = {"peak_memory_mb": 150}
MATCHES = 110_000


class Tables:
    """Makes up its logs as they are scanned, and only counts what is written."""

    def __init__(self, matches: int) -> None:
        self.matches, self.appended = matches, 0

    def everything(self) -> Iterator[Commit]:
        secret, player = f"{0:064x}", str(uuid.uuid4())
        # One match under many ids, since only `verify` works the dice out again.
        log = [(events[0], encode(events)) for events in play(0)]
        for number in range(self.matches):
            match_id = new_id("m", player, str(number))
            for first, text in log:
                commit = Commit(match_id, first.seq, first.at, text, player, uuid.uuid4().hex)
                events = text.replace("m_bench", match_id)
                yield replace(commit, events=events, secrets=(secret,) if first.seq == 1 else ())

    def read(self, stream: str, after: int) -> list[Commit]:
        return []

    def append(self, commit: Commit) -> bool:
        self.appended += 1
        return True

    def set(self, reminder: object) -> None:
        pass


def measure(matches: int) -> dict[str, float]:
    tables, began = Tables(matches), time.perf_counter()
    nothing, ports = Mock(everything=list, downtime=lambda now: []), copy(backend)
    vars(ports).update(
        log=tables, jobs=tables, profiles=nothing, archive=nothing, maintenance=nothing
    )
    with tempfile.TemporaryDirectory() as folder:
        write_backup(file := Path(folder, "backup"), take_backup(ports))
        backup, size = read_backup(file), file.stat().st_size
    assert (check_logs(ports, backup), restore(ports, backup)) == ([], [])
    return {
        "peak_memory_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
        "backup_mb": size / 10**6,
        "commits": tables.appended,
        "seconds": time.perf_counter() - began,
    }


if __name__ == "__main__":
    figures = measure(MATCHES)
    assert figures["backup_mb"] > 1000
    report("bench-backup", figures, TARGETS)
