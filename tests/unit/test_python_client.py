"""The Python client and `pokerdice bot`, against the real handlers in memory."""

import json

import httpx
import pytest

from pokerdice_client import Failure, FalseReplay, Move, Refused, Service, Unreachable, perfect
from pokerdice_client.live import Live
from tests.support.scripts import scripted


@pytest.fixture
def run(monkeypatch, tmp_path):
    with scripted(monkeypatch, tmp_path) as run:
        monkeypatch.setattr("time.sleep", lambda seconds: None)
        monkeypatch.setattr(Live, "wait", lambda live, was_news: run.service.catch_up())
        run.guest = Service("http://127.0.0.1:1").sign_in
        yield run


@pytest.fixture
def network(run, monkeypatch):
    """Its `fault` is given each request, and what would answer it."""
    answer = httpx.HTTPTransport.handle_request

    def network(transport, request):
        return network.fault(request, lambda: answer(transport, request))

    network.fault = lambda request, send: send()
    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", network)
    return network


def lost(*_):
    raise httpx.ReadError("The network is gone")


def played(player, **rules):
    match_id = player.api.create_match({"bots": 1, "length": 1, **rules})["match"]["id"]
    for _ in player.follow(match_id):
        player.play(match_id, perfect)
    return match_id


def test_a_move_whose_answer_is_lost_is_made_once(run, network):
    sent = []

    def lose_each_first_answer(request, send):
        answer = send()
        if request.url.path.endswith("/roll"):
            sent.append(request.headers["idempotency-key"])
            return lost() if sent.count(sent[-1]) == 1 else answer
        return answer

    otter, network.fault = run.guest("Otter"), lose_each_first_answer
    match_id = played(otter)
    events = otter.api.iter_match_events(match_id)
    own_rolls = [each for each in events if each["type"] == "dice_rolled" and each["seat"] == 0]
    assert len(sent) == 2 * len(own_rolls) > 0
    assert otter.check(match_id).status == "finished"


def test_a_replay_is_false_if_its_dice_are_or_if_it_is_not_what_the_player_saw(run, network):
    otter = run.guest("Otter")
    match_id = played(otter)
    log = [json.loads(line) for line in otter.api.get_replay(match_id).splitlines()]

    def check(events):
        text = "\n".join(map(json.dumps, events))
        network.fault = lambda request, send: httpx.Response(200, text=text)
        return otter.check(match_id)

    with pytest.raises(FalseReplay, match="not what this player saw"):
        check([each | {"at": "2001-01-01T00:00:00.000Z"} for each in log])
    with pytest.raises(FalseReplay, match="dice_rolled"):
        check([each | {"nonce": "other"} if "draw" in each else each for each in log])
    with pytest.raises(Failure, match="is not over"):
        check(log[:4])


def test_lists_are_read_to_their_end_and_refusals_have_their_fields(run, monkeypatch):
    monkeypatch.setattr("pokerdice_client.calls._PAGE_SIZE", 2)
    otter = run.guest("Otter")
    made = {otter.api.create_match()["match"]["id"] for _ in range(5)}
    run.service.catch_up()
    assert {each["match_id"] for each in otter.api.iter_my_matches(status="waiting")} == made
    with pytest.raises(Refused) as refused:
        otter.api.create_match({"length": 99})
    assert (refused.value.field, refused.value.params) == ("length", {"most": 15})
    with pytest.raises(Refused) as refused:
        otter.api.resign(made.pop(), version=99)
    assert refused.value.code == "stale_version"


def test_a_list_has_the_names_of_each_item_that_it_has_given(run, monkeypatch):
    monkeypatch.setattr("pokerdice_client.calls._PAGE_SIZE", 2)
    otter, *others = map(run.guest, ("Otter", "Lynx", "Heron"))
    settings = {"name": "Cup", "format": "swiss", "visibility": "public", "bots": 1}
    cup_id = otter.api.create_tournament(settings)["tournament"]["id"]
    for each in (otter, *others):
        each.api.join_tournament(cup_id)
    otter.api.start_tournament(cup_id)
    rows = otter.api.iter_standings(cup_id)
    shown = [rows.name_of(next(rows)["player_id"]), *(rows.name_of(x["player_id"]) for x in rows)]
    assert sorted(shown) == ["Bot 1", "Heron", "Lynx", "Otter"]
    assert rows.names == {otter.id: "Otter", others[0].id: "Lynx", others[1].id: "Heron"}
    # Its pages have no `names`.
    assert otter.api.iter_leaderboard().whole() == {"items": [], "names": {}}


def test_a_sign_in_goes_on_by_its_token_or_by_a_code(run):
    otter = run.guest("Otter")
    code = otter.api.create_link_code()["code"]
    assert otter.service.sign_in_with_code(code).id == otter.id
    assert otter.service.resume(otter.refresh_token).id == otter.id


def test_a_hotels_page_is_no_answer(run, network):
    network.fault = lambda request, send: httpx.Response(200, html="<p>Welcome</p>")
    with pytest.raises(Unreachable, match="a web page answered"):
        run.guest("Otter")


