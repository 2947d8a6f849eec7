"""What the reads tell a client, so that it need not guess. Each is one short story in memory."""

from typing import get_args

import pytest

from pokerdice.tournament.options import FormatName
from pokerdice_cli.draw.tournament import own_line
from tests.support.club import AUDITOR, OWNER, WHY, Club


@pytest.fixture
def club(service):
    """Makes one. Otter, Lynx, Ibex and Marten are the first four seeds."""

    def opened(size, format="single_elimination", joins=True, starts=True, **options):
        match = {"length": 1, "turn_seconds": 600} | options.pop("match", {})
        settings = {"name": "Cup", "format": format, "seeding": "join_order", "match": match}
        club = Club(service, settings | options, size)
        for name in club.players if joins else ():
            club.join(name)
        if joins and starts:
            club.start(OWNER)
        service.catch_up()
        return club

    return opened


def do(club, *steps):
    for name, *arguments in steps:
        answer = getattr(club, name)(*arguments)
        assert getattr(answer, "status", 200) < 300, answer.text
        club.service.catch_up()
    return club


def test_my_match_is_one_in_which_it_is_my_turn(club):
    cup = club(4, "round_robin")
    own = cup.items(f"/matches?player_id={cup.ids['Otter']}")
    for slot, is_wanted in zip(own, (False, False, True), strict=True):
        turn = cup.read(f"/v1/matches/{slot['match_id']}")["turn"]
        if (turn["player_id"] == cup.ids["Otter"]) != is_wanted:
            do(cup, ("move", slot["slot"]))
    me = cup.read("", "Otter")["me"]
    assert (me["match_id"], me["your_turn"]) == (own[2]["match_id"], True)
    assert len(me["open_match_ids"]) == 3


def test_an_overturn_is_offered_until_the_next_match_has_a_move(club):
    cup = do(club(4), ("resign", "Marten", 1), ("resign", "Ibex", 2))

    def actions(name=OWNER):
        return [slot["actions"] for slot in cup.items("/matches", name)]

    assert actions() == [["overturn"], ["overturn"], ["extend", "award"]]
    assert actions("Otter") == [[], [], []]
    do(cup, ("delete_account", "Marten"))
    assert actions()[:2] == [[], ["overturn"]]
    do(cup, ("move", 3))
    assert actions()[:2] == [[], []]


def test_a_visitor_is_told_whether_they_could_join_before_they_have_an_account(club):
    cup = do(club(2, joins=False, capacity=2), ("load_roster", OWNER, "Otter", "Lynx"))
    otters, lynxs = (row["invite_code"] for row in cup.items("/roster", OWNER))
    do(cup, ("use_link", "Otter"))

    def joining(code):
        read = cup.read(f"/v1/public/tournaments/{cup.id}?invite_code={code}", None)
        return tuple(read["joining"][each] for each in ("invitation", "refusal", "claims_row"))

    assert joining("") == (None, "not_invited", False)
    assert joining("guess") == ("wrong", "not_invited", False)
    assert joining(cup.code) == ("open", "tournament_full", False)
    assert joining(otters) == ("used", "invite_code_used", False)
    assert joining(lynxs) == ("personal", None, True)
    assert [each["is_full"] for each in cup.items("/v1/me/tournaments", OWNER)] == [True]
    assert [cup.read("", name)["is_organiser"] for name in (OWNER, "Otter")] == [True, False]


def test_a_place_that_was_left_is_told_from_a_bye(club):
    cup = do(club(3), ("withdraw", "Otter"))

    def leavers():
        page = cup.read("/matches")
        return [[page["names"][id] for id in slot["vacated_by"]] for slot in page["items"]]

    assert leavers() == [[], [], ["Otter"]]
    do(cup, ("resign", "Ibex", 2))
    assert (cup.slot(3)["status"], leavers()) == ("bye", [[], [], ["Otter"]])


def test_my_list_says_where_i_stand(club):
    cup = do(club(4), ("resign", "Marten", 1), ("disqualify", OWNER, "Ibex"))

    def states():
        return [cup.items("/v1/me/tournaments", name)[0]["state"] for name in (*cup.players, OWNER)]

    assert states() == ["to_play", "to_play", "removed", "out", None]
    do(cup, ("resign", "Lynx", 3))
    assert states() == ["champion", None, "removed", None, None]


