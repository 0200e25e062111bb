"""Words as evidence: pages or rows are alike if they use the same rare words."""

from dataclasses import dataclass

import numpy as np

from suchlike.core.tuning import step, tunable, tuned
from suchlike.core.unicode import normalise
from suchlike.core.words import folded_words
from suchlike.evidence.interface import (
    RELATED,
    SUGGEST,
    Description,
    Evidence,
    Parts,
    Query,
    Scores,
    Wording,
    described,
)
from suchlike.evidence.vectors import Entries, dot_products, entries_of
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import PEER, VOCABULARY, WORD
from suchlike.index.reading import Index
from suchlike.loaders.features.word_index import WordWeights, features_of, rarity
from suchlike.scoring.candidates import Holders
from suchlike.scoring.incidence import cosines, looked_up, sum_by_id
from suchlike.scoring.taxonomy import Ids, Mask, Matrix, Vector


@tunable("word_sets")
class Parameters:
    # The weight of this evidence in the join, if every example is both a page and a term, as
    # "France" is in an encyclopedia. The user then wants more countries, not more such articles.
    weight_for_terms: float = step(0.1, off=1.0)


def evidence_in(graph: Index, source: SourceFeatures) -> list[Evidence]:
    return [Words(source)] if WORD in source.kinds else []


@dataclass
class Words(Evidence):
    source: SourceFeatures
    aspects = ("words",)
    questions = (SUGGEST, RELATED)
    unit = "cosine"
    kinds = (WORD,)

    def __post_init__(self) -> None:
        self.reads_text = VOCABULARY in self.source.stored_kinds  # format 2 has none

    def knows(self, entities: Ids) -> Mask:
        return self.source.features(WORD, entities).lengths > 0

    def scores(self, query: Query) -> Scores:
        entries = entries_of(self.source, WORD, query.examples)
        if query.text:
            entries = entries.joined(self._text_entries(query.text))
        size = query.size
        words, sums = entries.sums()
        holders = Holders(WORD, words, self.source.holders(WORD, words))
        if query.question == RELATED:
            return dot_products(self.source, holders, sums / size, query, "words")

        def with_feedback(answers: Ids, weights: Vector) -> Scores:
            # The first answers only weigh the examples' words anew. So each reason is a word that
            # an example has, and no answer is raised by the words that it alone has.
            more = entries_of(self.source, WORD, answers, weights)
            return self._set_scores(holders, entries.joined(more), size + weights.sum(), query)

        return self._set_scores(holders, entries, size, query)._replace(with_feedback=with_feedback)

    def similarity(self, rows: Ids, columns: Ids, query: Query) -> Matrix:
        return cosines(self.source.features(WORD, rows), self.source.features(WORD, columns))

    def describe(self, entities: Ids) -> list[Description]:
        return [described(self.source, WORD, entities)]

    def weight(self, query: Query) -> float:
        if query.question == RELATED or not len(query.examples):
            return 1.0
        # Only a term has peers: the terms that the text uses like it.
        are_terms = self.source.features(PEER, query.examples).lengths.all()
        return tuned(Parameters).weight_for_terms if are_terms else 1.0

    def _set_scores(self, holders: Holders, entries: Entries, size: float, query: Query) -> Scores:
        """Score for `suggest`. `entries` are the examples' words, and `size` their total weight."""
        means = looked_up(*entries.sums(), holders.features) / size
        users = sum_by_id(entries.features, entries.example_weights)
        shares = looked_up(*users, holders.features) / size
        vector = set_vector(means, shares, holders.lengths / self.source.totals[WORD.name])
        scores = dot_products(self.source, holders, vector, query, "words")
        return scores._replace(explain=lambda ids: list(map(self._worded, scores.explain(ids))))

    def _worded(self, parts: Parts) -> Parts:
        def wordings(entries: Ids) -> list[Wording]:
            words = self.source.labels(WORD, parts.features[entries])
            return [Wording(word, f'uses the word "{word}"') for word in words]

        return parts._replace(words=wordings)

    def _text_entries(self, text: str) -> Entries:
        """Weigh the words of a new text as a load would."""
        words = features_of(self.source, folded_words(normalise(text)))
        weights = rarity(self.source.holders(WORD, words).lengths, self.source.totals[WORD.name])
        length = np.sqrt(weights @ weights + tuned(WordWeights).pivot)
        return Entries(words, weights / length, np.ones(len(words)))


def set_vector(means: Vector, shares: Vector, usual_shares: Vector) -> Vector:
    """Return the unit vector of a set, from each word's mean weight in the examples.

    A word counts by how much more of the examples use it than of all texts.

    >>> set_vector(np.array([0.25, 0.25]), np.array([1.0, 1.0]), np.array([0.01, 1.0])).round(2)
    array([0.99, 0.15])
    """
    lifts = np.divide(shares, usual_shares, out=np.zeros(len(shares)), where=usual_shares > 0)
    vector: Vector = np.sqrt(means) * np.log1p(lifts)
    return vector / (np.linalg.norm(vector) or 1)
