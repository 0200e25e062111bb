"""A finished list, and the formats in which it leaves."""

import csv
import io
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from suchlike.display import PlainData, printable
from suchlike.results.answer import Answer, namesake_remarks
from suchlike.results.spacy_patterns import spacy_patterns

Format = Literal["names", "cells", "csv", "spacy"]

# Where a spreadsheet would start a formula, also one that parts cells at semicolons.
_BEFORE_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@＝＋－＠])')


@dataclass
class Listed(PlainData):
    """One name of a list."""

    name: str  # an example as it was typed, or a suggestion as the graph spells it
    role: Literal["example", "suggestion"]
    entity: str | None  # the graph's name for it, if the graph has one
    aliases: list[str]  # the entity's other names
    score: float | None = None
    confidence: float | None = None
    concepts: list[str] = field(default_factory=list)
    ref: str | None = None  # these four are those of its `Identity`, if the graph has it
    id: str | None = None
    path: str | None = None
    hint: str | None = None


@dataclass(repr=False)
class Gazetteer(Answer[Listed]):
    results: list[Listed]
    content: str  # the file, in the format that was asked for

    def text(self) -> str:
        return self.content.removesuffix("\n")

    def remarks(self) -> list[str]:
        own = {listed.name for listed in self if listed.role == "example"}
        return namesake_remarks(self.namesakes) + [
            f'"{name}" is written as it was typed, but the graph has nothing on it.'
            if name in own
            else f'"{name}" was left out: the graph has nothing on it.'
            for name in self.unknown
        ]


def written(names: list[Listed], format: Format, label: str) -> str:
    """The text of a file that holds the names. `label` is what spaCy will call them."""
    if format == "csv":
        return _table(names)
    if format == "spacy":
        patterns = spacy_patterns([(it.name, it.aliases) for it in names], label)
        return _lines(map(json.dumps, patterns))
    write = as_cell if format == "cells" else printable
    return _lines(write(listed.name) for listed in names)


def _lines(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def as_cell(text: str) -> str:
    """Text that no spreadsheet reads as a formula.

    >>> print(as_cell("=1+1"), as_cell("a;-b"), as_cell("x-ray"))
    '=1+1 a;'-b x-ray
    """
    return _BEFORE_FORMULA.sub("'", printable(text))


def _table(names: list[Listed]) -> str:
    file = io.StringIO()
    table = csv.writer(file, lineterminator="\n")
    keys = [key for key in ("id", "path") if any(getattr(it, key) for it in names)]
    table.writerow(["name", "role", "score", "concepts", "confidence", "aliases", *keys])
    for it in names:
        concepts, aliases = (as_cell("; ".join(several)) for several in (it.concepts, it.aliases))
        cells = [as_cell(it.name), it.role, it.score, concepts, it.confidence, aliases]
        table.writerow(cells + [as_cell(getattr(it, key) or "") for key in keys])
    return file.getvalue()
