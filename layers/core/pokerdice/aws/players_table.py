"""The players table: what players told us of themselves, which no log can bring back."""

from collections.abc import Iterable

from pokerdice.aws.table import Rows
from pokerdice.services.ports import Profile


class ProfileRows(Rows):
    def get_many(self, player_ids: Iterable[str]) -> dict[str, Profile]:
        keys = [{"pk": player_id, "sk": "profile"} for player_id in dict.fromkeys(player_ids)]
        return {
            item["pk"]: Profile(item["pk"], item["name"]) for item in self._table.get_many(keys)
        }

    def put(self, profile: Profile) -> None:
        self._table.put({"pk": profile.player_id, "sk": "profile", "name": profile.name})
