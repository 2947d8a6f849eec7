"""One run: a tournament and its weather, all drawn from the seed."""

import logging
from random import Random

from pokerdice.match.rules import GAMES, MatchOptions
from pokerdice.services.ids import is_id
from pokerdice.services.stream import UnreadableStream
from pokerdice.tournament.formats import FORMATS
from pokerdice.tournament.settings import Settings
from tests.simulation import promises
from tests.simulation.cloud import Cloud, Weather
from tests.simulation.people import People

DAY = 86_400
POISONED_SECONDS = 1800


def simulate(seed):
    """Raises Broken. Every third seed runs with the sweeper off."""
    random = Random(seed)
    weather = _weather(random, sweeper=seed % 3 != 0)
    cloud = Cloud(random, weather)
    players = [f"player-{number}" for number in range(random.randint(2, 5))]
    absent = [player for player in players if weather.sweeper and cloud.chance("absence", 0.15)]
    people = People(cloud, absent)
    _connect(cloud, people)
    upheaval = random.choice((None, None, None, "withdraw", "disqualify", "cancel"))
    settings = _settings(random, len(players), turn_seconds=300 if weather.sweeper else DAY)
    cloud.clock.spawn(people.organise, settings, players, upheaval)
    if weather.sweeper:
        cloud.clock.spawn(_every_minute, cloud)
    logging.disable()
    try:
        promises.require(cloud.clock.run(limit=10 * DAY), "at rest", "still busy after ten days")
        promises.check(cloud, people)
    except UnreadableStream as error:
        promises.require(False, "every log verifies", error)
    finally:
        logging.disable(logging.NOTSET)
    return cloud


def _weather(random, sweeper):
    rates = {name: random.choice((0, 0.01, 0.04)) for name in ("errors", "deaths", "stalls")}
    if not sweeper:
        # Mild enough that a workflow's own retries never run out.
        return Weather(False, rates["errors"] / 8, rates["deaths"] / 8, rates["stalls"])
    lost, sabotage = random.choice((0, 0.05, 0.3)), random.choice((0, 0.3))
    return Weather(
        True, **rates, lost_records=lost, sabotage=sabotage, poison=random.random() < 0.2
    )


def _settings(random, size, turn_seconds):
    format = random.choice(list(FORMATS))
    game = random.choice(["poker_dice", *GAMES])
    return Settings(
        name="Cup",
        format=format,
        capacity=size,
        start_when_full=True,
        # In case someone leaves before it is full.
        starts_at="2030-01-01T12:10:00Z",
        table_size=random.choice((2, 3)) if format == "single_elimination" else 2,
        seeding=random.choice(("random", "rating")),
        visibility="public",
        match=MatchOptions(game=game, length=random.randint(1, 3), turn_seconds=turn_seconds),
    )


def _connect(cloud, people):
    record = cloud.log.on_change

    def on_change(item):
        record(item)
        if is_id("m", item["stream"]):
            people.notice(item["stream"])
            if cloud.weather.poison and cloud.poisoned is None:
                cloud.poisoned = item["stream"]
                cloud.clock.later(POISONED_SECONDS, lambda: setattr(cloud, "poisoned", "cured"))

    cloud.log.on_change = on_change


def _every_minute(cloud):
    """Until there has been nothing to remind it of for ten minutes."""
    idle = 0
    while idle < 10:
        cloud.clock.sleep(60)
        cloud.clock.spawn(cloud.sweep)
        idle = 0 if cloud.reminded else idle + 1
