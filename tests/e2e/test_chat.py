"""The club's chat on the local stack, set up from a phone."""

import pytest

from pokerdice_cli.local.stack import local_stack
from tests.support.chat import TOKEN, listening
from tests.support.waiting import until


@pytest.fixture(scope="module")
def chat():
    with listening() as chat:
        yield chat


@pytest.fixture(scope="module")
def stack(chat):
    with local_stack(webhook_hosts=[chat.host]) as deployed:
        yield deployed


@pytest.mark.journey
def test_an_organiser_pastes_a_webhook_and_the_chat_hears_of_the_draw(stack, chat, phone):
    otter = phone().arrive("Otter")
    settings = {"name": "Cup", "format": "single_elimination", "seeding": "join_order"}
    cup = otter.player.post("/v1/tournaments", settings | {"series_points": [3, 1]})["tournament"]
    otter.open(f"t/{cup['id']}")
    otter.press("Manage")
    otter.unfold("The club\N{RIGHT SINGLE QUOTATION MARK}s chat")
    otter.type("Webhook address", "no address")
    otter.press("Test and save")
    otter.is_told("That is not a webhook")
    otter.type("Webhook address", chat.discord)
    otter.press("Test and save")
    otter.sees("are posted to Discord")
    assert otter.audit("chat") == []
    assert chat.posts[0]["content"].endswith(f"\n{stack.api_url}/#/t/{cup['id']}")

    for guest in map(otter.service.sign_in, ("Guest 1", "Guest 2")):
        guest.post(f"/v1/tournaments/{cup['id']}/join", {"invite_code": cup["invite_code"]})
    otter.player.post(f"/v1/tournaments/{cup['id']}/start")
    until(lambda: len(chat.posts) == 2)
    assert chat.lines[1] == [
        "Cup, edition 1",
        "Play has begun, with 2 entrants.",
        "Guest 1 meets Guest 2.",
    ]
    assert TOKEN not in stack.emulator.log.read_text()

    otter.open(f"s/{cup['series_id']}")
    otter.sees("Go to edition 1")
    otter.unfold("The club\N{RIGHT SINGLE QUOTATION MARK}s chat")
    otter.confirm("Stop posting", "The address is erased")
    otter.sees("Paste a Discord or Slack webhook")
