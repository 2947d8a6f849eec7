"""The command line as a script meets it, against the real handlers in memory."""

import re
from functools import partial

import pytest
import typer

from pokerdice_cli import bot
from pokerdice_cli.commands import admin
from pokerdice_cli.main import app
from tests.support.scripts import scripted
from tests.support.users import token_of


@pytest.fixture
def run(monkeypatch, tmp_path):
    with scripted(monkeypatch, tmp_path) as run:
        yield run


def test_only_what_plays_or_reads_takes_no_json():
    def without(group):
        for name, command in group.commands.items():
            if hasattr(command, "commands"):
                yield from without(command)
            elif not any("--json" in each.opts for each in command.params):
                yield name

    groups = map(typer.main.get_command, (app, admin.app))
    assert {name for group in groups for name in without(group)} <= {
        *("demo", "serve", "play", "bot", "admin"),
        *("replay", "verify", "rank", "odds", "check"),
    }


def test_each_flag_of_the_settings_reaches_its_field(run):
    flags = (
        "--format groups_then_knockout --description Hello --public --capacity 12 --bots 2 "
        "--start-when-full --seeding join_order --group-size 4 --advance 2 --third-place "
        "--stage-seconds 1w --game midnight --match-format first_to --length 2 --turn-seconds 2h "
        "--match-seconds 1d --bank-seconds 90m --final-format best_of --final-length 7 --as Walrus"
    )
    cup = run("tournament", "create", "Cup", *flags.split(), "--json").json
    assert cup == cup | {
        "format": "groups_then_knockout",
        "description": "Hello",
        "visibility": "public",
        "capacity": 12,
        "bots": 2,
        "start_when_full": True,
        "seeding": "join_order",
        "group_size": 4,
        "advance": 2,
        "third_place": True,
        "stage_seconds": 604_800,
    }
    clocks = {"turn_seconds": 7200, "match_seconds": 86_400, "bank_seconds": 5400}
    match = {"game": "midnight", "format": "first_to", "length": 2, "ante": 1} | clocks
    assert (cup["match"], cup["final"]) == (match, match | {"format": "best_of", "length": 7})

    changes = ("--no-public", "--length", 3, "--clear", "match-seconds", "--json")
    edited = run("tournament", "edit", cup["id"], *changes).json
    del match["match_seconds"]
    assert (edited["visibility"], edited["capacity"]) == ("unlisted", 12)
    assert edited["match"] == match | {"length": 3}


def test_with_no_flags_a_tournament_is_as_its_help_says(run):
    cup = run("tournament", "create", "Cup", "--as", "Walrus", "--json").json
    assert (cup["visibility"], cup["format"]) == ("unlisted", "single_elimination")
    assert cup["match"] == cup["match"] | {"game": "poker_dice", "format": "best_of", "length": 5}


def test_a_script_runs_a_series(run):
    weekly = ("--starts-at", "2030-01-03T19:00", "--repeat-days", 7, "--time-zone", "Europe/Oslo")
    assert run("tournament", "create", "Cup", *weekly).code == 1
    scored = ("--series-points", "10, 6,3", "--as", "Walrus", "--json")
    cup = run("tournament", "create", "Cup", *weekly, *scored).json
    assert (cup["starts_at"], cup["series_points"]) == ("2030-01-03T18:00:00.000Z", [10, 6, 3])
    for name in ("Otter", "Lynx"):
        send = partial(run.service.send, token_of(name))
        send("PATCH", "/v1/me", {"name": name})
        send("POST", f"/v1/tournaments/{cup['id']}/join", {"invite_code": cup["invite_code"]})
    second = run("tournament", "next", cup["id"], "--name", "Vase", "--json").json
    assert (second["name"], second["starts_at"]) == ("Vase", "2030-01-10T18:00:00.000Z")
    run("tournament", "start", cup["id"])
    run("tournament", "award", cup["id"], 1, "Otter", "--reason", "Ill")
    run.service.catch_up()

    series = cup["series_id"]
    league = run("series", "standings", cup["id"]).out.splitlines()
    assert [line.split() for line in league[1:]] == [
        ["1", "10", "1", "1", "Otter"],
        ["2", "6", "0", "1", "Lynx"],
    ]
    assert ",Otter,10,1,10" in run("series", "standings", series, "--csv").out
    [won] = (line for line in run("series", "show", series).out.splitlines() if "won by" in line)
    # It was started by hand, two days before its date.
    assert (won.split()[2], won.split()[-1]) == ("2030-01-01", "Otter")
    assert run("series", "skip", series, "--json").json["skipped_dates"] == ["2030-01-10"]
    assert run("series", "remove", series, "lynx").code == 0
    assert run("series", "members", series).out.startswith("Otter  Otter (code ")
    assert "An organiser has ended it." in run("series", "end", series).out
    assert "is no list" in run("tournament", "next", second["id"], "--series-points", "ten").err


