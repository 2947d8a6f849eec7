"""Rosters, in the players table. Each is cut into parts that fit an item."""

import json
from collections.abc import Iterator
from dataclasses import astuple
from functools import lru_cache

from pokerdice.aws.table import Item, Rows, Table
from pokerdice.ports.rosters import Roster, RosterRow

# A name is 400 bytes at most, and twice that if it must all be escaped.
_ROWS_PER_PART = 250


class RosterRows(Rows):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        # Each who joins by a personal code needs it whole.
        self._cached = lru_cache(maxsize=4)(self._read)

    def put(self, roster: Roster) -> None:
        for start in range(0, len(roster.rows), _ROWS_PER_PART):
            rows = list(map(astuple, roster.rows[start : start + _ROWS_PER_PART]))
            key = {"pk": roster.tournament_id, "sk": f"roster#{roster.id}#{start:05}"}
            self._table.put(key | {"rows": json.dumps(rows, ensure_ascii=False)})

    def get(self, tournament_id: str, roster_id: str) -> Roster:
        return self._cached(tournament_id, roster_id)

    def delete(self, tournament_id: str, roster_id: str) -> None:
        for item in list(self._parts(tournament_id, roster_id)):
            self._table.delete({"pk": item["pk"], "sk": item["sk"]})

    def _read(self, tournament_id: str, roster_id: str) -> Roster:
        parts = (json.loads(item["rows"]) for item in self._parts(tournament_id, roster_id))
        return Roster(tournament_id, roster_id, [RosterRow(*row) for part in parts for row in part])

    def _parts(self, tournament_id: str, roster_id: str) -> Iterator[Item]:
        where = "#pk = :pk AND begins_with(#sk, :prefix)"
        return self._table.query(where, pk=tournament_id, prefix=f"roster#{roster_id}#")
