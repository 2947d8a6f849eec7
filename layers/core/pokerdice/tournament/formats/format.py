"""What a tournament needs to know of its format."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from pokerdice.refusal import Invalid
from pokerdice.tournament.settings import Settings
from pokerdice.tournament.standings import Standing
from pokerdice.tournament.state import Slot, Tournament

Table = tuple[int, ...]


class Format(ABC):
    max_entrants: int
    # The losses that put an entrant out. None if nobody goes out.
    lives: int | None = None
    # Whether forfeiting a match on the clock also withdraws the player.
    drops_the_absent = False
    # The settings that not every format has.
    options: tuple[str, ...] = ()

    @abstractmethod
    def draw(self, seeds: Sequence[int], settings: Settings) -> list[Slot]:
        """The slots known at the start. They are not logged, so this must never change."""

    def goes_on(self, tournament: Tournament) -> bool:
        """Whether another stage is to be paired, now that every slot is settled."""
        return False

    def pair(self, tournament: Tournament) -> list[Table]:
        """The tables of that stage. With none, the tournament ends."""
        return []

    @abstractmethod
    def standings(self, tournament: Tournament) -> list[Standing]:
        """Best first. The first active entrant at the end is the champion."""

    def check(self, settings: Settings) -> None:
        if settings.capacity and settings.capacity > self.max_entrants:
            raise Invalid("capacity", f"{settings.format} takes {self.max_entrants} at most")
        for option in ("table_size", "rounds"):
            is_set = getattr(settings, option) != Settings.model_fields[option].default
            if is_set and option not in self.options:
                raise Invalid(option, f"{settings.format} has no such option")
