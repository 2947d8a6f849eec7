"""The devices that a player is signed in on: a guest's, and those of the pool's users."""

import logging
from dataclasses import replace
from datetime import timedelta

from pokerdice.eventsourcing.ids import fingerprint
from pokerdice.eventsourcing.refusal import Refusal
from pokerdice.service.players import devices, tokens
from pokerdice.service.players.limits import MAX_SESSIONS
from pokerdice.service.players.ports import PoolUser, Ports, Session, Sessions, SignIn
from pokerdice.service.players.profiles import AccountDeleted, require_account, successor_id

# A player may have many from before this limit, and one request has no time to end hundreds.
_ENDED_AT_ONCE = 5
# A rollback, or a restore to a time before the stack knew the token, needs the pool to take it.
# Point-in-time recovery reaches this far back.
_REVOKED_AFTER = timedelta(days=35)


class SignedOut(Refusal):
    def __init__(self) -> None:
        super().__init__("signed_out", "This device was signed out. Sign in again.")


def session_id(user: PoolUser) -> str | None:
    """A pool with revocation off does not tell its sign-ins apart."""
    return user.origin_jti and _id_for(user.origin_jti)


def start(ports: Ports, player_id: str, secret: bytes, device: str) -> SignIn:
    """Signs a guest in. The same `secret` gives the same session, for as long as that lasts."""
    token = tokens.refresh_token(secret)
    session = Session(player_id, _id_for(token), device, ports.clock.now(), tokens.digest(token))
    return _go_on(ports, session, token)


def start_in_the_pool(ports: Ports, user: PoolUser, sign_in: SignIn, device: str) -> SignIn:
    """At each sign-in and refresh of one of the pool's users. Their tokens stay the pool's."""
    player_id = user.id
    while later := successor_id(ports.profiles.get_many([player_id]).get(player_id), user):
        player_id = later
    if id := session_id(user):
        _note(ports, Session(player_id, id, device, ports.clock.now()))
    return replace(sign_in, player_id=player_id)


def refresh(ports: Ports, token: str, device: str) -> SignIn:
    try:
        if sign_in := _refreshed(ports, token, device):
            return sign_in
    except SignedOut:
        # The pool revokes a token only when it is shown it.
        _revoke(ports, token)
    except AccountDeleted:
        pass
    raise Refusal("invalid_refresh_token", "That refresh token is not valid. Sign in again.")


def require_signed_in(sessions: Sessions, player_id: str, id: str | None) -> None:
    if id and sessions.signed_out([(player_id, id)]):
        raise SignedOut


def sign_out(ports: Ports, player_id: str, id: str) -> None:
    """Safe to repeat."""
    session = next((each for each in ports.sessions.of(player_id) if each.id == id), None)
    if session is None and not ports.sessions.signed_out([(player_id, id)]):
        raise Refusal("not_found", "You have no such session. List them again.")
    _end(ports, session or Session(player_id, id, "", ports.clock.now()))


def end_by_token(ports: Ports, refresh_token: str) -> None:
    """For a device that has become another player. It would look like a way back to the first."""
    if session := ports.sessions.find(tokens.digest(refresh_token)):
        _end(ports, session)


def _refreshed(ports: Ports, token: str, device: str) -> SignIn | None:
    now, digest = ports.clock.now(), tokens.digest(token)
    if session := ports.sessions.find(digest):
        if session.adopted_at and now - session.adopted_at > _REVOKED_AFTER:
            session = session._replace(adopted_at=None) if _revoke(ports, token) else session
        return _go_on(ports, session._replace(device=device, last_seen_at=now), token)
    if not token or tokens.is_own(token) or not (found := ports.pool.refresh(token)):
        return None
    user, sign_in = found
    if not user.is_guest:
        return start_in_the_pool(ports, user, sign_in, device)
    # No client ever replaces its refresh token, so from now on the stack knows this one itself.
    adopted = Session(user.id, session_id(user) or _id_for(token), device, now, digest, now)
    return _go_on(ports, adopted, token)


def _go_on(ports: Ports, session: Session, refresh_token: str) -> SignIn:
    _note(ports, session)
    token = tokens.access_token(session.player_id, session.id, ports.entropy(20))
    ports.sessions.grant(tokens.digest(token), session.last_seen_at + tokens.ACCESS_LIFETIME)
    return SignIn(session.player_id, token, tokens.ACCESS_LIFETIME.seconds, refresh_token)


def _note(ports: Ports, session: Session) -> None:
    require_account(ports.profiles, session.player_id)
    require_signed_in(ports.sessions, session.player_id, session.id)
    ports.sessions.put(session)
    # To refuse the newcomer instead would lock out whoever has lost all their devices.
    others = [each for each in ports.sessions.of(session.player_id) if each.id != session.id]
    others.sort(key=lambda each: each.last_seen_at, reverse=True)
    for oldest in others[MAX_SESSIONS - 1 :][-_ENDED_AT_ONCE:]:
        _end(ports, oldest)


def _end(ports: Ports, session: Session) -> None:
    ports.sessions.sign_out(session)
    for device, has_token in ports.devices.of(session.player_id):
        if device.session_id == session.id:
            devices.drop(ports, device, has_token)


def _revoke(ports: Ports, token: str) -> bool:
    """No answer depends on it. After a restore, the pool may be another than the token's."""
    try:
        if not tokens.is_own(token):
            ports.pool.revoke(token)
    except Exception:
        logging.getLogger("pokerdice").warning("Could not revoke a token", exc_info=True)
        return False
    return True


def _id_for(secret: str) -> str:
    return fingerprint("session", secret, size=10)