def test_a_script_mends_a_league_and_its_dates(run):
    weekly = ("--starts-at", "2030-01-03T19:00", "--repeat-days", 7, "--time-zone", "Europe/Oslo")
    cup = run("tournament", "create", "Cup", *weekly, "--as", "Walrus", "--json").json
    series = lambda command, *rest: run("series", command, cup["id"], *rest)  # noqa: E731
    row = series("add", "Oter Ås", "--json").json
    assert series("rename", row["row"], "Otter Ås").out == "Row 1: Otter Ås\n"
    for name, code in (("Otter", row["invite_code"]), ("Lynx", cup["invite_code"])):
        send = partial(run.service.send, token_of(name))
        send("PATCH", "/v1/me", {"name": name})
        send("POST", f"/v1/tournaments/{cup['id']}/join", {"invite_code": code})
    run("tournament", "start", cup["id"])
    run("tournament", "award", cup["id"], 1, "Otter", "--reason", "Ill")
    run.service.catch_up()

    def points(*flags):
        return [
            (x["player_id"], x["points"])
            for x in series("standings", "--json", *flags).json["items"]
        ]

    assert series("adjust", "otter ås", "-4", "--reason", "Late").code == 0
    assert "Otter (-4 from an organiser)" in series("standings").out
    assert series("merge", "Lynx", "Otter").code == 0
    assert points() == [("Otter", 6)]
    assert series("split", "Lynx").code == series("ban", "Lynx").code == 0
    assert "Lynx (barred, code " in series("members", "--all").out
    assert series("unban", "Lynx").code == series("season", "Spring").code == 0
    assert (points(), points("--season", 1)) == ([], [("Lynx", 7), ("Otter", 6)])
    series("skip", "2030-01-10")
    series("unskip", "2030-01-10")
    moved = series("move", "2030-01-10", "2030-01-11T20:00").out
    assert "Moved: 2030-01-10 to 2030-01-11 20:00 Europe/Oslo" in moved
    assert "points adjusted, Otter, -4 in season 1, by Walrus: Late" in series("changes").out
    assert "No member who has entered an edition has" in series("ban", "Ibex").err


def test_a_bot_follows_a_series_until_it_is_removed(run, monkeypatch):
    organiser = partial(run.service.send, token_of("Walrus"))
    cup = organiser(
        "POST", "/v1/tournaments", {"name": "Cup", "format": "swiss", "series_points": [1]}
    )["tournament"]
    editions = [cup["id"]]

    def reads(live, read, report):
        """An edition opens before each."""
        for _ in range(2):
            editions.append(
                organiser("POST", f"/v1/tournaments/{editions[-1]}/next")["tournament"]["id"]
            )
            run.service.catch_up()
            yield read(), True

    def entered():
        return [organiser("GET", f"/v1/tournaments/{each}")["entrant_count"] for each in editions]

    monkeypatch.setattr(bot, "changes", reads)
    monkeypatch.setattr(bot, "_SECONDS_BETWEEN_LOOKS", 0)
    command = ("bot", "random", "--join", cup["series_id"], "--invite-code", cup["invite_code"])
    assert (run(*command, "--as", "Otter").code, entered()) == (0, [1, 1, 1])
    [member] = organiser("GET", f"/v1/series/{cup['series_id']}/members")["items"]
    organiser("DELETE", f"/v1/series/{cup['series_id']}/members/{member['player_id']}")
    assert (run(*command).code, entered()) == (0, [0] * 5)


def test_a_series_times_are_typed_and_shown_in_its_own_zone(run):
    weekly = ("--repeat-days", 7, "--time-zone", "Asia/Kathmandu", "--as", "Walrus", "--json")
    cup = run("tournament", "create", "Cup", "--starts-at", "2030-01-03T19:00", *weekly).json
    edited = run("tournament", "edit", cup["id"], "--starts-at", "2030-01-04T20:00")
    assert "Starts: 2030-01-04 20:00 Asia/Kathmandu" in edited.out
    assert "starting 2030-01-04 20:00 Asia/Kathmandu" in run("series", "show", cup["id"]).out
    shown = run("series", "show", cup["id"], "--json").json
    assert shown["next_starts_at"] == "2030-01-04T14:15:00.000Z"
    skipped = ("--starts-at", "2030-03-31T02:30", "--time-zone", "Europe/Oslo")
    assert "skip 02:30" in run("tournament", "edit", cup["id"], *skipped).err
    assert run("series", "skip", cup["id"], "tomorrow").code == 2


