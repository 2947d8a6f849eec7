"""The players table: what players told us of themselves, which no log can bring back."""

import hashlib
from collections.abc import Iterable
from datetime import datetime

from pokerdice.aws.table import Item, Rows, Step
from pokerdice.eventsourcing.ports import Keys
from pokerdice.eventsourcing.values import instant_text, to_instant
from pokerdice.service.players.ports import Device, Devices, Profile, Profiles

_NOT_DELETED = "attribute_not_exists(#deleted)"
_TIMES = ("deleted_at", "created_at")


class ProfileRows(Rows, Profiles):
    def get_many(self, player_ids: Iterable[str]) -> dict[str, Profile]:
        items = self._table.get_many([profile_key(player_id) for player_id in player_ids])
        return {item["pk"]: profile_of(item) for item in items}

    def delete(self, player_id: str, at: datetime, username: str) -> bool:
        change = "SET #deleted = :yes, #deleted_at = :at, #username = :username"
        change += " REMOVE #name, #language, #bot, #is_check, #created_at"
        key, when = profile_key(player_id), instant_text(at)
        return self._table.update(key, change, _NOT_DELETED, yes=True, at=when, username=username)

    def note_gone_from_pool(self, player_id: str) -> None:
        self._table.update(profile_key(player_id), "REMOVE #username")

    def change(self, player_id: str, **fields: str | bool) -> bool:
        changes = ", ".join(f"#{name} = :{name}" for name in fields)
        only_if = None if fields == {"banned": False} else _NOT_DELETED
        return self._table.update(profile_key(player_id), f"SET {changes}", only_if, **fields)

    def restore(self, profile: Profile) -> bool:
        return self._table.put(_profile_item(profile), "attribute_not_exists(#pk)")

    def everything(self) -> Iterable[Profile]:
        return (profile_of(item) for item in self._table.scan() if item["sk"] == "profile")

    def not_deleted(self, player_id: str, *, nor_a_bot: bool = False) -> Step:
        condition = _NOT_DELETED + " AND attribute_not_exists(#bot)" * nor_a_bot
        return self._table.checking(profile_key(player_id), condition)


class DeviceRows(Rows, Devices):
    """Each token has an item that names its one device, so moving it is a single write."""

    def put(self, device: Device) -> None:
        fields = {"platform": device.platform, "token": device.token, "endpoint": device.endpoint}
        fields |= {"session": device.session_id, "language": device.language}
        self._table.put(_device_key(device) | fields)
        self._table.put(_token_key(device) | {"owner": _owner(device)})

    def of(self, player_id: str) -> list[tuple[Device, bool]]:
        devices = [
            Device(
                player_id,
                i["sk"].removeprefix("device#"),
                i["platform"],
                i["token"],
                i.get("endpoint"),
                i.get("session"),
                i.get("language"),
            )
            for i in self._under(player_id, "device#")
        ]
        tokens = self._table.get_many([_token_key(device) for device in devices])
        owners = {item["pk"]: item["owner"] for item in tokens}
        return [(each, owners.get(_token_key(each)["pk"]) == _owner(each)) for each in devices]

    def delete(self, device: Device) -> None:
        self._table.put(removal_key(device.player_id))
        self._table.delete(_token_key(device), "#owner = :owner", owner=_owner(device))
        self._table.delete(_device_key(device), "#token = :token", token=device.token)


class KeyRows(Rows, Keys):
    def get(self, name: str) -> str | None:
        item = self._table.get({"pk": "keys", "sk": name})
        return item["key"] if item else None

    def add(self, name: str, key: str) -> None:
        self._table.put({"pk": "keys", "sk": name, "key": key}, "attribute_not_exists(#pk)")

    def everything(self) -> dict[str, str]:
        return {item["sk"]: item["key"] for item in self._table.query("#pk = :pk", pk="keys")}


def profile_of(item: Item) -> Profile:
    flags = {name: bool(item.get(name)) for name in ("deleted", "banned", "is_check")}
    name, language, bot = (item.get(each) for each in ("name", "language", "bot"))
    deleted_at, created_at = (to_instant(item[x]) if x in item else None for x in _TIMES)
    return Profile(
        item["pk"],
        name,
        language=language,
        bot=bot,
        deleted_at=deleted_at,
        created_at=created_at,
        username=item.get("username"),
        **flags,
    )


def _profile_item(profile: Profile) -> Item:
    fields = {"name": profile.name, "language": profile.language, "banned": profile.banned or None}
    marks = {"deleted": profile.deleted or None, "bot": profile.bot, "username": profile.username}
    times = {name: instant_text(at) for name in _TIMES if (at := getattr(profile, name))}
    return profile_key(profile.player_id) | fields | marks | times


def _device_key(device: Device) -> Item:
    return {"pk": device.player_id, "sk": f"device#{device.id}"}


def _token_key(device: Device) -> Item:
    digest = hashlib.sha256(f"{device.platform}:{device.token}".encode()).hexdigest()
    return {"pk": f"token#{digest}", "sk": "token"}


def _owner(device: Device) -> str:
    return f"{device.player_id}#{device.id}"


def removal_key(player_id: str) -> Item:
    """Says that they have lifted a block, or lost a device or an address, for an import to heed."""
    return {"pk": player_id, "sk": "removed"}


def profile_key(player_id: str) -> Item:
    return {"pk": player_id, "sk": "profile"}
