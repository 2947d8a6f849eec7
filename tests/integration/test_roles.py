"""Who is refused what. Every other test here fails if a function makes a call that it may not."""

from functools import partial

import pytest

from pokerdice.service.budget.ports import Ledger
from pokerdice.service.chat.ports import Webhook
from pokerdice.service.players.ports import Code, Profile, Record, Session
from tests.support.roles import BY_FOLDER, Call, in_the_role_of, is_allowed
from tests.support.table import NOON

WEBHOOK = Webhook("s_1", "on", "slack", "en", NOON, "site", "p", "url")
ACTS = {
    "read the key for push": (lambda b: b.keys.get("vapid"), "notifier players signatures sweeper"),
    "read every key": (lambda b: b.keys.everything(), "notifier players signatures sweeper"),
    "add a key": (lambda b: b.keys.add("vapid", "key"), "players signatures"),
    "ban": (lambda b: b.profiles.change("a", banned=True), ""),
    "lift a ban": (lambda b: b.profiles.change("a", banned=False), ""),
    "write a banned profile": (lambda b: b.profiles.restore(Profile("a", banned=True)), ""),
    "switch maintenance": (lambda b: b.maintenance.save([]), ""),
    "record an operator's act": (lambda b: b.records.put(Record("ban", "a", "b", "", NOON)), ""),
    "make a recovery code": (lambda b: b.codes.put(Code("d", "recovery", "a")), "auth"),
    "make a session": (lambda b: b.sessions.put(Session("a", "s", "App", NOON, "d")), "auth"),
    "scan the players": (lambda b: list(b.profiles.everything()), "sweeper"),
    "record a rating": (
        lambda b: b.ratings.take_over({"pk": "m_1", "sk": "rated"}),
        "players relay sweeper",
    ),
    "keep the ledger": (lambda b: b.ledgers.save(Ledger(NOON, "open", NOON)), "budget"),
    "rename": (lambda b: b.profiles.change("a", name="Otter"), "players sweeper"),
    "write a webhook": (lambda b: b.webhooks.put(WEBHOOK), "organising players sweeper"),
    "write a roster": (lambda b: b.rosters.link("t_1", "t_2", 1), "organising players sweeper"),
}


@pytest.mark.parametrize("name", ACTS)
def test_who_may(backend, name):
    act, folders = ACTS[name]

    def may(folder):
        try:
            with in_the_role_of(folder):
                act(backend)
        except AssertionError:
            return False
        return True

    assert sorted(filter(may, BY_FOLDER)) == folders.split()


def test_only_those_that_push_may_publish():
    publishers = filter(partial(is_allowed, call=Call("sns:Publish")), BY_FOLDER)
    assert sorted(publishers) == ["notifier", "sweeper"]


@pytest.mark.parametrize("action", ["AdminCreateUser", "AdminSetUserPassword"])
def test_no_function_may_make_or_change_a_user_of_the_pool(action):
    assert not [each for each in BY_FOLDER if is_allowed(each, Call(f"cognito-idp:{action}"))]


def test_no_function_may_delete_the_operators_own_users_unless_they_opt_in():
    call = Call("cognito-idp:AdminDeleteUser")
    assert sorted(each for each in BY_FOLDER if is_allowed(each, call)) == ["players", "sweeper"]
    assert not [each for each in BY_FOLDER if is_allowed(each, call, ("DeletesUsers",))]


def test_only_the_budget_may_change_a_throttle():
    assert [each for each in BY_FOLDER if is_allowed(each, Call("apigateway:PATCH"))] == ["budget"]