def test_a_refusal_names_what_was_typed(run, tmp_path):
    def refusal(line):
        done = run(*line.split())
        assert done.code == 1, line
        return done.err.strip()

    assert refusal("tournament create Cup --as [bot]Otter").startswith("--as: choose a name")
    weekly = "--starts-at 2030-01-03T19:00 --repeat-days 7 --time-zone Europe/Oslo --as Walrus"
    cup = run("tournament", "create", "Cup", *weekly.split(), "--json").json
    for name in ("Otter", "Lynx"):
        send = partial(run.service.send, token_of(name))
        send("POST", f"/v1/tournaments/{cup['id']}/join", {"invite_code": cup["invite_code"]})
    (tmp_path / "club.csv").write_text("name\nKari\n")
    create, groups = "tournament create Cup", "--format groups_then_knockout"
    expected = {
        f"{create} --length 99": "--length: ",
        f"{create} --turn-seconds 1": "--turn-seconds: ",
        f"{create} --final-length 99": "--final-length: ",
        f"{create} {groups} --advance 4 --group-size 4": "--advance: give fewer than --group-size",
        f"{create} --rounds 3": "--rounds: single_elimination has no such option",
        f"{create} --repeat-days 7": "--starts-at: --repeat-days needs it",
        f"tournament edit {cup['id']} --clear time-zone": "--clear time-zone: --repeat-days needs",
        f"tournament seeds {cup['id']} Otter Otter": "players: name each entrant once",
        f"tournament roster {cup['id']} {tmp_path}/club.csv --seed-column heading_row": (
            "--seed-column: the file has no column `heading_row`"
        ),
        f"series merge {cup['id']} Otter Otter": "INTO: give another player than FROM",
        f"series move {cup['id']} 2030-01-10 2020-01-01T19:00": "time: give a time to come",
        "play --seats 2 --length 99": "--length: ",
    }
    assert {line: refusal(line)[: len(words)] for line, words in expected.items()} == expected


def test_a_roster_is_previewed_with_flags_in_its_advice_and_names_as_they_are(run, tmp_path):
    cup = run("tournament", "create", "Cup", "--as", "Walrus", "--json").json
    (tmp_path / "club.csv").write_text("left,right\nleave_out,Per Moe\nKari Lie,Ola Berg\n")
    shown = run("tournament", "roster", cup["id"], tmp_path / "club.csv", "--preview").out
    assert ("leave_out" in shown, "--leave-out" in shown) == (True, False)
    assert re.search("To settle first.*[Gg]ive --(name-columns|heading-row)", shown)


@pytest.mark.parametrize("names", ["--show-roster-names", "--no-show-roster-names"])
def test_a_player_is_found_by_each_name_that_the_roster_shows(run, tmp_path, names):
    weekly = f"--starts-at 2030-01-03T19:00 --repeat-days 7 --time-zone UTC {names} --as Walrus"
    cup = run("tournament", "create", "Cup", *weekly.split(), "--json").json["id"]
    (tmp_path / "club.csv").write_text("name\nAnne Berg\nPer Moe\nKari Lie\n")
    rows = run("tournament", "roster", cup, tmp_path / "club.csv", "--json").json["items"]
    for id, name, row in zip("abc", ("anne", "pelle", "Per Moe"), rows, strict=True):
        send = partial(run.service.send, token_of(id))
        send("PATCH", "/v1/me", {"name": name})
        send("POST", f"/v1/tournaments/{cup}/join", {"invite_code": row["invite_code"]})
    assert "Anne Berg: joined as anne" in run("tournament", "roster", cup).out
    assert "Several are named" in run("tournament", "seeds", cup, "Per Moe").err
    assert run("tournament", "seeds", cup, "kari lie", "Anne Berg", "pelle").code == 0
    run("tournament", "start", cup)

    def slot():
        slots = run("tournament", "results", cup, "--json").json["items"]
        return next(each for each in slots if each["players"] == ["a", "b"])

    assert run("tournament", "award", cup, slot()["slot"], "anne", "--reason", "Ill").code == 0
    assert slot()["winner_id"] == "a"
    assert run("series", "adjust", cup, "pelle", 2).code == 0
    league = run("series", "standings", cup, "--json").json["items"]
    assert [(each["player_id"], each["points"]) for each in league] == [("b", 2)]
