"""The ranges in which most of some rows lie, by which `concepts` and `odd` describe them."""

from typing import cast

import numpy as np

from suchlike.evidence.interface import FEATURE_SALIENCE, Description, Query
from suchlike.evidence.quantities import MISSING, NEAR, Quantities, readable
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import QUANTITY, Kind
from suchlike.index.lists import Lists
from suchlike.index.records import WEIGHTED
from suchlike.scoring.incidence import Incidence
from suchlike.scoring.taxonomy import Ids


class Ranges:
    """For each column, the range of the entities' values that are near their median."""

    def __init__(self, quantities: Quantities, entities: Ids) -> None:
        self._quantities, self._entities = quantities, entities
        self._columns = quantities.columns_of(entities, Query(entities))
        codes = quantities.codes(self._columns, entities)
        positions = np.where(codes == MISSING, np.nan, codes)
        medians = np.nanmedian(positions, axis=1, keepdims=True) if codes.size else 0
        self._inside = np.abs(positions - medians) <= NEAR
        self._codes = codes

    def description(self) -> Description:
        """Describe each entity by its ranges. One that holds less of the source says more."""
        rarities = np.zeros(len(self._columns))
        for at, column in enumerate(self._quantities.read(self._columns)):
            if len(own := self._codes[at, self._inside[at]].tolist()):
                rarities[at] = -np.log(column.shares[min(own) : max(own) + 1].sum())
        owners, places = (self._inside & (rarities > 1e-6)[:, None]).T.nonzero()
        records = np.empty(len(places), WEIGHTED)
        records["id"], records["weight"] = self._columns[places], rarities[places]
        lengths = np.bincount(owners, minlength=len(self._entities))
        rows = Incidence.of(Lists(lengths, records), "weight")
        return Description(
            cast(SourceFeatures, self),  # of which only `labels` is asked
            QUANTITY,
            rows,
            FEATURE_SALIENCE * rows.unit_rows * -np.expm1(-rows.counts),
            lambda query: self._quantities.chosen(rows.ids, query),
        )

    def labels(self, kind: Kind, features: Ids) -> list[str]:
        """Word the range of each column, as in "price: 195,000 to 230,000"."""
        source = self._quantities.source
        exact = Incidence.of(source.features(QUANTITY, self._entities), "weight")
        labels = []
        for column in features.tolist():
            title = self._quantities.titles[column]
            inside = self._inside[self._columns.searchsorted(column)]
            (own,) = ((exact.ids[exact.columns] == column) & inside[exact.rows]).nonzero()
            ends = self._entities[exact.rows[own[exact.counts[own].argsort()[[0, -1]]]]]
            texts = (readable(it.get(title, ["?"])) for it in source.cells(ends.tolist()))
            labels.append(f"{title}: {' to '.join(dict.fromkeys(texts))}")
        return labels
