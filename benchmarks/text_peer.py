"""gensim from text to a set: python -m benchmarks.text_peer TEXTS VECTORS EXAMPLE...

It has its defaults, its fastest kind of input and every core.
"""

import json
import os
import re
import sys
import tempfile
from pathlib import Path

from gensim.models import Word2Vec
from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, Phrases

WORD = re.compile(r"\w+(?:[-'.]\w+)*")


def main(texts: str, vectors: str, *examples: str) -> None:
    with Path(texts).open(encoding="utf-8") as lines:
        paragraphs = [
            words
            for line in lines
            for paragraph in json.loads(line)["text"].lower().split("\n")
            if (words := WORD.findall(paragraph))
        ]
    phrases = Phrases(paragraphs, connector_words=ENGLISH_CONNECTOR_WORDS).freeze()
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as corpus:
        corpus.writelines(" ".join(phrases[words]) + "\n" for words in paragraphs)
        corpus.flush()
        model = Word2Vec(corpus_file=corpus.name, workers=os.cpu_count())
    print(model.wv.most_similar([example.lower() for example in examples]))
    model.wv.save(vectors)


if __name__ == "__main__":
    main(*sys.argv[1:])
