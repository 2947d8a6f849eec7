"""Strategies, offline: `duel`, and `decisions`."""

import io
import json
import sys
from functools import reduce
from math import sqrt

import pandas
import pytest

from pokerdice.games.dice import FairDice
from pokerdice.match.commands import Advance, Create, Roll, Settle
from pokerdice.match.decide import decide
from pokerdice.match.evolve import evolve
from pokerdice.match.options import Rules
from pokerdice.match.state import Match
from pokerdice_cli.decisions import decisions_in
from pokerdice_cli.duel import wilson
from pokerdice_client import Move, Service
from tests.support.scripts import scripted
from tests.support.table import NOON
from tests.support.template import ROOT

STRATEGIES = """
from pokerdice_client import Move

def stand(view):
    print("thinking")
    return Move("settle")

def seven(view):
    return Move("roll", bet="seven")

def as_a_list(view):
    return Move("roll", [3, 0])

def hold_all(view):
    return Move("roll", (0, 1, 2, 3, 4))

def let_go(view):
    return Move("roll", (len(view.locked),))

def forget(view):
    pass

def crash(view):
    return 1 / 0
"""


@pytest.fixture
def run(monkeypatch, tmp_path):
    (tmp_path / "random.py").write_text(STRATEGIES)
    (tmp_path / "broken.py").write_text("def (")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", [*sys.path])
    with scripted(monkeypatch, tmp_path) as run:
        yield run


def test_a_seed_repeats_a_duel_and_only_the_worse_player_gives_chance_away(run):
    duel = ("duel", "perfect", "random", "--matches", 30, "--length", 1, "--json", "--seed")
    first = run(*duel, 1).json
    assert first == run(*duel, 1).json
    assert first["chance_lost"]["B"] != run(*duel, 2).json["chance_lost"]["B"]
    assert first["win_rate"] == first["wins"] / 30 > 0.5
    assert first["chance_lost"]["A"] == 0 < first["chance_lost"]["B"]


def test_the_rate_is_that_which_the_odds_of_the_bets_give(run):
    """Seven comes 6 times in 36, and over 15. In a first to 1, rounds that both win go on."""
    options = ("--game", "under_over_seven", "--format", "first_to", "--length", 1, "--seed", 3)
    found = run("duel", "random.py:seven", "perfect", "--matches", 1500, *options, "--json").json
    # Seven is worth two wins, so it leads whenever it comes. Else over leads if it comes.
    exact = (6 / 36) / (6 / 36 + 30 / 36 * 15 / 36)
    assert abs(found["win_rate"] - exact) < 4 * sqrt(exact * (1 - exact) / 1500)
    assert found["chance_lost"] is None


def test_the_interval_is_wilsons():
    # The usual worked examples: 81 of 263, and 0 of 20.
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize("game", ["poker_dice", "midnight", "high_dice", "under_over_seven"])
def test_the_rules_accept_every_move_that_a_view_offers(run, game):
    done = run("duel", "random", "random", "--game", game, "--matches", 20, "--seed", 0)
    assert (done.code, "95% interval" in done.out) == (0, True)


def test_what_a_strategy_prints_stays_out_of_the_result(run):
    done = run("duel", "random.py:stand", "random.py:as_a_list", "--matches", 2, "--json")
    assert (done.json["matches"], "thinking" in done.err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("random.py:crash", 1, "crash raised ZeroDivisionError: division by zero (random.py, line"),
        ("random.py:hold_all", 1, "from 0 to 4, but not every die"),
        ("random.py:let_go --game midnight", 1, "with all of (0,) and one more"),
        ("random.py:stand --game under_over_seven", 1, "one of 'under', 'seven', 'over'"),
        ("random.py:forget", 1, "gave the illegal move None"),
        ("random.py:nothing", 2, "has no function nothing"),
        ("broken.py:f", 2, "cannot be loaded: SyntaxError"),
        ("missing.py:f", 2, "There is no file missing.py"),
        ("clever", 2, "Give perfect, random, or file.py:function"),
        ("random --length 16", 2, "--length: Input should be less than or equal to 15"),
        ("random --game midnight --no-kickers", 2, "--kickers: midnight has no such option"),
    ],
)
def test_a_fault_is_named(run, arguments, code, words):
    done = run("duel", "perfect", *arguments.split(), "--seed", 1)
    assert (done.code, done.out) == (code, "")
    assert words in done.err


