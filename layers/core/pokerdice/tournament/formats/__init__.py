"""The tournament formats, one module each. format.py says what a format must provide."""

from pokerdice.tournament.formats.double_elimination import DoubleElimination
from pokerdice.tournament.formats.format import Format
from pokerdice.tournament.formats.round_robin import RoundRobin
from pokerdice.tournament.formats.single_elimination import SingleElimination
from pokerdice.tournament.formats.swiss import Swiss
from pokerdice.tournament.options import FormatName, Settings

FORMATS: dict[FormatName, Format] = {
    "single_elimination": SingleElimination(),
    "double_elimination": DoubleElimination(),
    "round_robin": RoundRobin(),
    "swiss": Swiss(),
}


def format_of(settings: Settings) -> Format:
    return FORMATS[settings.format]


def capacity_of(settings: Settings) -> int:
    return settings.capacity or format_of(settings).max_entrants
