"""What a player waits for when every function is cold, beside one cold start of boto3.

Functions that start side by side on AWS are timed one after the other, and the slower counts.
The gateway and the stream add their own delays, which no emulator can time.
"""

import json
from statistics import median

from websockets.sync.client import connect

from benchmarks.cold import Lambdas
from benchmarks.requests import answer, current, event_for, move_event
from pokerdice.aws.runtime import backend
from pokerdice.match.events import DiceRolled
from pokerdice_cli.local.stack import LocalStack
from pokerdice_client import Player, Service

RUNS = 9


def measure(stack: LocalStack, lambdas: Lambdas) -> dict[str, float]:
    player = Service(stack.api_url).sign_in("Otter")
    felt, opening = [], []
    for _ in range(RUNS):
        match_id = _before_the_bots_turn(player)
        floor = lambdas.floor(match_id)
        opening.append(_opening(player, match_id, lambdas) / floor)
        felt.append(_after_a_settle(player, match_id, lambdas) / floor)
    return {"felt_wait_ratio": median(felt), "opening_wait_ratio": median(opening)}


def _before_the_bots_turn(player: Player) -> str:
    """The player opens the round, and has rolled. So the settle leaves the most to do."""
    while True:
        created = answer(event_for(player.id, "/v1/matches", {"bots": 1}))
        match = current(json.loads(created["body"])["match"]["id"])
        if match.order[0] == 0:
            answer(move_event(match, "roll"))
            return match.id


def _opening(player: Player, match_id: str, lambdas: Lambdas) -> float:
    """The refresh, with the waking of the function for matches beside it, and then the read."""
    body = {"refresh_token": player.refresh_token}
    [refresh] = lambdas.call("auth", event_for(None, "/v1/auth/refresh", body))
    paths = ((None, "/v1/wake"), (player.id, f"/v1/matches/{match_id}"))
    wake, read = lambdas.call(
        "matches", *(event_for(who, path, {}, method="GET") for who, path in paths)
    )
    return max(refresh, wake) + read


def _after_a_settle(player: Player, match_id: str, lambdas: Lambdas) -> float:
    """Until the bot's moves have been sent to the player's socket.

    The notifier starts once the settle is stored. Counting it from the bot's first roll errs high.
    """
    url = f"{player.api.get_config()['ws_url']}?ticket={player.api.create_ticket()['ticket']}"
    with connect(url, proxy=None) as socket:
        match = backend.match_logs.load(match_id).state
        [move] = lambdas.call("matches", move_event(match, "settle"))
        events = backend.match_logs.load(match_id).events[match.version :]
        first, last = next(x for x in events if isinstance(x, DiceRolled)), events[-1]
        start, tell = lambdas.call("notifier", *(_record(match_id, x.seq) for x in (first, last)))
        if json.loads(socket.recv(timeout=10))["version"] != last.seq:
            raise RuntimeError("The bot's moves did not reach the socket.")
    bot = (last.at - first.at).total_seconds()
    return move - bot + max(bot, start) + tell


def _record(match_id: str, seq: int) -> object:
    return {
        "Records": [{"dynamodb": {"Keys": {"stream": {"S": match_id}, "seq": {"N": str(seq)}}}}]
    }
