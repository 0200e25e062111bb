"""gensim's Phrases and word2vec, with its fastest kind of input and every core.

As a command, it goes from JSON Lines to a set with gensim's defaults, and saves the vectors:

    python -m benchmarks.recipes.word2vec TEXTS VECTORS EXAMPLE...
"""

import json
import os
import re
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from gensim.models import KeyedVectors, Word2Vec
from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, Phrases

WORD = re.compile(r"\w+(?:[-'.]\w+)*")


def phrased(texts: Iterable[str]) -> IO[str]:
    """Return a temporary file with a line for each paragraph, and its phrases joined by `_`."""
    lines = (line for text in texts for line in text.lower().split("\n"))
    paragraphs = list(filter(None, map(WORD.findall, lines)))
    phrases = Phrases(paragraphs, connector_words=ENGLISH_CONNECTOR_WORDS).freeze()
    corpus = NamedTemporaryFile("w", encoding="utf-8")  # noqa: SIM115
    corpus.writelines(" ".join(phrases[words]) + "\n" for words in paragraphs)
    corpus.flush()
    return corpus


@cache
def trained(corpus: IO[str], **settings: int) -> KeyedVectors:
    return Word2Vec(corpus_file=corpus.name, workers=os.cpu_count(), **settings).wv


class MostSimilar:
    """gensim's `most_similar`, searching only the words that occur `min_count` times or more."""

    def __init__(self, vectors: KeyedVectors, min_count: int) -> None:
        vectors.fill_norms()
        self.vectors = vectors
        # The commonest words come first, so the search can stop at the first rare one.
        self.searched = sum(
            vectors.get_vecattr(it, "count") >= min_count for it in vectors.key_to_index
        )

    def suggest(self, examples: list[str], limit: int) -> list[str]:
        words = [word for it in examples if (word := it.replace(" ", "_")) in self.vectors]
        if not words:
            return []
        found = self.vectors.most_similar(words, topn=limit, restrict_vocab=self.searched)
        return [word.replace("_", " ") for word, _ in found]


def main(texts: str, saved: str, *examples: str) -> None:
    with Path(texts).open(encoding="utf-8") as lines:
        vectors = trained(phrased(json.loads(line)["text"] for line in lines))
    print(vectors.most_similar([example.lower() for example in examples]))
    vectors.save(saved)


if __name__ == "__main__":
    main(*sys.argv[1:])
