"""Copies a frozen dataclass with some fields changed, which is most of what `evolve` does."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    # So that mypy checks each field's name and type.
    from dataclasses import replace
else:
    _new, _set = object.__new__, object.__setattr__

    def replace(value, /, **changes):
        """Unlike the standard one, it skips `__init__`, and needs a class without slots."""
        copy = _new(type(value))
        _set(copy, "__dict__", value.__dict__ | changes)
        return copy
