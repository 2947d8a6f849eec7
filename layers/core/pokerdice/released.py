"""Lets a program import the names of earlier releases, which `pokerdice.compat` provides.

Nothing there is loaded until such a name is asked for, so no cold start pays for it.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

# A class has no cheap hook for a missing attribute, so these are named here.
_LOST_ATTRIBUTES: dict[str, dict[str, tuple[str, ...]]] = {
    "pokerdice.api.app": {"Api": ("read_answer", "write_answer")},
    "pokerdice.backend": {"Backend": ("cursors", "lists")},
    "pokerdice.tournament.formats.format": {"Format": ("draw", "lives")},
    "pokerdice.tournament.state": {"Slot": ("task",), "Tournament": ("tasks", "with_task")},
}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


def _compat() -> Any:
    return import_module("pokerdice.compat")


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith("pokerdice.") or name.startswith("pokerdice.compat"):
            return None
        spec = PathFinder.find_spec(name, path)
        # A folder with no code in it is what an upgrade leaves of a package that has moved.
        if spec is None or spec.origin is None:
            return _compat().find_module(name)  # type: ignore[no-any-return]
        if type(spec.loader) is SourceFileLoader and spec.submodule_search_locations is None:
            spec.loader = _Loader(name, spec.origin)
        return spec


class _Loader(SourceFileLoader):
    """Has a module that still exists ask `compat` for the names that it has lost."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_lost_name, module.__name__)
        for class_name, attributes in _LOST_ATTRIBUTES.get(module.__name__, {}).items():
            for name in attributes:
                setattr(vars(module)[class_name], name, property(partial(_lost_attribute, name)))


def _lost_name(module: str, name: str) -> object:
    if name.startswith("_"):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return _compat().find_name(module, name)


def _lost_attribute(name: str, instance: object) -> object:
    return _compat().find_attribute(instance, name)
