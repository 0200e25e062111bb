"""Texts, names or rows whose vectors are close. `docs/meaning.md` gives the method."""

import json
import re
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.tuning import step, tunable, tuned
from suchlike.evidence.interface import RELATED, SUGGEST, Evidence, Parts, Query, Scores, Wording
from suchlike.evidence.kernels import integer_products
from suchlike.evidence.vectors import same_language
from suchlike.index import vectors as stored
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import MEANING, NAME_MEANING, Kind
from suchlike.index.reading import Index
from suchlike.index.vectors import Vectors, unit_length
from suchlike.scoring.incidence import looked_up
from suchlike.scoring.taxonomy import Ids, Mask, Matrix

QUOTED_CHARACTERS = 80  # of a passage, within a reason's wording
ASKED_TEXT = "the text"
_PAGE_REFERENCE = re.compile(r" \(p\. \d+\)$")


@tunable("meaning")
class Parameters:
    # In a text of so many words, meaning weighs as much as words and links do. It falls from there.
    even_words: float = 100.0
    heaviest: float = 8.0  # so that shared words still count in the shortest texts
    own_vectors: float = 2.0  # their weight beside a row's cells
    names: float = step(0.5, off=0.0)  # the weight of names' meaning beside concepts or usage


class Passages(NamedTuple):
    texts: Sequence[str]
    vectors: NDArray[Any]  # the model's own, before the source's mean is taken off


def evidence_in(graph: Index, source: SourceFeatures) -> list[Evidence]:
    kinds = {MEANING: Meaning, NAME_MEANING: NameMeaning}
    return [make(graph, source) for kind, make in kinds.items() if kind in source.kinds]


