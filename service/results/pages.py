"""Every page's related pages."""

import csv
from dataclasses import dataclass
from typing import Any, TextIO

from suchlike.display import PlainData, Results
from suchlike.results.answer import Tables
from suchlike.results.gazetteer import as_cell


@dataclass
class RelatedPage(PlainData):
    name: str
    path: str | None  # its file, within the folder that was loaded
    score: float
    id: str | None = None  # for a row of a table or a node of a graph

    def to_dict(self) -> dict[str, Any]:
        fields = {"name": self.name, "path": self.path, "score": self.score}
        return fields if self.id is None else fields | {"id": self.id}


@dataclass
class PageList(PlainData):
    name: str
    path: str | None
    related: list[RelatedPage]
    id: str | None = None

    def to_dict(self) -> dict[str, Any]:
        related = [page.to_dict() for page in self.related]
        fields = {"name": self.name, "path": self.path, "related": related}
        return fields if self.id is None else fields | {"id": self.id}


@dataclass(repr=False)
class AllRelated(Results[PageList]):
    results: list[PageList]

    def to_dicts(self) -> list[dict[str, Any]]:
        return [page.to_dict() for page in self]

    def to_dict(self) -> dict[str, Any]:
        return {"results": self.to_dicts()}

    def tables(self) -> Tables:
        return [[{"name": it.name, "related": [to.name for to in it.related]} for it in self]]

    def write_csv(self, file: TextIO) -> None:
        """A row for each pair, with the ids of rows and nodes and the paths of pages."""
        keys = [key for key in ("id", "path") if any(getattr(it, key) for it in self)] or ["path"]
        titles = ["name", *keys]

        def cells(page: PageList | RelatedPage) -> list[str]:
            return [as_cell(getattr(page, title) or "") for title in titles]

        table = csv.writer(file, lineterminator="\n")
        table.writerow([*titles, *(f"related_{title}" for title in titles), "score"])
        for page in self:
            own = cells(page)
            table.writerows([*own, *cells(other), other.score] for other in page.related)
