"""Recipes for look-alike rows of a table."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.recipes.features import BayesianSets
from benchmarks.recipes.recipe import Counts, Recipe


class Table(NamedTuple):
    numbers: pd.DataFrame  # indexed by the rows' names
    categories: list[sparse.csr_array]  # for each other column, a 0/1 matrix of rows and values

    @classmethod
    def of(cls, frame: pd.DataFrame, list_columns: list[str]) -> "Table":
        """The cells of `list_columns` hold several values, parted by `|`."""
        numbers = frame.select_dtypes("number")
        others = frame.drop(columns=numbers.columns)
        cells = (it.str.split("|") if title in list_columns else it for title, it in others.items())
        return cls(numbers.loc[:, numbers.nunique() > 1], list(map(one_hot, cells)))


def one_hot(column: pd.Series) -> sparse.csr_array:
    values = column.reset_index(drop=True).explode().dropna()
    codes, distinct = pd.factorize(values)
    entries = np.ones(len(values), np.float32), (values.index, codes)
    return sparse.csr_array(entries, shape=(len(column), len(distinct))).sign()


def binned_bayesian_sets(table: Table, bins: int, strength: float) -> BayesianSets:
    """Each number becomes one of `bins` ranges that hold equally many rows."""
    ranges = [
        one_hot(pd.qcut(column, bins, labels=False, duplicates="drop"))
        for _, column in table.numbers.items()
    ]
    matrix = sparse.hstack(ranges + table.categories, format="csr")
    return BayesianSets(Counts(table.numbers.index, matrix), strength)


class StandardisedDistance(Recipe):
    """The mean Euclidean distance over z-scores and one-hot columns. A missing number is 0."""

    def __init__(self, table: Table, category_weight: float) -> None:
        super().__init__(table.numbers.index)
        numbers = ((table.numbers - table.numbers.mean()) / table.numbers.std()).fillna(0)
        blocks = [sparse.csr_array(numbers), *(category_weight * it for it in table.categories)]
        self.points = sparse.hstack(blocks, format="csr")
        self.squares = self.points.power(2).sum(axis=1)

    def scores(self, examples: list[int]) -> np.ndarray:
        products = self.points @ self.points[examples].toarray().T
        squares = self.squares[:, None] + self.squares[examples] - 2 * products
        return -np.sqrt(squares.clip(0)).mean(axis=1)


class Gower(Recipe):
    """Gower (1971): the mean likeness of two rows' cells. Lists count by Jaccard.

    A `missing` cell is "skipped", as published, or counts as "unlike".
    """

    def __init__(self, table: Table, category_weight: float, missing: str) -> None:
        super().__init__(table.numbers.index)
        self.numbers = (table.numbers / (table.numbers.max() - table.numbers.min())).to_numpy()
        self.categories = [(matrix, matrix.sum(axis=1)) for matrix in table.categories]
        self.category_weight, self.missing = category_weight, missing

    def scores(self, examples: list[int]) -> np.ndarray:
        closeness = 1 - abs(self.numbers[:, None] - self.numbers[examples])
        total, compared = np.nansum(closeness, axis=2), np.isfinite(closeness).sum(axis=2)
        for matrix, sizes in self.categories:
            shared = matrix @ matrix[examples].toarray().T
            either = (sizes[:, None] + sizes[examples] - shared).clip(1)
            total = total + self.category_weight * shared / either
            compared = compared + self.category_weight * np.outer(sizes > 0, sizes[examples] > 0)
        return (total / compared.clip(1e-9) if self.missing == "skipped" else total).mean(axis=1)
