"""suchlike as a contestant, asked only through its Python interface."""

import csv
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from suchlike import UnknownNameError
from suchlike.core.names import name_key
from suchlike.knowledge_base import KnowledgeBase

PAGES_LISTED = 5


class Product:
    """Answers are keys, best first. `options`, such as `model` or `by`, go to each question."""

    def __init__(self, kb: KnowledgeBase, **options) -> None:
        self.kb, self.options = kb, options

    def suggestions(self, examples: list[str], limit: int, **options) -> list:
        try:
            return self.kb.suggest(examples, limit=limit, reasons=0, **self.options, **options)[:]
        except UnknownNameError:
            return []

    def suggest(self, examples: list[str], limit: int) -> list[str]:
        return list(map(key_of, self.suggestions(examples, limit)))

    def suggest_but(self, examples: list[str], rejected: list[str], limit: int) -> list[str]:
        return list(map(key_of, self.suggestions(examples, limit, negatives=rejected)))

    def odd(self, names: list[str]) -> tuple[list[str], set[str]]:
        """Return the names from the oddest down, and those that stand out."""
        answer = self.kb.odd(names, **self.options)
        return [name_key(it.name) for it in answer], set(map(name_key, answer.outliers))

    def related(self, name: str, limit: int, within: Collection[str] | None = None) -> list[str]:
        try:
            answer = self.kb.related(name, limit=limit, within=within, **self.options)
        except UnknownNameError:
            return []
        return list(map(key_of, answer))

    def related_pages(self, path: str, limit: int) -> list[str]:
        return self._page_lists.get(path, [])[:limit]

    @cached_property
    def _page_lists(self) -> dict[str, list[str]]:
        return {
            page.path: [name_key(other.path or "") for other in page.related]
            for page in self.kb.related_all(limit=PAGES_LISTED)
        }

    def relatedness(self, a: str, b: str) -> float:
        return self.kb.why(a, b, limit=1, paths=0, **self.options).score

    def fill(self, examples: list[str], rows: int) -> list[str]:
        with TemporaryDirectory() as folder:
            sheet = Path(folder, "column.csv")
            with sheet.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([example] for example in examples)
            (column,) = self.kb.fill(sheet, rows=rows, header=False, **self.options)
        return list(map(name_key, column.added))


class WithoutNegatives(Product):
    """Leaves rejected names out of its answers, and learns nothing from them."""

    def suggest_but(self, examples: list[str], rejected: list[str], limit: int) -> list[str]:
        answers = self.suggest(examples, limit + len(rejected))
        return [name for name in answers if name not in rejected][:limit]


class OfOneTable(Product):
    """Asks about the rows of one table among several, whose ids may also be those of others."""

    def __init__(self, kb: KnowledgeBase, row_type: str, **options) -> None:
        super().__init__(kb, **options)
        self.row_type = row_type

    def suggestions(self, examples: list[str], limit: int, **options) -> list:
        return super().suggestions(self._typed(examples), limit, **options)

    def related(self, name: str, limit: int, within: Collection[str] | None = None) -> list[str]:
        return super().related(*self._typed([name]), limit, within and self._typed(within))

    def _typed(self, ids: Collection[str]) -> list[str]:
        return [f"{self.row_type}:{it}" for it in ids]


def key_of(result) -> str:
    """Gold files call a row by its id where it has one, and anything else by its name."""
    return name_key(result.id or result.name)
