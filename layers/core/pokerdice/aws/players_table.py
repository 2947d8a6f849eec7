"""The players table: what players told us of themselves, which no log can bring back."""

from collections.abc import Iterable

from pokerdice.aws.table import Table
from pokerdice.services.ports import Profile

_TABLE = Table("PLAYERS_TABLE")


class ProfileRows:
    def get_many(self, player_ids: Iterable[str]) -> dict[str, Profile]:
        keys = [{"pk": player_id, "sk": "profile"} for player_id in dict.fromkeys(player_ids)]
        return {item["pk"]: Profile(item["pk"], item["name"]) for item in _TABLE.get_many(keys)}

    def put(self, profile: Profile) -> None:
        _TABLE.put({"pk": profile.player_id, "sk": "profile", "name": profile.name})
