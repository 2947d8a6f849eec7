"""Commands about single hands."""

from typing import Annotated

import typer

import pokerdice
from pokerdice_cli.cards import as_cards, parse_hand
from pokerdice_cli.commands.options import Kickers, Straights
from pokerdice_cli.terminal import say


def rank(
    hands: Annotated[list[str], typer.Argument(help='Such as 66552, "A A K K 10" or a,a,k,k,t.')],
    straights: Straights = True,
    kickers: Kickers = True,
) -> None:
    """Rank hands, best first. Hands that tie share a place."""
    # One hand typed without quotes arrives as five words.
    if len(hands) == 5 and all(len(word.strip(",")) <= 2 for word in hands):
        hands = [" ".join(hands)]
    ranked = sorted(
        (pokerdice.rank(parse_hand(hand), straights, kickers) for hand in hands), reverse=True
    )
    for hand in ranked:
        say(f"{ranked.index(hand) + 1}. {as_cards(hand.dice):<15} {hand.category}")
