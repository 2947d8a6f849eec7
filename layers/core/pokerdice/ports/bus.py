"""Where other systems hear of matches and tournaments."""

from typing import Protocol


class Bus(Protocol):
    @property
    def is_on(self) -> bool: ...

    def publish(self, type: str, detail: str) -> None:
        """`detail` is a JSON object."""
