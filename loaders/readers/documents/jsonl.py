"""Pages in JSON Lines: an object, or only a string, for each."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from suchlike.core.errors import BadFileError
from suchlike.core.report import Report
from suchlike.loaders.readers.documents.choices import Choices
from suchlike.loaders.readers.documents.records import Records, count_empty
from suchlike.loaders.readers.json_lines import Encoded, decode, read_encoded
from suchlike.loaders.readers.pages import Link, Page, Piece
from suchlike.loaders.readers.pieces import in_batches, storable_path, tidy_names

_KEYS_SHOWN = 10


def json_pieces(
    path: Path, records: Records, encoding: str, choices: Choices, report: Report
) -> Iterator[Piece]:
    done = 0
    for batch in in_batches(read_encoded(path, encoding), lambda value: len(value[1])):
        if not done:
            line, encoded = batch[0]
            first = _Object(decode(path.name, line, encoded), f"{path.name}, line {line}", choices)
            first.check_choices(report)
        yield partial(_pages, path.name, records, choices, done + 1, batch)
        done += len(batch)


def _pages(
    file: str, records: Records, choices: Choices, first: int, batch: list[Encoded]
) -> Iterator[Page | Report]:
    report = Report()
    for number, (line, encoded) in enumerate(batch, first):
        found = _Object(decode(file, line, encoded), f"{file}, line {line}", choices)
        if page := found.page(records, number, report):
            page.source_lines = [(0, line)]
            yield page
    yield report


def _folded(key: str) -> str:
    return key.strip().lower()


class _Object:
    """One page's keys, in any letter case."""

    def __init__(self, value: Any, place: str, choices: Choices) -> None:
        self.place, self.choices = place, choices
        self.title_key = _folded(choices.title or "title")
        self.text_key = _folded(choices.text or "text")
        if isinstance(value, str):
            value = {self.text_key: value}
        if not isinstance(value, dict):
            raise BadFileError(f'{place}: a page must be an object, as in {{"text": "Hello."}}.')
        self.fields = {_folded(key): item for key, item in value.items()}

    def check_choices(self, report: Report) -> None:
        """The first object of a file has the keys that were asked for."""
        if self.choices.title and self.title_key not in self.fields:
            raise self._missing(self.title_key, "--title")
        if self.choices.text and self.text_key not in self.fields:
            raise self._missing(self.text_key, "--text")
        read = {self.title_key, self.text_key, "links", "categories", "aliases", "url"}
        if self.fields.keys() - read:
            used = ", ".join(json.dumps(key) for key in self.fields if key in read)
            report.say(f"Of the keys {self._keys()}, these were read: {used}.")

    def page(self, records: Records, number: int, report: Report) -> Page | None:
        if self.fields.keys().isdisjoint([self.text_key, "links", "categories"]):
            raise self._missing(self.text_key, "--text")
        title, text = self._text(self.title_key), self._text(self.text_key)
        links, categories = self._names("links"), self._names("categories")
        if not (title.strip() or text.strip() or links or categories):
            count_empty(self.place, report)
            return None
        page = records.page(number, title, text, self.place, report)
        page.links, page.categories = list(map(Link, links)), categories
        page.aliases = self._names("aliases")
        page.url = storable_path(self._text("url")).strip() or None
        return page

    def _text(self, key: str) -> str:
        item = self.fields.get(key)
        if item is not None and not isinstance(item, str):
            raise BadFileError(f'{self.place}: "{key}" must be text.')
        return item or ""

    def _names(self, key: str) -> list[str]:
        item = self.fields.get(key)
        if item is None:
            return []
        names = item if isinstance(item, list) else [item]
        if not all(name is None or isinstance(name, str) for name in names):
            raise BadFileError(f'{self.place}: "{key}" must be a list of names, as in ["Mars"].')
        return tidy_names(filter(None, names))

    def _keys(self) -> str:
        return ", ".join(json.dumps(key[:40]) for key in list(self.fields)[:_KEYS_SHOWN]) or "none"

    def _missing(self, key: str, option: str) -> BadFileError:
        return BadFileError(
            f'{self.place}: the page has no "{key}". Its keys are: {self._keys()}. '
            f"Name the right one with {option}."
        )
