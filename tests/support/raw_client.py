"""The Python client, with requests by path too, for tests that say what goes over the wire."""

import secrets

import pokerdice_client
from pokerdice_client.calls import Items
from pokerdice_client.player import new_nonce, parse_event


class Player(pokerdice_client.Player):
    def send(self, method, path, headers=None, **request):
        return super().send(method, path, headers=headers, **request)

    def get(self, path, **query):
        return self.send("GET", path, params=query).json()

    def command(self, method, path, headers=None, **request):
        keyed = {"Idempotency-Key": secrets.token_urlsafe()} | (headers or {})
        return self.send(method, path, keyed, **request).json()

    def post(self, path, body=None, version=None):
        guard = {} if version is None else {"If-Match": f'"{version}"'}
        return self.command("POST", path, guard, json=body or {})

    def join(self, path, **fields):
        return self.post(f"{path}/join", {"nonce": new_nonce(), **fields})

    def items(self, path, **query):
        return iter(list(Items(lambda **paging: self.get(path, **query, **paging))))

    def events(self, match_id):
        return list(map(parse_event, self.api.iter_match_events(match_id)))

    def replay(self, match_id):
        return self.api.get_replay(match_id).encode()

    def names(self, player_ids):
        found = self.api.list_players(ids=list(player_ids))["items"]
        return {each["player_id"]: each["name"] for each in found if each["name"]}


class Service(pokerdice_client.Service):
    def sign_in(self, name):
        return self._raw(super().sign_in(name))

    def sign_in_with_code(self, code):
        return self._raw(super().sign_in_with_code(code))

    def _raw(self, player):
        return Player(self, player.id, player.refresh_token, player.access_token)
