"""A node's key, name and values, from its properties."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from neo4j.time import Date, DateTime

from suchlike.core import limits
from suchlike.core.report import Report
from suchlike.loaders.readers.column_titles import (
    is_identifier,
    is_secret,
    name_from_id,
    name_titles,
    plain_title,
)
from suchlike.loaders.readers.records import VALUE_CHARACTERS

ID_KEYS = ("id", "key", "code", "uuid", "uri", "url")
LIST_ITEMS = 100  # a longer list is a vector
NO_LABEL = "Node"

# The properties that hold the user's keys, each with the labels that it is for, or none for all.
KeyProperties = Mapping[str, Sequence[str]]

_EPOCH_DAY = date(1970, 1, 1).toordinal()
_DAY_SECONDS = 86_400


class Named(NamedTuple):
    text: str
    keys: tuple[str, ...]  # the properties that it is made of
    is_guess: bool = False


class Node(NamedTuple):
    id: str  # its element id
    labels: list[str]
    properties: Mapping[str, Any]

    def user_key(self, id_properties: KeyProperties) -> Named | None:
        """The value of the first of `id_properties` that the node has."""
        return self._first(
            key
            for key, labels in id_properties.items()
            if not labels or any(it in labels for it in self.labels)
        )

    def name(self) -> Named | None:
        """
        >>> Node("4:ab:7", [], {"first_name": "Ada", "last_name": "King", "title": "Dr"}).name()[0]
        'Ada King'
        """
        for keys, is_guess in name_titles(tuple(self.properties), tuple(self.labels)):
            if all(parts := [_text(self.properties[key]) for key in keys]):
                return Named(" ".join(parts)[: limits.NAME_CHARACTERS], keys, is_guess)
        return None

    def fallback_name(self, user_key: Named | None = None) -> Named:
        """
        >>> [Node("4:ab:7", ["Order"], it).fallback_name().text for it in ({"orderId": 12}, {})]
        ['Order 12', 'Order 7']
        """
        label = min(self.labels, default=NO_LABEL)
        key = (
            user_key
            or self._first(_id_keys(tuple(self.properties), label))
            or Named(self.id.rpartition(":")[2], ())
        )
        return key._replace(text=name_from_id(label, key.text))

    def address(self) -> str | None:
        texts = (_text(self.properties[key]) for key in ("url", "uri") if key in self.properties)
        return next((text for text in texts if text.startswith(("http://", "https://"))), None)

    def values(
        self, name: str, skipped: Sequence[str], report: Report
    ) -> Iterator[tuple[str, str, float]]:
        """Each simple value as (key, text, number). The number is NaN where there is no order."""
        for key, stored in self.properties.items():
            if key in skipped:
                continue
            if is_secret(key):
                report.count("Properties that may be secrets were left out", f'"{key}"')
                continue
            items = stored if isinstance(stored, list) else [stored]
            is_vector = isinstance(stored, list) and any(isinstance(it, float) for it in items[:1])
            values = [None] if is_vector or len(items) > LIST_ITEMS else list(map(_simple, items))
            if None in values:
                report.count(
                    "Long texts, vectors and other properties that are not simple were left out",
                    f'"{key}" of "{name}"',
                )
            for text, number in filter(None, values):
                if text:
                    yield key, text, math.nan if is_identifier(key) else number

    def _first(self, keys: Iterable[str]) -> Named | None:
        found = (Named(_text(self.properties.get(key)), (key,)) for key in keys)
        return next((it for it in found if it.text), None)


def _simple(value: Any) -> tuple[str, float] | None:
    if isinstance(value, bool):
        return str(value).lower(), math.nan
    if isinstance(value, int | float):
        return ("" if math.isnan(value) else _text(value)), float(value)
    if isinstance(value, Date | DateTime):
        day = value if isinstance(value, Date) else value.date()
        return day.iso_format(), float((day.to_ordinal() - _EPOCH_DAY) * _DAY_SECONDS)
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


@lru_cache(maxsize=1024)
def _id_keys(keys: tuple[str, ...], label: str) -> list[str]:
    """The keys that may hold a node's id, best first: an order may have a "customerID" too."""
    by_plain = {plain_title(key): key for key in sorted(keys)}
    likeliest = (plain_title(label) + "id", *ID_KEYS)
    return [by_plain[it] for it in likeliest if it in by_plain] + sorted(
        filter(is_identifier, keys)
    )
