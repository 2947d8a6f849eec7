"""The manual's Python, and `pokerdice bot`, on the local stack with its real socket."""

import os
import re
import signal
import subprocess
import sys

from pokerdice_client import perfect
from pokerdice_client.live import Live
from tests.support.template import ROOT
from tests.support.terminal import COMMAND

EXAMPLE = re.search(r"```python\n(.+?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)[1]


def test_the_manuals_example_has_fifteen_lines_at_most_and_plays_a_cup(stack):
    assert len([line for line in EXAMPLE.splitlines() if line]) <= 15
    command = [sys.executable, "-c", EXAMPLE, stack.api_url]
    shown = subprocess.check_output(command, text=True, timeout=120)
    ranks, names = zip(*(line.split(" ", 1) for line in shown.splitlines()), strict=True)
    assert (ranks[:2], sorted(names)) == (("1", "2"), ["Bot 1", "Bot 2", "Bot 3", "Otter"])


def test_the_bot_takes_a_challenge_from_a_player_who_follows_on_the_socket(
    stack, guests, monkeypatch
):
    otter, robo = guests(2)
    heard, is_news = [], Live._is_news
    monkeypatch.setattr(Live, "_is_news", lambda live, m: heard.append(m) or is_news(live, m))
    command = [COMMAND, "bot", "random", "--api", stack.api_url]
    environment = os.environ | {"POKERDICE_TOKEN": robo.refresh_token}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as bot:
        try:
            assert "plays random" in bot.stdout.readline()
            match_id = otter.api.create_match({"invite": [robo.id], "length": 3})["match"]["id"]
            for _ in otter.follow(match_id):
                assert bot.poll() is None
                otter.play(match_id, perfect)
        finally:
            bot.send_signal(signal.SIGTERM)
        assert bot.wait(60) == 0
    assert [seat.forfeit for seat in otter.check(match_id).seats] == [None, None]
    assert {each["id"] for each in heard} == {match_id}
