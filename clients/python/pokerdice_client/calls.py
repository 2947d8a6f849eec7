"""Makes a request of a call to one of the routes."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, TypedDict, TypeVar
from urllib.parse import quote

import httpx

from pokerdice.match.bots import bot_names

T = TypeVar("T")

_PAGE_SIZE = 200


class NamedList(TypedDict, Generic[T]):
    items: list[T]
    names: dict[str, str]


class Items(Iterator[T]):
    """Every item of a list. A page is read when its first item is wanted."""

    def __init__(self, read: Callable[..., Any]) -> None:
        # By the player's id. It grows page by page, so it covers every item that has been given.
        self.names: dict[str, str] = {}
        self._rest = self._walk(read)

    def __next__(self) -> T:
        return next(self._rest)

    def name_of(self, player_id: str) -> str:
        """Also names the service's bots, whom `names` leaves out. A deleted player has an id."""
        return self.names.get(player_id) or bot_names([player_id]).get(player_id, player_id)

    def whole(self) -> NamedList[T]:
        """All that is left, as one page."""
        return {"items": list(self), "names": self.names}

    def _walk(self, read: Callable[..., Any]) -> Iterator[T]:
        paging: dict[str, object] = {"limit": _PAGE_SIZE}
        while True:
            page = read(**paging)
            self.names.update(page.get("names", {}))
            yield from page["items"]
            if page["next"] is None:
                return
            paging["cursor"] = page["next"]


class Calls:
    def __init__(self, send: Callable[..., httpx.Response]) -> None:
        self._send = send

    def _call(
        self,
        method: str,
        route: str,
        params: Mapping[str, object],
        body: object = None,
        key: str | None = None,
        version: int | None = None,
    ) -> Any:
        """`params` are those of the path and of the query. It gives JSON parsed, or else text."""
        path, query = _address(route, params)
        headers = {} if method == "GET" else {"Idempotency-Key": key or secrets.token_urlsafe()}
        if version is not None:
            headers["If-Match"] = f'"{version}"'
        content: dict[str, object] = {"json": body}
        if isinstance(body, bytes):
            content, headers["Content-Type"] = {"content": body}, "application/octet-stream"
        response = self._send(method, path, headers=headers, params=query, **content)
        if not response.content:
            return None
        is_json = response.headers.get("content-type", "").startswith("application/json")
        return response.json() if is_json else response.text

    def _items(self, route: str, params: Mapping[str, object]) -> Items[Any]:
        return Items(lambda **paging: self._call("GET", route, {**params, **paging}))

    def _csv(self, route: str, params: Mapping[str, object]) -> bytes:
        path, query = _address(route, params)
        return self._send("GET", path, headers={"Accept": "text/csv"}, params=query).content


def _address(route: str, params: Mapping[str, object]) -> tuple[str, dict[str, object]]:
    in_path = {name: str(value) for name, value in params.items() if f"{{{name}}}" in route}
    path = route.format_map({name: quote(value, safe="") for name, value in in_path.items()})
    query = {
        name: ",".join(map(str, value)) if isinstance(value, list) else value
        for name, value in params.items()
        if value is not None and name not in in_path
    }
    return path, query
