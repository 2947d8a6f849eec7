"""What the service needs from the world. `pokerdice.aws` provides each of these."""

from datetime import datetime
from typing import Protocol


class Unavailable(Exception):
    """A passing fault. A write that ends in this may still have landed."""


class Clock(Protocol):
    def now(self) -> datetime: ...

    def pause(self, seconds: float) -> None:
        """Waits for a random time of up to `seconds`."""


class Entropy(Protocol):
    def __call__(self, size: int, /) -> bytes:
        """Bytes that nobody can foresee."""
