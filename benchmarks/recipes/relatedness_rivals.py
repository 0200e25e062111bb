"""The rivals of DiSER that the product does not have. WLM is `--measure wlm`."""

import re
from collections import Counter, defaultdict
from math import log

import numpy as np
from scipy.stats import entropy
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from benchmarks.recipes.recipe import highest


class Esa:
    """Gabrilovich and Markovitch (2007): a name is its words' TF-IDF weights in each article."""

    def __init__(self, articles: list[dict], kept_articles: int) -> None:
        self.words = TfidfVectorizer(sublinear_tf=True, min_df=3)
        self.weights = self.words.fit_transform(it["text"] for it in articles).T.tocsr()
        self.kept_articles = kept_articles

    def relatedness(self, a: str, b: str) -> float:
        vectors = (self.words.transform([a, b]) @ self.weights).toarray()
        pruned = np.zeros_like(vectors)
        for row, vector in enumerate(vectors):
            kept = highest(vector, self.kept_articles)
            pruned[row, kept] = vector[kept]
        return float(np.dot(*normalize(pruned)))


class Kore:
    """Hoffart et al. (2012): the weighted, partial overlap of two articles' keyphrases.

    The keyphrases are the titles that an article links to, and its categories. KORE also takes
    anchor texts and the titles of citations, which Wikispeedia lacks.
    """

    def __init__(self, articles: list[dict], phrase_weights: str) -> None:
        self.phrases = {it["title"]: {*it["links"], *it["categories"]} for it in articles}
        self.holders = defaultdict(set)
        for title, phrases in self.phrases.items():
            for phrase in phrases:
                self.holders[phrase].add(title)
        self.words = {phrase: set(re.findall(r"\w+", phrase.lower())) for phrase in self.holders}
        articles_with = Counter(
            word
            for phrases in self.phrases.values()
            for word in set().union(*(self.words[phrase] for phrase in phrases))
        )
        self.idf = {word: log(len(articles) / count) for word, count in articles_with.items()}
        self.weight = {"MI": self._mutual_information, "IDF": self._idf}[phrase_weights]

    def relatedness(self, a: str, b: str) -> float:
        first, second = (
            {phrase: self.weight(title, phrase) for phrase in self.phrases.get(title, ())}
            for title in (a, b)
        )
        shared = sum(
            self._overlap(one, other) ** 2 * min(first[one], second[other])
            for one in first
            for other in second
            if self.words[one] & self.words[other]
        )
        return shared and shared / (sum(first.values()) + sum(second.values()))

    def _overlap(self, one: str, other: str) -> float:
        both, either = self.words[one] & self.words[other], self.words[one] | self.words[other]
        return sum(map(self.idf.get, both)) / sum(map(self.idf.get, either))

    def _idf(self, title: str, phrase: str) -> float:
        return log(len(self.phrases) / len(self.holders[phrase]))

    def _mutual_information(self, title: str, phrase: str) -> float:
        """Normalised, between having the phrase and being the article or linking to it."""
        near, holders = self.holders[title] | {title}, self.holders[phrase]
        neither = len(self.phrases) - len(near | holders)
        table = np.array(
            [[len(near & holders), len(near - holders)], [len(holders - near), neither]]
        )
        apart = entropy(table.sum(axis=0)) + entropy(table.sum(axis=1))
        return 2 * (apart - entropy(table.ravel())) / apart
