"""Users of the pool: the operator's own, and the guests that earlier versions made there."""

from unittest.mock import patch

import pytest

from pokerdice.aws import runtime
from pokerdice.eventsourcing.ports import Unavailable
from pokerdice_cli.admin.moderation import change_player
from pokerdice_cli.admin.repair import rebuild_all
from tests.support.lambdas import NOBODY, Caller, holder_of, sweep
from tests.support.service import running
from tests.support.users import session_of

OLD_ID, OLD_NAME = "0b8c0d1e-0000-4000-8000-000000000001", f"guest-{1:064}"
REFUSED = (401, "invalid_refresh_token")


def refresh(token, **headers):
    return NOBODY.post("/v1/auth/refresh", {"refresh_token": token}, **headers)


def devices_of(player):
    return sorted(each["device"] for each in player.get("/v1/me/sessions")["items"])


@pytest.fixture
def old_phone(backend):
    """Gives a function that gives the refresh token of one more device of an old guest."""
    backend.profiles.change(OLD_ID, name="Otter")
    return lambda: backend.pool.sign_in(OLD_ID, username=OLD_NAME)


def test_an_old_guest_comes_back_after_a_year_and_then_needs_no_pool(backend, old_phone):
    token = old_phone()
    backend.clock.skip(days=366)
    otter = holder_of(refresh(token, user_agent="Mozilla/5.0 (Linux; Android 14) Chrome/130"))
    me = otter.get("/v1/me").json
    assert (me["player_id"], me["name"], me["is_guest"]) == (OLD_ID, "Otter", True)
    assert devices_of(otter) == ["Chrome, Android"]
    assert otter.post("/v1/me/recovery-code").status == 200
    backend.pool.refresh = None
    assert refresh(token)["player_id"] == OLD_ID


def test_the_pool_revokes_their_token_once_no_restore_needs_it_and_it_still_works_here(
    backend, old_phone
):
    token, revoked = old_phone(), []
    for days in (0, 34, 2, 1):
        backend.clock.skip(days=days)
        assert refresh(token).status == 200
        revoked.append(len(backend.pool.revoked))
    assert revoked == [0, 0, 1, 1]


def test_a_pool_that_is_down_delays_only_the_revoking(backend, old_phone, monkeypatch):
    def down(_):
        raise Unavailable("throttled")

    refresh(token := old_phone())
    backend.clock.skip(days=36)
    with monkeypatch.context() as fault:
        fault.setattr(backend.pool, "revoke", down)
        assert refresh(token).status == 200
    assert (refresh(token).status, backend.pool.revoked) == (200, [token])


def test_a_token_that_the_pool_gives_an_old_guest_opens_nothing(old_phone):
    thief = Caller(OLD_ID, {"username": OLD_NAME, "origin_jti": "a new sign-in"})
    assert thief.send("DELETE", "/v1/me").json == {"message": "Unauthorized"}


@pytest.mark.parametrize("was_seen", [True, False])
def test_an_old_device_that_is_signed_out_stays_so(backend, old_phone, was_seen):
    kept, lost = old_phone(), old_phone()
    row = {"pk": OLD_ID, "sk": f"session#{session_of(lost)}", "seen": "2030-01-01T00:00:00Z"}
    backend.views.put(row | {"device": "iPhone", "token": "a token in clear"})
    backend.views.delete({"pk": "service", "sk": "migration"})
    sweep(backend)
    assert "in clear" not in str([*backend.views.scan(), *backend.players.scan()])
    otter = holder_of(refresh(kept))
    assert devices_of(otter) == ["App", "iPhone"]
    if was_seen:
        assert refresh(lost).status == 200
    assert otter.send("DELETE", f"/v1/me/sessions/{session_of(lost)}").status == 204
    assert (refresh(lost).problem, backend.pool.revoked) == (REFUSED, [lost])
    assert devices_of(otter) == ["App"]


def test_one_that_was_signed_out_before_the_upgrade_stays_so(backend, old_phone):
    lost = old_phone()
    backend.players.put({"pk": OLD_ID, "sk": f"unrevoked#{session_of(lost)}"})
    assert (refresh(lost).problem, backend.pool.revoked) == (REFUSED, [lost])