def test_pandas_reads_an_exports_decisions_and_they_are_all_its_choices(run):
    export = ROOT / "tests/fixtures/export-v2.jsonl"
    table = pandas.read_csv(io.StringIO(run("decisions", export, "--csv").out))
    assert " ".join(table.columns) == (
        "match round seq player name dice rolls_left hand_to_beat move best_move chance_lost"
    )
    expected, rolls, match_id = [], 0, None
    for event in map(json.loads, export.read_text().splitlines()):
        match_id = event.get("log", match_id)
        if event.get("type") in ("dice_rolled", "turn_settled") and 0 < rolls < 3:
            expected.append((match_id, event["seq"], 3 - rolls))
        rolls = {"dice_rolled": rolls + 1, "turn_settled": 0}.get(event.get("type"), rolls)
    assert list(zip(table["match"], table.seq, table.rolls_left, strict=True)) == expected != []
    assert table.chance_lost.dtype == float
    assert table.name.notna().all()


def test_decisions_takes_all_of_an_accounts_ended_matches_and_each_once(run, monkeypatch, tmp_path):
    monkeypatch.setattr("pokerdice_client.calls._PAGE_SIZE", 2)
    otter, lynx = map(Service("http://127.0.0.1:1").sign_in, ("Otter", "Lynx"))
    ids = []
    for ending in ("resigned", "resigned", "resigned", "unfinished"):
        rules = {"invite": [lynx.id], "game": "midnight"}
        ids.append(match_id := otter.api.create_match(rules)["match"]["id"])
        lynx.api.join_match(match_id)
        run.service.catch_up()
        # Each settles on the first roll, which is one choice.
        for action in ("roll", "settle") * 2:
            match = otter.state_of(match_id)
            (otter, lynx)[match.turn.seat].move(match, Move(action))
        if ending == "resigned":
            lynx.api.resign(match_id)
        run.service.wait(1)
        run.service.catch_up()
    otter.api.resign(otter.api.create_match()["match"]["id"])
    run.service.catch_up()
    (tmp_path / "first.jsonl").write_text(otter.api.get_replay(ids[0]))
    monkeypatch.setenv("POKERDICE_TOKEN", otter.refresh_token)

    def choices(*sources):
        rows = run("decisions", *sources, "--json").json
        return sorted((ids.index(row["match"]), row["name"]) for row in rows)

    assert choices("--mine") == [(at, name) for at in (0, 1, 2) for name in ("Lynx", "Otter")]
    assert choices("first.jsonl", ids[3], "--mine") == [
        *choices("--mine"),
        (3, "Lynx"),
        (3, "Otter"),
    ]
    assert (run("decisions").code, run("decisions", "first.jsonl", "none.jsonl").code) == (2, 2)


@pytest.mark.parametrize("flags", [(), ("--csv",), ("--json",)])
def test_a_name_in_an_export_cannot_steer_the_terminal(run, tmp_path, flags):
    first, *rest = (ROOT / "tests/fixtures/export-v2.jsonl").read_text().splitlines()
    heading = json.loads(first)
    heading["names"] = dict.fromkeys(heading["names"], "\x1b[2J\r\n\x9b\u202e\ud800Åse")
    (tmp_path / "cup.jsonl").write_text("\n".join([json.dumps(heading), *rest]))
    done = run("decisions", "cup.jsonl", *flags)
    assert (done.code, set("\x1b\x9b\u202e") & set(done.out)) == (0, set())
    assert "--json" in flags or r"\x1b[2J\r\n\x9b\u202e\ud800Åse" in done.out


def test_a_row_has_the_chance_that_a_poor_choice_lost():
    """Against four kings and an ace, four kings and a nine tie only by rolling an ace."""
    match, events = Match(), []
    secret = "00" * 32

    class Loaded(FairDice):
        def pick(self, draw, nonce, *, sides, times):
            return {0: [0], 1: [4, 4, 4, 4, 5], 2: [0, 4, 4, 4, 4]}[draw]

    rules = Rules(length=1)
    moves = (
        Create("m", rules, ("a", "b")),
        Advance(),
        Roll("a"),
        Settle("a"),
        Roll("b"),
        Settle("b"),
    )
    for command in moves:
        events += (new := decide(match, command, NOON, Loaded("m", secret)))
        match = reduce(evolve, new, match)
    *_, row = decisions_in(events, {"b": "Lynx"})
    assert row[3:-1] == ("b", "Lynx", "5 5 5 5 1", 2, "6 5 5 5 5", "settle", "hold 5 5 5 5")
    # A king wins. An ace is half a win, and so better than a last roll, which is worth a quarter.
    assert row.chance_lost == pytest.approx(1 / 6 + 1 / 12 + 4 / 6 * 0.25, abs=1e-6)
