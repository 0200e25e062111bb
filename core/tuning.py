"""Tuned numbers: one frozen dataclass for each module, which a benchmark can override.

>>> @tunable("example")
... class Parameters:
...     damping: float = step(0.5, off=0.0)
>>> with overridden({"example.damping": steps()["example.damping"]}):
...     tuned(Parameters).damping
0.0
>>> tuned(Parameters).damping
0.5
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")

_classes: dict[str, Any] = {}
_current: dict[type, Any] = {}
_used: set[type] = set()


def step(default: T, *, off: T) -> T:
    """Declare a number of one step of a method. With the value `off`, that step does nothing."""
    return field(default=default, metadata={"off": off})


@dataclass_transform(frozen_default=True)
def tunable(name: str) -> Callable[[type[T]], type[T]]:
    """Make a class a frozen dataclass, and register its fields as `name.field`."""

    def register(cls: type[T]) -> type[T]:
        cls = _classes[name] = dataclass(frozen=True)(cls)
        _current[cls] = cls()
        return cls

    return register


def tuned(cls: type[T]) -> T:
    """Return the values in force. Call it at each use, so that an override is seen."""
    _used.add(cls)
    values: T = _current[cls]
    return values


def take_used() -> set[str]:
    """Return the names of the classes that `tuned` has been asked for since the last call."""
    names = {name for name, cls in _classes.items() if cls in _used}
    _used.clear()
    return names


def numbers() -> dict[str, Any]:
    """Return every tuned number of the modules imported so far, by its full name."""
    return {
        f"{name}.{it.name}": getattr(_current[cls], it.name)
        for name, cls in _classes.items()
        for it in fields(cls)
    }


def steps() -> dict[str, Any]:
    """Return the value that switches each step off, by the full name of its number."""
    return {
        f"{name}.{it.name}": it.metadata["off"]
        for name, cls in _classes.items()
        for it in fields(cls)
        if "off" in it.metadata
    }


@contextmanager
def overridden(values: Mapping[str, Any]) -> Iterator[None]:
    """Put other values in force, for every thread of the process."""
    before = dict(_current)
    try:
        for full_name, value in values.items():
            name, _, number = full_name.rpartition(".")
            cls = _classes[name]
            _current[cls] = replace(_current[cls], **{number: value})
        yield
    finally:
        _current.update(before)