def test_standings_open_on_my_page_and_say_what_was_struck_out(club):
    cup = do(club(5, "round_robin"), ("withdraw", "Otter"))
    page = cup.read(f"/standings?limit=2&player_id={cup.ids['Otter']}", AUDITOR)
    assert [(row["rank"], row["struck_out"]) for row in page["items"]] == [(5, True)]
    assert (page["next"], page["ranked_by"][:2]) == (None, ["wins", "in_hand"])
    before = cup.read(f"/standings?limit=2&cursor={page['previous']}")["items"]
    assert [(row["rank"], row["in_hand"]) for row in before] == [(3, 3), (4, 3)]


def test_a_ruling_is_told_in_the_match_the_inbox_and_the_changes(club):
    cup = do(club(4), ("resign", "Marten", 1), ("award", OWNER, 2, "Ibex"))
    first, second = (slot["match_id"] for slot in cup.items("/matches")[:2])

    def told(name, match_id):
        [row] = (
            r for r in cup.items("/v1/me/matches?status=decided", name) if r["match_id"] == match_id
        )
        ruling = cup.read(f"/v1/matches/{match_id}")["ruling"]
        assert ruling == row["ruling"]
        return ruling and (ruling["type"], cup.names[ruling["winner_id"]])

    assert (told("Otter", first), told("Lynx", second)) == (None, ("awarded", "Ibex"))
    assert cup.items("/v1/me/matches?status=cancelled", "Lynx") == []
    do(cup, ("award", OWNER, 1, "Marten"), ("restore", 0))
    assert told("Otter", first) == ("overturned", "Marten")
    assert [each["overturned"] for each in cup.items("/changes")] == [True, False]
    do(cup, ("award", OWNER, 1, "Otter"))
    assert told("Marten", first) is None


def unseen(cup, name, what="matches"):
    return cup.items(f"/v1/me/{what}?status=unseen", name)


def test_an_ending_is_news_until_it_is_seen_and_again_when_it_is_overturned(club):
    cup = club(4)
    seen = f"/v1/matches/{cup.slot(1)['match_id']}/seen"
    assert cup.send("Otter", "POST", seen).status == 204
    do(cup, ("resign", "Marten", 1))
    assert (len(unseen(cup, "Otter")), unseen(cup, "Marten")) == (1, [])
    cup.send("Otter", "POST", seen)
    assert unseen(cup, "Otter") == []
    do(cup, ("award", OWNER, 1, "Marten"), ("cancel", OWNER))
    assert [row["ruling"]["type"] for row in unseen(cup, "Otter")] == ["overturned"]
    do(cup, ("wait", 7 * 86_400 + 1))
    assert unseen(cup, "Otter") == []


def test_a_match_that_is_given_back_to_its_winner_is_news_to_both(club):
    cup = do(club(4), ("resign", "Marten", 1), ("award", OWNER, 1, "Marten"), ("wait", 5))
    for name in ("Otter", "Marten"):
        cup.send(name, "POST", f"/v1/matches/{cup.slot(1)['match_id']}/seen")
    do(cup, ("award", OWNER, 1, "Otter"))
    for name in ("Otter", "Marten"):
        [row] = unseen(cup, name)
        assert (row["winner_id"], row["ruling"]) == (cup.ids["Otter"], None)


@pytest.mark.parametrize("starts", [False, True])
def test_a_removal_is_news_until_it_is_seen(club, starts):
    cup = club(4, starts=starts)
    cup.send("Lynx", "POST", f"{cup.path}/seen")
    do(cup, ("disqualify", OWNER, "Lynx"))
    assert [row["state"] for row in unseen(cup, "Lynx", "tournaments")] == ["removed"]
    assert len(cup.items("/v1/me/tournaments", "Lynx")) == starts
    cup.send("Lynx", "POST", f"{cup.path}/seen")
    assert unseen(cup, "Lynx", "tournaments") == unseen(cup, "Otter", "tournaments") == []


def test_a_removal_is_news_also_to_someone_who_was_out_already(club):
    cup = do(club(4), ("resign", "Marten", 1), ("disqualify", OWNER, "Marten"))
    assert [row["state"] for row in unseen(cup, "Marten", "tournaments")] == ["removed"]