def test_a_tournament_is_followed_and_played_to_its_end(run):
    players = [run.guest(name) for name in ("Otter", "Lynx", "Heron")]
    settings = {"name": "Cup", "format": "round_robin", "visibility": "public"}
    cup_id = players[0].api.create_tournament(settings | {"match": {"length": 1}})["tournament"][
        "id"
    ]
    for each in players:
        each.api.join_tournament(cup_id)
    players[0].api.start_tournament(cup_id)
    seen = []
    for cup in players[0].follow_tournament(cup_id):
        seen.append(cup["status"])
        run.service.catch_up()
        for slot in players[0].api.iter_tournament_matches(cup_id):
            while slot["status"] == "playing" and (
                turn := players[0].api.get_match(slot["match_id"])["turn"]
            ):
                next(p for p in players if p.id == turn["player_id"]).play(
                    slot["match_id"], perfect
                )
                run.service.catch_up()
    assert (seen[0], seen[-1]) == ("playing", "finished")
    assert cup["winner_id"] in {each.id for each in players}


def stand(view):
    return Move("settle")


def run_bot(run, monkeypatch, steps, *arguments):
    """Each wait of the bot's takes one of the steps. After the last, it is interrupted."""

    def wait(live, was_news):
        if next(steps, "no more") == "no more":
            raise KeyboardInterrupt
        run.service.catch_up()

    monkeypatch.setattr(Live, "wait", wait)
    return run("bot", *arguments)


def until_over(player, match_id):
    while player.api.get_match(match_id)["status"] != "finished":
        player.play(match_id, stand)
        yield
    yield


def test_the_bot_outlives_a_bad_move_a_lost_network_and_a_restart(
    run, network, monkeypatch, tmp_path
):
    (tmp_path / "mine.py").write_text(
        "from pokerdice_client import Move\ndef stand(view):\n"
        "    return Move('settle') if view.rules.game == 'poker_dice' else view.colour\n"
    )
    otter, ids = run.guest("Otter"), {}

    def first_run():
        saved = json.loads(next(tmp_path.glob("pokerdice/*.json")).read_text())
        for game in ("midnight", "poker_dice"):
            rules = {"game": game, "length": 1, "invite": [saved["player_id"]]}
            ids[game] = otter.api.create_match(rules)["match"]["id"]
        working, network.fault = network.fault, lost
        yield from (None, None)
        network.fault = lambda *_: httpx.Response(404, json={"message": "Not Found"})
        yield from (None, None)
        network.fault = working
        yield from (None, None)
        otter.play(ids["midnight"], stand)
        yield from until_over(otter, ids["poker_dice"])
        yield from (None, None)

    done = run_bot(run, monkeypatch, first_run(), f"{tmp_path}/mine.py:stand", "--as", "Robo")
    assert done.code == 0
    assert done.err.count("Trying again") == done.err.count("answers again") == 1
    assert done.err.count(f"{ids['midnight']}: With the dice") == 1
    assert "stand raised AttributeError" in done.err
    match = otter.api.get_match(ids["poker_dice"])
    assert f"{match['id']}: {'lost' if match['winner_id'] == otter.id else 'won'}." in done.out
    assert sorted(match["names"].values()) == ["Otter", "[bot] Robo"]

    assert run_bot(run, monkeypatch, until_over(otter, ids["midnight"]), "perfect").code == 0
    assert [each["forfeit"] for each in otter.api.get_match(ids["midnight"])["seats"]] == [None] * 2


def test_the_bot_enters_a_tournament_and_marks_no_persons_account_unasked(run, monkeypatch):
    cup = run("tournament", "create", "Cup", "--as", "Otter", "--json").json
    for _ in range(2):
        done = run_bot(run, monkeypatch, iter(()), "random", "--join", cup["id"])
        assert (done.code, "--mark" in done.err) == (0, True)
    assert run("tournament", "show", cup["id"], "--json").json["entrant_count"] == 1
    assert "[bot]" not in run("whoami").out
    run_bot(run, monkeypatch, iter(()), "random", "--mark")
    assert "[bot] Otter" in run("whoami").out
    assert "[bot] Otter" in run("tournament", "show", cup["id"]).out


def test_a_bot_with_another_name_or_none_takes_no_persons_place(run, monkeypatch):
    nobody = run_bot(run, monkeypatch, iter(()), "random")
    assert (nobody.code, "--as NAME" in nobody.err) == (1, True)
    run("tournament", "create", "Cup", "--as", "Otter")
    other = run_bot(run, monkeypatch, iter(()), "random", "--as", "Robo", "--mark")
    assert (other.code, "XDG_CONFIG_HOME" in other.err) == (2, True)
    assert "[bot]" not in run("whoami").out


