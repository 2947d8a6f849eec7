"""The players table: what players told us of themselves, which no log can bring back."""

from collections.abc import Iterable

from pokerdice.aws.table import Item, Rows, Step
from pokerdice.services.ports.players import Profile

_NOT_DELETED = "attribute_not_exists(#deleted)"


class ProfileRows(Rows):
    def get_many(self, player_ids: Iterable[str]) -> dict[str, Profile]:
        items = self._table.get_many([_key(player_id) for player_id in player_ids])
        return {i["pk"]: Profile(i["pk"], i.get("name"), "deleted" in i) for i in items}

    def put(self, profile: Profile) -> bool:
        item = _key(profile.player_id) | {"name": profile.name, "deleted": profile.deleted or None}
        return self._table.put(item, _NOT_DELETED)

    def not_deleted(self, player_id: str) -> Step:
        return self._table.checking(_key(player_id), _NOT_DELETED)


def _key(player_id: str) -> Item:
    return {"pk": player_id, "sk": "profile"}
