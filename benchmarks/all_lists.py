"""Every document's ten most related, from a file to a file, against TF-IDF with sparse_dot_topn.

The peer runs as: python -m benchmarks.all_lists CORPUS OUTPUT
"""

import json
import os
import secrets
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from benchmarks.generators import WORDS, _ranks, _words
from benchmarks.measuring import ROUNDS, SUCHLIKE, Cost, Row, command, race, require

if TYPE_CHECKING:
    from benchmarks.setting import Setting

BEST = 10
DOCUMENTS_PER_TOPIC, TOPIC_WORDS = 100, 150
SMALL_WORDS = np.array("the of and to in a is that for with as on by was it".split(), object)  # noqa: SIM905


def write_documents(path: Path, documents: int, seed: int = 0) -> Path:
    """About 250 words each: 40% small words, 45% of Zipf's law, and 15% of the document's topic."""
    random = np.random.default_rng(seed)
    words = _words(random)
    topics = random.integers(500, WORDS, (documents // DOCUMENTS_PER_TOPIC + 1, TOPIC_WORDS))
    with path.open("w", encoding="utf-8") as file:
        for number in range(documents):
            size = int(random.lognormal(5.4, 0.5)) + 20
            topic = topics[number // DOCUMENTS_PER_TOPIC]
            parts = [
                random.choice(SMALL_WORDS, int(0.4 * size)),
                words[_ranks(random, int(0.45 * size), WORDS, 0.99, 30)],
                words[topic[_ranks(random, int(0.15 * size), TOPIC_WORDS, 0.8, 3)]],
            ]
            text = random.permutation(np.concatenate(parts))
            text[14::15] += "."
            file.write(json.dumps({"title": f"D{number}", "text": " ".join(text)}) + "\n")
    return path


def tfidf_lists(corpus: Path, output: Path) -> None:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sparse_dot_topn import sp_matmul_topn

    with corpus.open(encoding="utf-8") as lines:
        pages = list(map(json.loads, lines))
    vectors = TfidfVectorizer(
        sublinear_tf=True, stop_words="english", min_df=2, max_df=0.5, dtype=np.float32
    ).fit_transform(page["text"] for page in pages)
    best = sp_matmul_topn(vectors, vectors.T.tocsr(), BEST + 1, sort=True, n_threads=os.cpu_count())
    results = []
    for row, page in enumerate(pages):
        span = slice(best.indptr[row], best.indptr[row + 1])
        pairs = zip(best.indices[span].tolist(), best.data[span].tolist(), strict=True)
        related = [{"name": pages[it]["title"], "score": score} for it, score in pairs if it != row]
        results.append({"name": page["title"], "related": related[:BEST]})
    output.write_text(json.dumps({"results": results}))


def share_on_topic(output: Path, documents: int) -> float:
    def topic(page: dict) -> int:
        return int(page["name"][1:]) // DOCUMENTS_PER_TOPIC

    pages = json.loads(output.read_text())["results"]
    right = sum(topic(other) == topic(page) for page in pages for other in page["related"])
    return right / (BEST * documents)


def compare(setting: "Setting", documents: int = 100_000) -> Iterator[Row]:
    corpus = write_documents(setting.folder / "documents.jsonl", documents)
    our_file, their_file = setting.folder / "ours.json", setting.folder / "theirs.json"
    ours, theirs = [], []
    for _ in range(ROUNDS):
        graph = f"Bench{secrets.token_hex(4)}"
        load = setting.run(graph, "load", "corpus", corpus, "--no-terms")
        listing = shlex.join([*SUCHLIKE, "related", "--all", "--json", "--graph", graph])
        written = command("sh", "-c", f"{listing} > {shlex.quote(str(our_file))}")
        ours.append(Cost(load.seconds + written.seconds, max(load.megabytes, written.megabytes)))
        theirs.append(command(sys.executable, "-m", __name__, corpus, their_file))
    own_share, their_share = (share_on_topic(it, documents) for it in (our_file, their_file))
    finding = f"{own_share:.3f} of the lists are on topic, against {their_share:.3f}"
    require(own_share >= 0.95 * their_share, finding)
    remark = f"load {load.seconds:.1f} s, lists {written.seconds:.1f} s; {finding}"
    yield race(f"All lists for {documents:,} documents", ours, "TF-IDF", theirs, remark)


def compare_few(setting: "Setting") -> Iterator[Row]:
    return compare(setting, 10_000)


if __name__ == "__main__":
    tfidf_lists(Path(sys.argv[1]), Path(sys.argv[2]))
