"""Addresses, and the mails that go to them. A turn here lasts eight hours."""

import re
from contextlib import suppress

import pytest

from pokerdice.aws import runtime
from pokerdice.eventsourcing.ports import Unavailable
from pokerdice.eventsourcing.refusal import TryLater
from pokerdice.service.notifications.ports import Watch
from pokerdice.service.players.addresses import MOST_A_DAY, send_link_codes
from pokerdice_cli.admin.transfer import take_backup
from tests.support.club import OWNER, WHY
from tests.support.editions import CUP, Editions
from tests.support.lambdas import invoke

HOUR, ADDRESS = 3600, "otter@example.com"
TURN, WARNING = "It is your turn in Poker Dice", "Your turn in Poker Dice runs out soon"


@pytest.fixture
def club(service):
    service.mailer.is_on = True
    return Editions(service, CUP | {"match": {"turn_seconds": 8 * HOUR}}, 3)


def ask(club, name="Otter", address=ADDRESS, **more):
    return club.send(name, "PUT", "/v1/me/email", {"address": address, **more})


def post(club, path, body=None, **headers):
    return club.send(None, "POST", f"/v1/auth/{path}", body, **headers)


def taken(club):
    """The mails since it was last asked."""
    mails, club.service.mailer.sent = club.service.mailer.sent, []
    return mails


def token_in(mail):
    return re.search(r"/email/\w+/(\S+)", mail.text)[1]


def give(club, name="Otter", address=ADDRESS, **more):
    ask(club, name, address, **more)
    assert post(club, "email/confirm", {"token": token_in(taken(club)[-1])}).status == 204


def own(club, name="Otter"):
    return tuple(club.send(name, "GET", "/v1/me/email").json.values())


