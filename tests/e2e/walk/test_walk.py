"""`make walk` runs more seeds, and for longer."""

import os

import pytest

from tests.e2e.walk.walk import Lie, Walk

FIRST, LAST = map(int, os.environ.get("WALK_SEEDS", "0-1").split("-"))
STEPS = int(os.environ.get("WALK_STEPS", "20"))


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_no_screen_lies_on_a_walk(phone, guests, seed):
    seen = Walk(seed, phone, *guests(1)).take(STEPS).seen
    assert seen["taps"] > STEPS / 10
    assert seen["t"]


def test_the_walk_finds_a_planted_lie(phone, guests):
    walk = Walk(0, phone, *guests(1))
    walk.check()
    lynx, ibex = walk.walkers[1:3]
    ibex.player.join(f"/v1/matches/{walk.friendly}")
    ibex.phone.open(f"m/{walk.friendly}")
    # The seats show no wins until the workflow has opened the first round.
    ibex.page.locator(".seats .clock").wait_for()
    walk.check()
    # What the page gets is true, and what it draws is not.
    ibex.page.evaluate("document.querySelector('.seats .wins').append('7')")
    lynx.page.evaluate("document.querySelector('main').append('Play the bot')")
    ibex.page.evaluate("document.querySelector('.centre').style.translate = '0 -200px'")
    walk.patience = 0
    planted = ((lynx, "not translated"), (ibex, "the wins and the turn are"), (ibex, "lies on"))
    for walker, lie in planted:
        walk.walkers = [walker]
        with pytest.raises(Lie, match=lie):
            walk.check()
