"""A client for the HTTP API that retries as a phone should: with the same key and version."""

import secrets
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import httpx

from pokerdice.games.turn import Move
from pokerdice.match.events import MATCH_EVENT, MatchEvent
from pokerdice.match.state import Match
from pokerdice_cli.failure import Failure

Json = dict[str, Any]

_ATTEMPTS = 5
_PATIENCE_SECONDS = 5
_IDS_PER_REQUEST = 100


class Refused(Failure):
    """An error answer. The gateway's own have no `code`."""

    def __init__(self, response: httpx.Response) -> None:
        try:
            problem = dict(response.json())
        except (ValueError, TypeError):
            problem = {}
        self.status = response.status_code
        self.code: str | None = problem.get("code")
        super().__init__(problem.get("detail") or f"{response.url} answered {self.status}.")


def new_nonce() -> str:
    return secrets.token_urlsafe(6)


def identity_of(url: str) -> str:
    """The same for every spelling of one service's address.

    A local stack's path holds the id of its API, so it is known on any loopback address and port.
    """
    address = _parse(url)
    path = address.path.rstrip("/")
    if _is_loopback(address):
        return f"loopback{path}" if "/execute-api/" in path else f"loopback:{address.port}{path}"
    return f"{address.scheme}://{address.host.rstrip('.')}:{address.port or ''}{path}"


def _parse(url: str) -> httpx.URL:
    try:
        address = httpx.URL(url.strip())
        address = address.copy_with(scheme=address.scheme.lower(), query=None, fragment=None)
    except httpx.InvalidURL:
        address = httpx.URL()
    if address.scheme not in ("http", "https") or not address.host:
        raise Failure(f"{url!r} is not an address that begins with http:// or https://.", 2)
    return address


def _is_loopback(address: httpx.URL) -> bool:
    return address.host in ("127.0.0.1", "localhost", "::1")


class Service:
    def __init__(self, url: str) -> None:
        address = _parse(url)
        self.url = str(address).rstrip("/")
        self.http = httpx.Client(
            base_url=self.url,
            timeout=35,
            trust_env=not _is_loopback(address),
            headers={"User-Agent": "pokerdice"},
        )

    def send(self, method: str, path: str, **request: Any) -> httpx.Response:
        for attempt in range(_ATTEMPTS):
            try:
                response = self.http.request(method, path, **request)
            except httpx.TransportError as error:
                failure = Failure(f"Cannot reach {self.url}: {error}")
            else:
                if not response.is_error:
                    return response
                failure = Refused(response)
                wait = response.headers.get("retry-after", "")
                is_long = wait.isdigit() and int(wait) > _PATIENCE_SECONDS
                if is_long or response.status_code not in (429, 502, 503, 504):
                    break
                time.sleep(int(wait) if wait.isdigit() and response.status_code == 429 else 0)
            time.sleep(0.1 * 2**attempt)
        raise failure

    def sign_in(self, name: str) -> "Player":
        return self.authenticate("guest", {"name": name})

    def authenticate(self, way: str, body: Json) -> "Player":
        headers = {"Idempotency-Key": secrets.token_urlsafe()}
        guest = self.send("POST", f"/v1/auth/{way}", json=body, headers=headers).json()
        return Player(self, guest["player_id"], guest["refresh_token"], guest["access_token"])


@dataclass
class Player:
    service: Service
    id: str
    refresh_token: str = field(repr=False)
    access_token: str = field(default="expired", repr=False)

    def send(
        self, method: str, path: str, headers: dict[str, str] | None = None, **request: Any
    ) -> httpx.Response:
        def attempt() -> httpx.Response:
            signed = {"Authorization": f"Bearer {self.access_token}", **(headers or {})}
            return self.service.send(method, path, headers=signed, **request)

        try:
            return attempt()
        except Refused as refusal:
            if refusal.status != 401:
                raise
        self.refresh()
        return attempt()

    def refresh(self) -> None:
        body = {"refresh_token": self.refresh_token}
        answer = self.service.send("POST", "/v1/auth/refresh", json=body)
        self.access_token = answer.json()["access_token"]

    def get(self, path: str, **query: str | int) -> Json:
        return dict(self.send("GET", path, params=query).json())

    def post(self, path: str, body: Json | None = None, version: int | None = None) -> Json:
        headers = {} if version is None else {"If-Match": f'"{version}"'}
        return self.command("POST", path, headers, json=body or {})

    def join(self, path: str, **fields: str) -> Json:
        """A match or a tournament."""
        return self.post(f"{path}/join", {"nonce": new_nonce(), **fields})

    def command(
        self, method: str, path: str, headers: dict[str, str] | None = None, **request: Any
    ) -> Json:
        keyed = {"Idempotency-Key": secrets.token_urlsafe(), **(headers or {})}
        return dict(self.send(method, path, keyed, **request).json())

    def items(self, path: str, **query: str | int) -> Iterator[Json]:
        """Every item of a list, page after page."""
        return (item for page in self._pages(path, **query) for item in page["items"])

    def everything(self, path: str) -> Json:
        """A whole list as one page."""
        pages = list(self._pages(path))
        names = {id: name for page in pages for id, name in page.get("names", {}).items()}
        return {"items": [item for page in pages for item in page["items"]], "names": names}

    def _pages(self, path: str, **query: str | int) -> Iterator[Json]:
        query["limit"] = 200
        while True:
            yield (page := self.get(path, **query))
            if page["next"] is None:
                return
            query["cursor"] = page["next"]

    def names(self, player_ids: Iterable[str]) -> dict[str, str]:
        ids = list(dict.fromkeys(player_ids))
        batches = (ids[i : i + _IDS_PER_REQUEST] for i in range(0, len(ids), _IDS_PER_REQUEST))
        found = (p for batch in batches for p in self.items("/v1/players", ids=",".join(batch)))
        return {player["player_id"]: player["name"] for player in found if player["name"]}

    def replay(self, match_id: str) -> bytes:
        return self.send("GET", f"/v1/matches/{match_id}/replay").content

    def events(self, match_id: str, after: int = 0) -> list[MatchEvent]:
        listed = self.items(f"/v1/matches/{match_id}/events", after=after)
        return [MATCH_EVENT.validate_python(event) for event in listed]

    def move(self, match: Match, move: Move) -> Json | None:
        """None if the match has moved on meanwhile."""
        roll = {"hold": move.hold, "bet": move.bet, "nonce": new_nonce()}
        body = roll if move.action == "roll" else {}
        try:
            return self.post(f"/v1/matches/{match.id}/{move.action}", body, match.version)
        except Refused as refusal:
            if refusal.code != "stale_version":
                raise
            return None