class Meaning(Evidence):
    """The cosine of a candidate's vector with each example's, averaged."""

    source: SourceFeatures
    kind: Kind = MEANING
    aspects = ("meaning",)
    questions: Sequence[str] = (SUGGEST, RELATED)

    def __init__(self, graph: Index, source: SourceFeatures) -> None:
        self.source, self.unit, self._entities = source, self.kind.name, graph.entities
        self._space = stored.space_of(source, self.kind)
        self._mean = np.array(self._space.mean, np.float32)
        self._has_passages = self.reads_text = self.kind is MEANING and bool(self._space.model)

    def knows(self, entities: Ids) -> Mask:
        return self.source.features(self.kind, entities).lengths > 0

    def weight(self, query: Query) -> float:
        p = tuned(Parameters)
        if not self._space.model:
            return p.own_vectors
        extents = self.source.features(self.kind, query.examples).records["weight"].tolist()
        extents += [1 + len(query.text.split())] if query.text else []
        # A short page of a well linked site is still best told by its links.
        extent = max(float(np.mean(extents or [1])), self._space.extent)
        return min((p.even_words / extent) ** 2, p.heaviest)

    def scores(self, query: Query) -> Scores:
        examples = self._vectors_of(query.examples)
        asked = self._encoded(query.text) if query.text and self.reads_text else None
        if asked:
            whole = stored.text_vectors(asked.vectors, asked.texts, np.zeros(1, np.intp))
            examples = np.vstack([examples, unit_length(whole - self._mean)])
        centroid = (examples.sum(axis=0) / max(len(examples), 1)).astype(np.float32)
        ids, matrix, lengths = self._stored
        values: NDArray[Any]
        if query.among is None:
            values = integer_products(matrix, centroid) / lengths
        else:
            ids = query.among[self.knows(query.among)]
            values = self._vectors_of(ids) @ centroid
        values = values.clip(0)  # opposite directions are no more unlike than unrelated ones
        if "language" in self.source.detail_names and len(query.examples):
            values *= same_language(self.source, query.examples, ids)

        def explain(candidates: Ids) -> list[Parts]:
            owners = np.arange(len(candidates))
            words = partial(self._wordings, query.examples, examples, asked, candidates)
            own = looked_up(ids, values, candidates).astype(float)
            return [Parts(self.kind, owners, 0 * owners, own, words, "meaning")]

        return Scores(ids, values, explain)

    def similarity(self, rows: Ids, columns: Ids, query: Query) -> Matrix:
        cosines = self._vectors_of(rows) @ self._vectors_of(columns).T
        return cosines.clip(0, 1).astype(float)

    @cached_property
    def _stored(self) -> tuple[Ids, NDArray[Any], Vectors]:
        """Every id, with its quantised vector and that vector's length."""
        ids, matrix = stored.read_vectors(self.source, self.kind)
        lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix, dtype=np.float32))
        return ids, matrix, lengths.clip(1)

    def _vectors_of(self, entities: Ids) -> Vectors:
        """Return each entity's vector at length 1, or zeros where it has none."""
        ids, matrix, lengths = self._stored
        places = ids.searchsorted(entities).clip(max=len(ids) - 1)
        scales = (ids[places] == entities) / lengths[places]
        vectors: Vectors = matrix[places] * scales[:, None]
        return vectors

    def _encoded(self, text: str) -> Passages | None:
        from suchlike.loaders.features.meaning.model import model_of  # slow to import

        model = model_of(self._space.model, self._space.digest)
        texts = model.passages(text)
        return Passages(texts, model.encode(texts)) if texts else None

    def _wordings(
        self,
        example_ids: Ids,
        examples: Vectors,
        asked: Passages | None,
        candidates: Ids,
        shown: Ids,
    ) -> list[Wording]:
        """Name each candidate's closest example, and quote the closest passage of both."""
        candidates = candidates[shown]
        closest = (self._vectors_of(candidates) @ examples.T).argmax(axis=1).tolist()
        names = [*self._entities.names(example_ids.tolist()), ASKED_TEXT]
        if not self._has_passages:
            return [Wording(names[at], self.kind.wording.format(names[at])) for at in closest]
        of_examples = [*self._passages(example_ids), *filter(None, [asked])]
        wordings = []
        for at, own in zip(closest, self._passages(candidates), strict=True):
            theirs = of_examples[at]
            cosines = self._centred(own) @ self._centred(theirs).T
            mine, other = divmod(int(cosines.argmax()), len(theirs.texts))
            passage, theirs_shown = own.texts[mine], _shortened(theirs.texts[other])
            wording = f"“{_shortened(passage)}” is close in meaning to “{theirs_shown}”"
            wordings.append(Wording(names[at], wording, passage))
        return wordings

    def _passages(self, entities: Ids) -> list[Passages]:
        ids, dtype = entities.tolist(), stored.passage_dtype(len(self._mean))
        texts = self.source.details(stored.PASSAGES, ids)
        records = self.source.detail_bytes(stored.passage_detail(self.kind), ids)
        return [
            Passages(json.loads(text), np.frombuffer(own, dtype)["vector"])
            for text, own in zip(texts, records, strict=True)
        ]

    def _centred(self, passages: Passages) -> Vectors:
        return unit_length(unit_length(passages.vectors) - self._mean)


class NameMeaning(Meaning):
    """A second opinion on a set, from the names alone."""

    kind = NAME_MEANING
    questions = (SUGGEST,)

    def weight(self, query: Query) -> float:
        return tuned(Parameters).names


def _shortened(passage: str) -> str:
    """Cut a passage between words, but keep the number of its printed page.

    >>> _shortened("My card\\nis late."), _shortened("late " * 30 + "(p. 7)")[-12:]
    ('My card is late.', 'late… (p. 7)')
    """
    line = " ".join(passage.split())
    if len(line) <= QUOTED_CHARACTERS:
        return line
    start, page = line[:QUOTED_CHARACTERS], _PAGE_REFERENCE.search(line)
    return f"{start.rpartition(' ')[0] or start}…{page[0] if page else ''}"
