"""The rules of poker dice, and the services that run them on AWS."""

from pokerdice.games.hands import Category, Hand, rank

__all__ = ["Category", "Hand", "rank"]
