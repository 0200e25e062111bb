"""A node's name and values, from its properties."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from neo4j.time import Date, DateTime

from suchlike.core import limits
from suchlike.core.report import Report
from suchlike.loaders.readers.records import VALUE_CHARACTERS

# Best first, and without regard to case or underscores. Then come keys such as "productName".
NAME_KEYS = ("name", "title", "label", "displayname", "fullname", "preflabel")
PERSON_KEYS = ("firstname", "lastname")
ID_KEYS = ("id", "key", "code", "uuid", "uri", "url")
LIST_ITEMS = 100  # a longer list is a vector

_IDENTIFIER = re.compile(r"(?i:(?:^|[\W_])id)$|[a-z]I[dD]$")
_SECRET = re.compile(r"(?i)passw|pwd|secret$|token$|api_?key")


class NodeName(NamedTuple):
    name: str
    keys: tuple[str, ...]  # the properties that it is made of
    is_fallback: bool


def name_of(element_id: str, labels: list[str], properties: Mapping[str, Any]) -> NodeName:
    """
    >>> name_of("4:ab:7", ["Person"], {"first_name": "Ada", "last_name": "King", "id": 3}).name
    'Ada King'
    >>> name_of("4:ab:7", ["Order"], {"orderId": 12}).name, name_of("4:ab:7", [], {}).name
    ('Order 12', 'Node 7')
    """
    for keys in _name_keys(tuple(properties)):
        if all(parts := [_text(properties[key]) for key in keys]):
            return NodeName(" ".join(parts)[: limits.NAME_CHARACTERS], keys, False)
    label = min(labels, default="Node")
    for key in _id_keys(tuple(properties)):
        if text := _text(properties[key]):
            name = f"{label} {text}" if text.isdecimal() else text
            return NodeName(name[: limits.NAME_CHARACTERS], (key,), True)
    return NodeName(f"{label} {element_id.rpartition(':')[2]}", (), True)


def address_of(properties: Mapping[str, Any]) -> str | None:
    texts = (_text(properties.get(key)) for key in ("url", "uri"))
    return next((text for text in texts if text.startswith(("http://", "https://"))), None)


def values_of(
    properties: Mapping[str, Any], naming: NodeName, report: Report
) -> Iterator[tuple[str, str, float]]:
    """Each simple value as (key, text, number). The number is NaN where there is no order."""
    for key, stored in properties.items():
        if key in naming.keys:
            continue
        if _SECRET.search(key):
            report.count("Properties that may be secrets were left out", f'"{key}"')
            continue
        items = stored if isinstance(stored, list) else [stored]
        is_vector = isinstance(stored, list) and any(isinstance(it, float) for it in items[:1])
        values = [None] if is_vector or len(items) > LIST_ITEMS else list(map(_simple, items))
        if None in values:
            report.count(
                "Long texts, vectors and other properties that are not simple were left out",
                f'"{key}" of "{naming.name}"',
            )
        for text, number in filter(None, values):
            if text:
                yield key, text, math.nan if _IDENTIFIER.search(key) else number


def _simple(value: Any) -> tuple[str, float] | None:
    if isinstance(value, bool):
        return str(value).lower(), math.nan
    if isinstance(value, int | float):
        return ("" if math.isnan(value) else _text(value)), float(value)
    if isinstance(value, Date | DateTime):
        day = value if isinstance(value, Date) else value.date()
        return day.iso_format(), float(day.to_ordinal())
    if isinstance(value, str) and len(value) <= VALUE_CHARACTERS:
        return _text(value), math.nan
    return None


def _text(value: Any) -> str:
    """A text or a number on one line, or the first of a list of them."""
    if isinstance(value, list) and value:
        value = value[0]
    if not isinstance(value, str | int | float) or isinstance(value, bool):
        return ""
    text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
    return " ".join(text.replace("\0", " ").split())


def _folded(keys: Iterable[str]) -> dict[str, str]:
    """Each key by its plain form, less a namespace as in "rdfs__label"."""
    return {re.sub(r"^\w+__|[\s_-]", "", key.lower()): key for key in sorted(keys)}


@lru_cache(maxsize=1024)
def _name_keys(keys: tuple[str, ...]) -> list[tuple[str, ...]]:
    folded = _folded(keys)
    choices: list[tuple[str, ...]] = [(folded[it],) for it in NAME_KEYS if it in folded]
    if all(it in folded for it in PERSON_KEYS):
        choices.append(tuple(folded[it] for it in PERSON_KEYS))
    for ending in "name", "title":
        choices += [(key,) for plain, key in folded.items() if plain.endswith(ending)]
    return choices


@lru_cache(maxsize=1024)
def _id_keys(keys: tuple[str, ...]) -> list[str]:
    folded = _folded(keys)
    return [folded[it] for it in ID_KEYS if it in folded] + sorted(filter(_IDENTIFIER.search, keys))