def test_a_deleted_old_guest_does_not_come_back_by_another_device(old_phone):
    first, second = old_phone(), old_phone()
    assert holder_of(refresh(first)).send("DELETE", "/v1/me").status == 204
    assert refresh(first).problem == refresh(second).problem == REFUSED


def test_a_users_device_is_listed_and_signed_out_like_a_guests(backend):
    kept, lost = (backend.pool.sign_in("a") for _ in range(2))
    user, other = holder_of(refresh(kept)), holder_of(refresh(lost))
    assert (devices_of(user), user.get("/v1/me")["is_guest"]) == (["App", "App"], False)
    user.send("DELETE", f"/v1/me/sessions/{session_of(lost)}")
    assert other.post("/v1/matches").problem == (401, "signed_out")
    assert (refresh(lost).problem, backend.pool.revoked) == (REFUSED, [lost])


def test_a_user_who_deletes_their_account_and_signs_in_again_is_a_new_player(backend):
    ids = []
    for name in ("Otter", "Lynx", "Ibex"):
        backend.clock.skip(minutes=1)
        token = backend.pool.sign_in("a", auth_time=int(backend.clock.now().timestamp()))
        user = holder_of(refresh(token))
        assert user.get("/v1/me")["name"] is None
        assert user.send("PATCH", "/v1/me", {"name": name})["player_id"] == user.id
        ids.append(user.id)
        assert user.send("DELETE", "/v1/me").status == 204
        assert user.post("/v1/matches").problem == (401, "account_deleted")
        assert refresh(token).problem == REFUSED
    assert (ids[0], len(set(ids))) == ("a", 3)


def test_a_banned_user_stays_banned_after_deleting_their_account_until_it_is_lifted(backend):
    def sign_in():
        backend.clock.skip(minutes=1)
        return refresh(backend.pool.sign_in("a", auth_time=int(backend.clock.now().timestamp())))

    user = holder_of(sign_in())
    user.send("PATCH", "/v1/me", {"name": "Otter"})
    change_player(backend, "a", banned=True)
    assert user.send("DELETE", "/v1/me").status == 204
    assert "Otter" not in str(backend.players.scan())
    assert sign_in().problem == (403, "banned")
    change_player(backend, "a", banned=False)
    assert holder_of(sign_in()).post("/v1/matches").status == 201


def test_a_rebuild_deletes_no_user_of_the_pool(backend, monkeypatch):
    holder_of(refresh(backend.pool.sign_in("a"))).send("DELETE", "/v1/me")
    sweep(backend)
    monkeypatch.setattr(backend.pool, "delete", (deleted := []).append)
    rebuild_all(backend)
    sweep(backend)
    assert deleted == []


def signs_in_afresh(**claims):
    backend = runtime.backend
    backend.clock.skip(minutes=1)
    token = backend.pool.sign_in("a", auth_time=int(backend.clock.now().timestamp()), **claims)
    return holder_of(refresh(token))


def deletes_while_the_pool_is_down(user):
    with patch.object(runtime.backend.pool, "delete", side_effect=Unavailable("down")):
        assert user.send("DELETE", "/v1/me").status == 503


@pytest.mark.parametrize("way", ["restore", "restore_the_tables"])
@pytest.mark.parametrize("is_second_account", [False, True])
def test_a_restore_finishes_a_deletion_that_had_not_reached_the_pool(way, is_second_account):
    with running() as (service, faults):
        if is_second_account:
            signs_in_afresh(username="Google_1").send("DELETE", "/v1/me")
            service.wait(120)
        deletes_while_the_pool_is_down(signs_in_afresh(username="Google_1"))
        assert getattr(service, way)(60) == []
        runtime.backend.pool.users = {"Google_1"}
        service.wait(120)
        assert (runtime.backend.pool.users, len(faults)) == (set(), 1)
        assert "Google_1" not in str(runtime.backend.players.scan())


def test_a_late_deletion_spares_the_user_of_a_player_who_has_come_back(backend):
    deletes_while_the_pool_is_down(signs_in_afresh(username="otter"))
    again = signs_in_afresh(username="otter")
    backend.pool.users = {"otter"}
    sweep(backend)
    assert backend.pool.users == {"otter"}
    assert again.send("DELETE", "/v1/me").status == 204
    assert backend.pool.users == set()
