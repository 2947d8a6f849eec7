"""The totals of players' dice, and a mark for each match that has been counted."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping

from pokerdice.aws.table import Item, Rows
from pokerdice.ports.tallies import Tally, TallyKey


class TallyRows(Rows):
    def get_many(self, keys: Iterable[TallyKey]) -> dict[TallyKey, Tally]:
        return {
            (item["pk"], item["sk"].removeprefix("tally#")): Tally(
                Counter(json.loads(item["data"]))
            )
            for item in self._table.get_many(list(map(_key, keys)))
        }

    def has_counted(self, match_id: str) -> bool:
        return self._table.get({"pk": match_id, "sk": "tallied"}) is not None

    def count(self, match_id: str, totals: Mapping[TallyKey, Tally]) -> bool:
        table, unchanged = self._table, "attribute_not_exists(#pk) OR #counted = :before"
        steps = [table.putting({"pk": match_id, "sk": "tallied"}, "attribute_not_exists(#pk)")]
        for key, total in totals.items():
            fields = {"counted": total.matches, "data": json.dumps(total.counts, sort_keys=True)}
            steps.append(table.putting(_key(key) | fields, unchanged, before=total.matches - 1))
        return table.transact(steps)


def _key(key: TallyKey) -> Item:
    return {"pk": key[0], "sk": f"tally#{key[1]}"}