def subjects(club, minutes):
    """The sweeper runs every five of those."""
    for _ in range(minutes // 5):
        club.wait(300)
        invoke("sweeper", {"grace_seconds": 0})
    return [each.subject for each in club.service.mailer.sent]


def otters_turn(club, seconds=8 * HOUR):
    """A new match against Lynx."""
    match = club.send("Otter", "POST", "/v1/matches", {"turn_seconds": seconds})["match"]["id"]
    path = f"/v1/matches/{match}"
    club.send("Lynx", "POST", f"{path}/join")
    club.service.catch_up()
    if club.read(path)["turn"]["player_id"] != club.ids["Otter"]:
        club.send("Lynx", "POST", f"{path}/roll")
        club.send("Lynx", "POST", f"{path}/settle")
    club.service.catch_up()
    return path


def test_nothing_but_the_confirmation_goes_to_an_address_until_it_is_confirmed(club):
    club.send("Otter", "PATCH", "/v1/me", {"name": "Buy my wares"})
    assert ask(club, address=" Otter@Example.com ")["pending_address"] == ADDRESS
    [mail] = taken(club)
    assert (mail.to, "wares" in f"{mail}") == (ADDRESS, False)
    otters_turn(club)
    assert post(club, "email", {"address": ADDRESS}).status == 204
    assert subjects(club, 7 * 60) == []
    for _ in range(2):
        assert post(club, "email/confirm", {"token": token_in(mail)}).status == 204
    assert (own(club), own(club, "Lynx")) == ((ADDRESS, None, True), (None, None, False))


@pytest.mark.parametrize("why", ["a day", "a sign-out", "a removal", "a deletion", "a guess"])
def test_a_confirmation_is_void_after(club, why):
    ask(club)
    token = token_in(taken(club)[0])
    session = club.send("Otter", "GET", "/v1/me/sessions")["items"][0]["id"]
    paths = {"a sign-out": f"/sessions/{session}", "a removal": "/email", "a deletion": ""}
    if why in paths:
        assert club.send("Otter", "DELETE", f"/v1/me{paths[why]}").status == 204
    club.wait((24 * HOUR + 1) * (why == "a day"))
    token = token[:-32] + "a" * 32 if why == "a guess" else token
    assert post(club, "email/confirm", {"token": token}).problem == (401, "invalid_code")


@pytest.mark.parametrize("typed", ["otter", "a@b", "a@b.c, d@e.f", "a@b.c\nBcc: d@e.f", "å@b.no"])
def test_what_is_not_one_address_is_refused(club, typed):
    assert (ask(club, address=typed).problem, taken(club)) == ((422, "invalid_request"), [])


def test_confirmations_are_limited_by_address_by_player_and_by_network(club, monkeypatch):
    spellings = ["ab@example.com", "a.b@example.com", "ab+1@example.com", "ab+2@example.com"]
    answers = [ask(club, *each) for each in zip((*club.players, OWNER), spellings, strict=True)]
    assert [each.json.get("fault") for each in answers] == [None, None, None, "address"]
    answers = [ask(club, address=f"{n}@example.com") for n in range(5)]
    assert [each.json.get("fault") for each in answers] == [None] * 4 + ["player"]
    monkeypatch.setitem(MOST_A_DAY, "network", 9)
    assert (ask(club, "Lynx").json["fault"], len(taken(club))) == ("network", 7)


def test_with_no_sender_no_address_is_taken(club):
    give(club)
    club.service.mailer.is_on = False
    assert own(club) == (ADDRESS, None, False)
    assert ask(club).problem == post(club, "email", {"address": ADDRESS}).problem
    assert ask(club).problem == (403, "email_disabled")


def test_a_guest_gets_back_in_by_mail_and_an_unknown_address_gets_the_same_answer(club):
    give(club)
    answers = [post(club, "email", {"address": x}) for x in (ADDRESS, "nobody@example.com") * 4]
    assert answers[::2] == answers[1::2]
    assert [each.status for each in answers[::2]] == [204, 204, 204, 429]
    code = re.search(r"#/link/(\S+)", taken(club)[0].text)[1]
    assert post(club, "link", {"code": code})["player_id"] == club.ids["Otter"]


def test_a_stranger_on_one_network_cannot_use_up_the_owners_codes(club):
    give(club)

    def from_(network):
        with suppress(TryLater):
            send_link_codes(runtime.backend, ADDRESS, network, "")
        return len(taken(club))

    assert [sum(map(from_, [each] * 9)) for each in ("stranger", "owner", "third")] == [3, 3, 0]


@pytest.mark.parametrize("how", ["replaced", "removed"])
def test_an_address_that_goes_is_told_and_its_codes_are_void(club, how):
    give(club)
    post(club, "email", {"address": ADDRESS})
    code = re.search(r"#/link/(\S+)", taken(club)[0].text)[1]
    if how == "replaced":
        give(club, address="other@example.com")
    else:
        club.send("Otter", "DELETE", "/v1/me/email")
    post(club, "email", {"address": ADDRESS})
    [told] = taken(club)
    assert (told.to, told.subject) == (ADDRESS, "Your address at Poker Dice has changed")
    assert post(club, "link", {"code": code}).problem == (401, "invalid_code")


def test_a_restore_keeps_an_address_but_brings_back_none_that_was_removed_or_deleted(club):
    for name in club.players:
        give(club, name, f"{name}@example.com")
    club.service.restore(60)
    backup = take_backup(runtime.backend)
    club.send("Lynx", "DELETE", "/v1/me/email")
    club.send("Ibex", "DELETE", "/v1/me")
    club.service.import_(backup)
    taken(club)
    for name in club.players:
        post(club, "email", {"address": f"{name}@example.com"})
    assert [each.to for each in taken(club)] == [ADDRESS]
    stored = str([table.scan() for table in club.service.tables])
    assert re.findall(r"\w+@example.com", stored) == [ADDRESS]
    assert stored.count("'owner#") == 1


def test_one_mail_after_an_hour_and_one_with_a_quarter_left_list_all_the_turns(club):
    give(club, time_zone="Europe/Oslo")
    club.send("Lynx", "PATCH", "/v1/me", {"name": "<b>Lynx"})
    assert club.now.isoformat() == "2030-01-01T12:00:00+00:00"
    first = otters_turn(club)
    assert subjects(club, 20) == []
    second = otters_turn(club)
    assert [subjects(club, 35), subjects(club, 10)] == [[], [TURN]]
    assert [subjects(club, 290), subjects(club, 10), subjects(club, 110)] == [
        [TURN],
        [TURN, WARNING],
        [TURN, WARNING],
    ]
    for mail in taken(club):
        assert re.findall(r"#/m/(\w+)", mail.text) == [x.split("/")[-1] for x in (first, second)]
        assert "against <b>Lynx. It runs out on 2030-01-01 21:00 (Europe/Oslo)." in mail.text
        assert "against &lt;b&gt;Lynx." in mail.html


@pytest.mark.parametrize(
    ("then", "expected"), [("roll", [WARNING]), ("roll settle", []), ("resign", [])]
)
def test_a_turn_that_was_seen_gets_only_the_warning_and_one_that_was_played_none(
    club, then, expected
):
    give(club)
    path = otters_turn(club)
    for command in then.split():
        club.send("Otter", "POST", f"{path}/{command}")
    # Whoever wins a round may have the next turn.
    if then == "roll settle" and club.read(path)["turn"]["player_id"] == club.ids["Otter"]:
        for command in then.split():
            club.send("Otter", "POST", f"{path}/{command}")
    assert subjects(club, 7 * 60) == expected


def test_a_short_turn_gets_no_mail(club):
    give(club)
    otters_turn(club, HOUR - 1)
    assert subjects(club, 55) == []


def test_an_open_app_puts_mails_off_but_does_not_cost_the_warning(club, monkeypatch):
    give(club)
    otters_turn(club)
    socket = Watch(club.ids["Otter"], "socket", club.ids["Otter"], club.now)
    monkeypatch.setattr(runtime.backend.watches, "on", lambda subject, now: iter([socket]))
    assert [subjects(club, 6 * 60 + 45), subjects(club, 15)] == [[], [WARNING]]


def test_a_warning_that_fails_for_an_hour_still_comes_once(club, monkeypatch):
    give(club, language="nb")
    otters_turn(club)
    with monkeypatch.context() as outage:
        outage.setattr(club.service.mailer, "send", lambda mail: (_ for _ in ()).throw(Unavailable))
        subjects(club, 7 * 60)
    assert subjects(club, 30) == ["Turen din i Pokerterninger går snart ut"]


def test_challenges_cannot_flood_a_player_nor_use_up_the_warnings(club):
    give(club)
    otters_turn(club)
    for _ in range(12):
        club.send("Ibex", "POST", "/v1/matches", {"invite": [club.ids["Otter"]]})
        subjects(club, 15)
    assert subjects(club, 4 * 60) == ["Poker Dice: You are challenged by Ibex."] * 8 + [WARNING]


def test_a_challenge_just_before_the_warning_does_not_take_its_place(club):
    give(club)
    otters_turn(club)
    subjects(club, 5 * 60 + 15)
    club.send("Ibex", "POST", "/v1/matches", {"invite": [club.ids["Otter"]]})
    assert subjects(club, 60) == [TURN, "Poker Dice: You are challenged by Ibex.", WARNING]


def test_a_ruling_is_mailed(club):
    give(club)
    for name in ("Otter", "Lynx"):
        club.join(name)
    club.start(OWNER)
    club.service.catch_up()
    club._ask(OWNER, "POST /slots/1/award", WHY | {"winner_id": club.ids["Lynx"]})
    [subject] = subjects(club, 5)
    assert subject.endswith(": An organiser has awarded your match to Lynx.")


def test_one_click_stops_the_notices_and_opening_the_link_does_not(club):
    give(club)
    otters_turn(club)
    subjects(club, 65)
    path = taken(club)[0].unsubscribe_url.removeprefix("https://pokerdice.example")
    assert (club.send(None, "GET", path).status, own(club)[2]) == (200, True)
    form = {"content_type": "application/x-www-form-urlencoded"}
    assert club.send(None, "POST", path, "List-Unsubscribe=One-Click", **form).status == 204
    assert (own(club), subjects(club, 6 * 60)) == ((ADDRESS, None, False), [])
    assert (ask(club)["notices"], taken(club)) == (True, [])


def test_an_organiser_sees_whom_nothing_would_reach(club):
    give(club)
    for name in club.players:
        club.join(name)
    for name in ("Otter", "Lynx"):
        club.send(name, "DELETE", "/v1/me/devices/phone")
    listed = [(each["type"], each["player_id"]) for each in club.items("/attention", OWNER)]
    assert listed == [("unreachable", club.ids["Lynx"])]


def test_a_known_address_is_answered_no_later_than_an_unknown_one(club, monkeypatch):
    give(club)
    clock, taken_for = club.service.clock, []
    monkeypatch.setattr(club.service.mailer, "send", lambda mail: clock.skip(seconds=0.7))
    for address in (ADDRESS, "nobody@example.com"):
        began = clock.now()
        assert post(club, "email", {"address": address}).status == 204
        taken_for.append((clock.now() - began).total_seconds())
    assert taken_for == [2, 2]


def test_mail_follows_a_change_of_the_players_language(club):
    give(club)
    club.send("Otter", "PATCH", "/v1/me", {"language": "nb"})
    post(club, "email", {"address": ADDRESS})
    assert [each.subject for each in taken(club)] == ["Logg inn på Pokerterninger"]


def test_a_mistyped_address_has_a_fault_of_its_own(club):
    assert ask(club, address="ola@example,com").json["fault"] == "not_an_address"


def test_a_mail_names_its_turn_though_the_inbox_has_not_heard_of_it(club, monkeypatch):
    give(club)
    monkeypatch.setattr(runtime.backend.projections, "put", lambda _: None)
    match_id = otters_turn(club).rpartition("/")[2]
    assert subjects(club, 7 * 60) == [TURN, WARNING]
    assert [f"/#/m/{match_id}" in each.text for each in taken(club)] == [True, True]