@pytest.mark.parametrize("state", ["withdrawn", "removed"])
def test_a_restart_leaves_the_bot_out_of_a_tournament_that_it_is_out_of(run, monkeypatch, state):
    otter, robo = run.guest("Otter"), run.guest("Robo")
    settings = {"name": "Cup", "format": "swiss", "visibility": "public"}
    cup = otter.api.create_tournament(settings)["tournament"]["id"]
    monkeypatch.setenv("POKERDICE_TOKEN", robo.refresh_token)
    assert "Entered in Cup." in run_bot(run, monkeypatch, iter(()), "random", "--join", cup).out
    if state == "withdrawn":
        robo.api.withdraw(cup)
    else:
        otter.api.disqualify(cup, {"player_id": robo.id, "reason": "No programs"})
    again = run_bot(run, monkeypatch, iter(()), "random", "--join", cup)
    assert (again.code, f"In Cup: {state}." in again.out) == (0, True)
    assert otter.api.get_tournament(cup)["entrant_count"] == 0


def test_the_bot_tells_once_of_maintenance_and_of_its_end(run, monkeypatch):
    otter, robo = run.guest("Otter"), run.guest("Robo")
    monkeypatch.setenv("POKERDICE_TOKEN", robo.refresh_token)
    otter.api.create_match({"invite": [robo.id]})

    def steps():
        for on in (True, False):
            run.service.switch_maintenance(on=on)
            run.service.wait(60)
            yield from (None, None, None)

    done = run_bot(run, monkeypatch, steps(), "perfect")
    assert done.err.count("Trying again") == done.err.count("answers again") == 1
    assert "accepted a challenge" in done.out


def test_the_bot_takes_ten_challenges_of_one_player_at_a_time(run, monkeypatch):
    otter, lynx, robo = map(run.guest, ("Otter", "Lynx", "Robo"))
    monkeypatch.setenv("POKERDICE_TOKEN", robo.refresh_token)
    for player in [otter] * 12 + [lynx]:
        player.api.create_match({"invite": [robo.id], "seats": 3})
    run_bot(run, monkeypatch, iter(range(3)), "perfect")
    waiting = [each for each in robo.api.iter_my_matches() if each["is_challenge"]]
    assert [each["players"] for each in waiting] == [[otter.id]] * 2


def test_the_bot_stops_when_its_account_is_deleted(run, monkeypatch):
    robo = run.guest("Robo")
    monkeypatch.setenv("POKERDICE_TOKEN", robo.refresh_token)

    def steps():
        robo.api.delete_me()
        run.service.wait(60)
        yield from (None, None)

    done = run_bot(run, monkeypatch, steps(), "perfect")
    assert (done.code, "Stopped" in done.out) == (1, False)


@pytest.fixture
def slept(run, monkeypatch):
    """The sleeps of a second or more, in whole seconds."""
    sleeps = []
    monkeypatch.setattr("time.sleep", lambda seconds: seconds >= 1 and sleeps.append(int(seconds)))
    return sleeps


def refuse(network, status, code, seconds, path="", times=1):
    """The next requests whose path ends so. Gives all those that are made to it from now on."""
    asked = []

    def fault(request, send):
        if request.url.path.endswith(path):
            asked.append(request)
            if len(asked) <= times:
                headers = {"Retry-After": str(seconds)}
                return httpx.Response(status, json={"code": code}, headers=headers)
        return send()

    network.fault = fault
    return asked


def test_the_gateways_own_429_is_put_in_plain_words(run, network):
    network.fault = lambda *_: httpx.Response(429, json={"message": "Too Many Requests"})
    with pytest.raises(Refused, match=r"busy, or is resting.*No clock runs while it rests"):
        run.guest("Otter")


def test_a_follower_waits_as_long_as_it_is_told_to(run, network, slept):
    otter = run.guest("Otter")
    match_id = otter.api.create_match()["match"]["id"]
    views = otter.follow(match_id)
    next(views)
    otter.api.resign(match_id)
    asked = refuse(network, 429, "too_many_requests", 60, match_id)
    assert (next(views)["status"], len(asked), slept) == ("cancelled", 2, [60])


def test_a_socket_is_not_tried_again_before_its_time(run, network, monkeypatch):
    live, tries = Live(run.guest("Otter").api), []
    asked = refuse(network, 503, "maintenance", 60, "/config", times=2)
    for now in (1000, 1059, 1060):
        with monkeypatch.context() as patch:
            patch.setattr("time.monotonic", lambda now=now: now)
            live._open()
        tries.append(len(asked))
    assert tries == [1, 1, 2]


@pytest.mark.parametrize(
    ("status", "code", "expected"), [(503, "maintenance", (2, [3600])), (429, "saving", (1, []))]
)
def test_the_bot_waits_as_long_as_it_is_told_to(
    run, network, slept, monkeypatch, status, code, expected
):
    otter, robo = run.guest("Otter"), run.guest("Robo")
    monkeypatch.setenv("POKERDICE_TOKEN", robo.refresh_token)
    otter.api.create_match({"invite": [robo.id]})
    asked = refuse(network, status, code, 3600, "/join")
    run_bot(run, monkeypatch, iter(range(4)), "perfect")
    assert (len(asked), slept) == expected
