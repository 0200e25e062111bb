"""The lists of all pages, rows or nodes, and what became of writing them into Neo4j."""

import csv
from dataclasses import dataclass
from typing import Any, TextIO

from suchlike.display import PlainData, Results, Shown
from suchlike.results.answer import Tables
from suchlike.results.gazetteer import as_cell


@dataclass
class RelatedPage(PlainData):
    name: str
    path: str | None  # its file, within the folder that was loaded
    score: float
    id: str | None = None  # for a row of a table or a node of a graph
    type: str | None = None  # its table or label, if the id is unique only within that

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, "path": self.path, "score": self.score} | _key(self)


@dataclass
class PageList(PlainData):
    name: str
    path: str | None
    related: list[RelatedPage]
    id: str | None = None
    type: str | None = None

    def to_dict(self) -> dict[str, Any]:
        related = [page.to_dict() for page in self.related]
        return {"name": self.name, "path": self.path, "related": related} | _key(self)


def _key(page: PageList | RelatedPage) -> dict[str, str]:
    return {name: it for name, it in (("id", page.id), ("type", page.type)) if it is not None}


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
        has_types = len({page.type for page in self} - {None}) > 1
        titles = ["name", *keys, *["type"] * has_types]

        def cells(page: PageList | RelatedPage) -> list[str]:
            return [as_cell(getattr(page, title) or "") for title in titles]

        table = csv.writer(file, lineterminator="\n")
        table.writerow([*titles, *(f"related_{title}" for title in titles), "score"])
        for page in self:
            own = cells(page)
            table.writerows([*own, *cells(other), other.score] for other in page.related)


@dataclass(repr=False)
class WrittenLists(Shown):
    """What `related --all --write` did."""

    relationship: str
    database: str
    lists: int
    written: int  # relationships
    replaced: int  # relationships of an earlier run
    gone: int  # nodes that were loaded, and cannot be found again
    first_gone: str | None

    def heading(self) -> str:
        replaced = f", in place of {self.replaced:,}" if self.replaced else ""
        return (
            f"Wrote {self.lists:,} lists into {self.database}, as {self.written:,} relationships "
            f"{self.relationship}{replaced}."
        )

    def tables(self) -> Tables:
        return []

    def remarks(self) -> list[str]:
        if not self.gone:
            return []
        return [
            "Nodes that have gone since the load, or changed their key or name, were left out: "
            f'{self.gone:,}, such as "{self.first_gone}". Load the graph again.'
        ]
