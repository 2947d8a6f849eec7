"""The rules of poker dice, and the services that run them on AWS."""

from pokerdice import released

released.install()

from pokerdice.games.hands import Category, Hand, rank  # noqa: E402

__all__ = ["Category", "Hand", "rank"]