def test_a_removal_after_the_finish_is_news_and_one_from_before_it_no_longer(club):
    cup = do(club(4), ("resign", "Marten", 1), ("disqualify", OWNER, "Ibex"), ("resign", "Lynx", 3))
    do(cup, ("disqualify", OWNER, "Marten"))
    [row] = unseen(cup, "Marten", "tournaments")
    assert (row["status"], row["state"]) == ("finished", "removed")
    cup.send("Marten", "POST", f"{cup.path}/seen")
    assert unseen(cup, "Marten", "tournaments") == unseen(cup, "Ibex", "tournaments") == []


@pytest.mark.parametrize("format", get_args(FormatName))
def test_my_list_has_the_tournaments_own_state_after_every_result(club, format):
    cup = club(6, format, **({"group_size": 3} if format == "groups_then_knockout" else {}))
    names = {player_id: name for name, player_id in cup.ids.items()}
    while slot := next((s for s in cup.items("/matches") if s["status"] == "playing"), None):
        for name in cup.players:
            [row] = cup.items("/v1/me/tournaments", name)
            assert row["state"] == cup.send(name, "GET", cup.path)["me"]["state"]
        loser = cup.read(f"/v1/matches/{slot['match_id']}")["seats"][0]["player_id"]
        do(cup, ("resign", names[loser], slot["slot"]))
    assert cup.items("/v1/me/tournaments", OWNER)[0]["status"] == "finished"


class Rivals:
    """Otter and Lynx, after their first match."""

    def __init__(self, club):
        self.club = do(club, ("resign", "Lynx", 1))
        self.path = f"/v1/matches/{club.slot(1)['match_id']}"

    def told(self):
        both = (self.club.read(self.path, name)["rematch"] for name in ("Otter", "Lynx"))
        return [each["refusal"] or each["state"] for each in both]

    def ask(self, name, **headers):
        return self.club.send(name, "POST", f"{self.path}/rematch", **headers)

    def end(self, offer, name, how):
        assert (
            self.club.send(name, "POST", f"/v1/matches/{offer['match']['id']}/{how}").status == 200
        )
        self.club.service.catch_up()


def test_an_older_match_gives_a_new_rematch_but_a_retry_does_not(club):
    rivals, key = Rivals(club(2)), {"idempotency_key": "k" * 16}
    assert rivals.told() == ["available", "available"]
    first = rivals.ask("Otter")
    assert rivals.told() == ["asked", "offered"]
    rivals.ask("Lynx", **key)
    assert rivals.told() == ["playing", "playing"]
    rivals.end(first, "Lynx", "resign")
    assert rivals.ask("Lynx", **key)["match"]["id"] == first["match"]["id"]
    assert rivals.told() == ["available", "available"]
    assert rivals.ask("Lynx")["match"]["status"] == "waiting"


def test_only_an_offer_that_was_declined_counts_as_turned_down(club):
    rivals = Rivals(club(2))
    for name, how in [("Otter", "resign")] * 3 + [("Lynx", "decline")] * 3:
        assert rivals.told() == ["available", "available"]
        rivals.end(rivals.ask("Otter"), name, how)
    assert rivals.told() == [rivals.ask("Otter").problem[1]] * 2 == ["too_many_rematches"] * 2
    declined = [row["declined"] for row in unseen(rivals.club, "Otter") if not row["winner_id"]]
    assert declined == [[rivals.club.ids["Lynx"]]] * 3


@pytest.mark.parametrize("code", ["cannot_invite", "blocked"])
def test_no_rematch_is_offered_with_the_deleted_or_the_blocked(club, code):
    rivals = Rivals(cup := club(2))
    block = "PUT", f"/v1/me/blocks/{cup.ids['Otter']}"
    cup.send("Lynx", *(block if code == "blocked" else ("DELETE", "/v1/me")))
    assert cup.read(rivals.path, "Otter")["rematch"]["refusal"] == code
    assert rivals.ask("Otter").problem[1] == code


