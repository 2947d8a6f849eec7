"""Words a refusal as the command was typed: the service names fields, and the user gave flags."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import typer
from typer.core import TyperGroup

from pokerdice_cli.draw.words import respelled
from pokerdice_client import Refused

# The fields that a parameter fills, besides the one that has its name.
_FIELDS = {
    "account": ["player_id"],
    "api": ["site"],
    "bank_seconds": ["match.bank_seconds"],
    "email": ["address"],
    "file": ["roster"],
    "final_format": ["final.format"],
    "final_length": ["final.length", "final"],
    "game": ["match.game"],
    "length": ["match.length"],
    "match_format": ["match.format"],
    "match_seconds": ["match.match_seconds"],
    "member": ["player_id"],
    "new": ["into_player_id"],
    "old": ["from_player_id"],
    "player": ["player_id"],
    "players": ["player_ids"],
    "public": ["visibility"],
    "time": ["seconds", "starts_at"],
    "turn_seconds": ["match.turn_seconds"],
    "winner": ["winner_id"],
}


def in_flags(refusal: Refused, app: typer.Typer, arguments: Sequence[str]) -> str:
    """`arguments` begin with the command's name. An argument is called what `--help` calls it."""
    command = typer.main.get_command(app)
    for word in arguments:
        if isinstance(command, TyperGroup):
            command = command.commands.get(word, command)
    spellings = {
        field: each.opts[0] if each.opts[0].startswith("-") else each.metavar or name
        for each in command.params
        if (name := each.name)
        for field in (name, *_FIELDS.get(name, ()))
    }
    return respelled(str(refusal), spellings)


@contextmanager
def typed_as(spellings: Mapping[str, str]) -> Iterator[None]:
    """For the fields that have come from somewhere else than their own parameter."""
    try:
        yield
    except Refused as refusal:
        refusal.args = (respelled(str(refusal), spellings),)
        raise
