"""Remembers one guest for each service, in a file that only its owner can read."""

import getpass
import hashlib
import json
import os
from pathlib import Path

from pokerdice.text import passes_for_the_service
from pokerdice_cli.client import Player, Refused, Service
from pokerdice_cli.failure import Failure
from pokerdice_cli.files import write_whole


def remembered_player(url: str, name: str | None = None) -> Player:
    """Signs in as a new guest the first time. `name` is used only then."""
    service = Service(url)
    path = _folder() / f"{hashlib.sha256(service.url.encode()).hexdigest()[:16]}.json"
    try:
        saved = json.loads(path.read_bytes())
        player = Player(service, saved["player_id"], saved["refresh_token"])
    except FileNotFoundError:
        player = service.sign_in(name or _login_name())
        _save(path, player)
        return player
    except (OSError, ValueError, KeyError, TypeError):
        raise Failure(f"Cannot read the sign-in in {path}. Mend it, or move it away.", 2) from None
    try:
        player.refresh()
    except Refused as refusal:
        if refusal.code != "invalid_refresh_token":
            raise
        # The file is the only key to this guest's tournaments, so it is never replaced unasked.
        raise Failure(
            f"The service no longer knows the sign-in in {path}. Move it away to be a new guest."
        ) from None
    return player


def _login_name() -> str:
    login = getpass.getuser()[:32]
    return "Guest" if passes_for_the_service(login) else login


def _folder() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "pokerdice"


def _save(path: Path, player: Player) -> None:
    fields = {
        "api": player.service.url,
        "player_id": player.id,
        "refresh_token": player.refresh_token,
    }
    write_whole(path, [json.dumps(fields)])