def test_closing_a_table_never_resigns_a_match(club):
    cup = club(2, joins=False)
    table = cup.send("Otter", "POST", "/v1/matches", {"invite": [cup.ids["Lynx"]]})["match"]["id"]
    assert cup.read(f"/v1/public/matches/{table}", None)["join_refusal"] == "seat_reserved"
    assert cup.read(f"/v1/matches/{table}", "Lynx")["join_refusal"] is None
    cup.send("Lynx", "POST", f"/v1/matches/{table}/join")
    closing = cup.send(
        "Otter", "POST", f"/v1/matches/{table}/resign", {"expected_status": "waiting"}
    )
    assert closing.problem == (412, "state_changed")


@pytest.mark.parametrize(
    ("changes", "fault", "params"),
    [
        ({"name": "x" * 101}, "too_long", {"most": 100}),
        ({"name": " "}, "blank", None),
        ({"name": "a\nb"}, "control_characters", None),
        ({"match": {"length": 0}}, "too_small", {"least": 1}),
        ({"capacity": 2}, "below_entrants", {"least": 3}),
        ({"format": "round_robin", "capacity": 33}, "too_large", {"most": 32}),
        ({"starts_at": "2020-01-01T00:00:00Z"}, "in_the_past", None),
        ({"rounds": 3}, "no_such_option", None),
        ({"colour": "red"}, "unknown_field", None),
    ],
)
def test_a_fields_fault_has_a_name_and_its_values(club, changes, fault, params):
    cup = club(3, starts=False)
    problem = cup.send(OWNER, "PATCH", cup.path, changes).json
    assert (problem["fault"], problem.get("params")) == (fault, params)


def test_a_rosters_fault_names_its_row(club):
    cup = do(club(2, joins=False, capacity=2), ("load_roster", OWNER, "Otter", "Lynx"))

    def upload(text, query=""):
        return cup.send(OWNER, "POST", f"{cup.path}/roster{query}", text, content_type="text/csv")

    problem = upload("name,seed\nIbex,1\nRaven,1").json
    assert problem["fault"] == "repeated_seed"
    assert problem["params"] == {"file_row": 3, "text": "Raven, 1", "seed": 1, "other_row": 2}
    preview = upload("name\nOtter of the club\nIbex\nRaven", "?preview=true")["preview"]
    assert preview["removed_rows"] == [2]
    assert preview["problem"]["params"] == {"needed": 3, "most": 2, "largest": 4096}


def test_an_old_screen_does_not_undo_a_rename(club):
    cup = club(2, joins=False)

    def rename(name):
        return cup.send("Otter", "PATCH", "/v1/me", {"name": name, "expected_name": "Otter"})

    assert rename("Oter")["name"] == rename("Oter")["name"] == "Oter"
    assert (rename("Otter").status, rename("Otter").json["params"]) == (412, {"now": "Oter"})


def test_equal_ratings_share_a_rank_across_pages(club):
    cup = club(6, "swiss")
    for slot in (1, 2, 3):
        do(cup, ("play", slot))
    ranks, query = [], ""
    while query is not None:
        page = cup.read(f"/v1/leaderboard?limit=2{query}")
        ranks += [row["rank"] for row in page["items"]]
        query = page["next"] and f"&cursor={page['next']}"
    own = [cup.read("/v1/leaderboard/me", name)["rank"] for name in cup.players]
    assert ranks == sorted(own) == [1, 1, 1, 4, 4, 4]


def test_the_terminal_says_whom_i_wait_for(club):
    cup = do(club(4), ("resign", "Marten", 1))
    assert own_line(cup.read("", "Otter")) == "You are waiting. Still to finish: Lynx v Ibex."
    do(cup, ("resign", "Ibex", 2))
    assert own_line(cup.read("", "Marten")) == "You are out. You are number 3."


def test_one_who_is_put_out_by_a_ruling_is_given_it(club):
    cup = do(club(4), ("resign", "Marten", 1), ("award", OWNER, 1, "Marten"), ("resign", "Ibex", 2))
    ruling = cup.read("", "Otter")["me"]["ruling"]
    assert (ruling["slot"], ruling["overturned"], ruling["reason"]) == (1, True, WHY["reason"])
    assert [cup.read("", name)["me"]["ruling"] for name in ("Marten", "Ibex")] == [None, None]
