"""Finds who is signed in: by the environment, or by a file that only its owner can read."""

import getpass
import hashlib
import json
import os
import sys
from contextlib import suppress
from pathlib import Path

from pokerdice.text import passes_for_the_service
from pokerdice_cli.commands.refusals import typed_as
from pokerdice_cli.files import write_whole
from pokerdice_cli.terminal import remark
from pokerdice_client import Failure, Player, Refused, Service
from pokerdice_client.address import identity_of, parse
from pokerdice_client.routes import Routes

TOKEN = "POKERDICE_TOKEN"
FOR_A_NEW_GUEST = "If you have no account there, add --as NAME for a new guest."
_HOW_TO_SIGN_IN = (
    f"Use `pokerdice login CODE`. In a script, set {TOKEN} to what `pokerdice whoami --token` "
    "prints where you are signed in."
)


def reader(url: str) -> Routes:
    """For what anyone may watch. Whoever is signed in gets their own view of it."""
    service = Service(url)
    if player := known_player(service):
        return player.api
    if service.api.get_config()["public_reads"]:
        return service.public
    if sys.stdin.isatty():
        return new_guest(service).api
    raise nobody_signed_in(service, "Watching there takes an account.")


def player_or_guest(url: str, name: str | None) -> Player:
    """`name` is that of `--as`. Only it, or a person at a terminal, makes a new guest."""
    service = Service(url)
    if player := known_player(service):
        refuse_another_name(player, name)
        return player
    if name or sys.stdin.isatty():
        return new_guest(service, name)
    raise nobody_signed_in(service, FOR_A_NEW_GUEST)


def signed_in(url: str) -> Player:
    """For what a new guest could not do anyway."""
    service = Service(url)
    if player := known_player(service):
        return player
    raise nobody_signed_in(service)


def new_guest(service: Service, name: str | None = None) -> Player:
    name, hint = name or _login_name(), _if_it_has_moved()
    with typed_as({"name": "--as"}):
        save(player := service.sign_in(name))
    remark(f"Signed in as {name}, a new guest whose only key is saved on this computer.")
    remark("`pokerdice rename NAME` changes the name. `pokerdice login CODE` signs in as another.")
    if hint:
        remark(hint)
    return player


def refuse_another_name(player: Player, name: str | None) -> None:
    """What was meant for one player must not be done as another."""
    if name and name != (own := player.api.get_me()["name"]):
        how = f"by {TOKEN}" if TOKEN in os.environ else "on this computer"
        raise Failure(
            f"--as: {own} is signed in {how}. Leave it out to act as them, or change their name "
            "with `pokerdice rename NAME`. For another account, set XDG_CONFIG_HOME to another "
            f"folder, and leave {TOKEN} unset.",
            2,
        )


def nobody_signed_in(service: Service, also: str = "") -> Failure:
    parts = f"Nobody is signed in to {service.url}.", _if_it_has_moved(), _HOW_TO_SIGN_IN, also
    return Failure(" ".join(filter(None, parts)))


def _if_it_has_moved() -> str:
    """Nothing that a service says of itself proves that it may have another address's token."""
    if not (saved := _saved_addresses()):
        return ""
    path, address = saved[-1]
    return (
        f"The sign-in in {path} is sent only to {address}. "
        "If that service has moved here, your recovery code still works."
    )


def known_player(service: Service) -> Player | None:
    """A token in the environment comes before the file, and is never saved."""
    if TOKEN not in os.environ:
        return saved_player(service)
    # A secret that a job could not find comes as empty text, and must not make a guest.
    if not (token := os.environ[TOKEN].strip()):
        raise Failure(f"{TOKEN} is set, but empty. {_HOW_TO_SIGN_IN}", 2)
    try:
        return service.resume(token)
    except Refused as refusal:
        if refusal.status not in (401, 422):
            raise
        raise Failure(
            f"{service.url} does not know the token in {TOKEN}. {_HOW_TO_SIGN_IN}"
        ) from None


def saved_player(service: Service) -> Player | None:
    path = file_of(service)
    try:
        saved = json.loads(path.read_bytes())
        player = Player(service, saved["player_id"], saved["refresh_token"])
    except FileNotFoundError:
        return None
    except (OSError, ValueError, KeyError, TypeError):
        raise Failure(f"Cannot read the sign-in in {path}. Fix it, or move it away.", 2) from None
    try:
        player.refresh()
    except Refused as refusal:
        if refusal.code != "invalid_refresh_token":
            raise
        # The file may be the only key to this guest's tournaments, so it is never replaced unasked.
        raise SignedOut(
            f"The service no longer knows the sign-in in {path}. Use `pokerdice login CODE`, or "
            "`pokerdice logout` to be a new guest."
        ) from None
    return player


class SignedOut(Failure):
    pass


def save(player: Player) -> None:
    fields = {
        "api": player.service.url,
        "player_id": player.id,
        "refresh_token": player.refresh_token,
    }
    write_whole(file_of(player.service), [json.dumps(fields)])


def file_of(service: Service) -> Path:
    """A file may be named after any spelling of the address, so each file's own is read."""

    def named_for(address: str) -> Path:
        return _folder() / f"{hashlib.sha256(address.encode()).hexdigest()[:16]}.json"

    if named_for(service.url).exists():
        return named_for(service.url)
    identity = identity_of(service.url)
    for path, address in _saved_addresses():
        if identity_of(address) == identity:
            return path
    return named_for(identity)


def _saved_addresses() -> list[tuple[Path, str]]:
    """Of each file that can be read, oldest first."""
    found = []
    for path in sorted(_folder().glob("*.json"), key=lambda path: path.stat().st_mtime):
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError, Failure):
            found.append((path, str(parse(json.loads(path.read_bytes())["api"]))))
    return found


def _login_name() -> str:
    login = getpass.getuser()[:32]
    return "Guest" if passes_for_the_service(login) else login


def _folder() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "pokerdice"
