"""Sets from plain text, beside gensim: how good they are, and how soon they come."""

import json
import re
import secrets
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from statistics import fmean

from xopen import xopen

from benchmarks.measuring import ROUNDS, Cost, Row, command, interleaved, race, require
from benchmarks.setting import Setting
from suchlike.core.errors import UnknownNameError
from suchlike.core.names import name_key
from suchlike.evaluation.metrics import average_precision, precision_at
from suchlike.knowledge_base import KnowledgeBase

PEER = [sys.executable, "-m", "benchmarks.recipes.word2vec"]
PEER_NAME = "gensim Phrases and CBOW"
EXAMPLES = ["France", "Germany", "Spain"]
COPIES = 10

Ranker = Callable[[list[str]], list[str]]


def compare(setting: Setting) -> Iterator[Row]:
    """Wikispeedia's text alone, with no titles, links or categories."""
    from gensim.models import KeyedVectors

    file = _write(setting.folder / "text.jsonl", _texts(setting.wikispeedia))
    saved, ours, theirs = setting.folder / "vectors.kv", [], []
    for _ in range(ROUNDS):
        graph, cost = _to_answers(setting, file)
        ours.append(cost)
        theirs.append(command(*PEER, file, saved, *EXAMPLES))
    vectors, queries = KeyedVectors.load(str(saved)), _queries(setting.text_queries)

    def words(examples: list[str]) -> list[str]:
        return [it for it in (name.replace(" ", "_") for name in examples) if it in vectors]

    def most_similar(examples: list[str], limit: int = 10) -> list[str]:
        known = words(examples)
        return [word for word, _ in vectors.most_similar(known, topn=limit)] if known else []

    with setting.connect(graph) as kb:
        own = _halves(queries, _ranker(kb, 50), average_precision, 50)
        peer = _halves(queries, lambda examples: most_similar(examples, 50), average_precision, 50)
        require(own[0] >= peer[0] > 0, f"MAP@50 is {own[0]:.3f}, and gensim's {peer[0]:.3f}")
        quality = f"MAP@50 {_shown(own)}, against {_shown(peer)}"
        yield race("Text, from the file to answers", ours, PEER_NAME, theirs, quality)

        # Only examples that both know, or we would also be looking for near spellings.
        asked = [it["examples"] for it in queries if words(it["examples"])]
        asked = [[word.replace("_", " ") for word in words(examples)] for examples in asked]
        asked = [it for it in asked if _ranker(kb, 1)(it) and not kb.suggest(it).unknown]
        for job, reasons in ("names only", 0), ("with evidence", 5):
            sides = [partial(kb.suggest, reasons=reasons), most_similar]
            _, *rounds = (interleaved(sides, asked) for _ in range(1 + ROUNDS))
            ours, theirs = ([Cost(fmean(taken[side])) for taken in rounds] for side in (0, 1))
            yield race(f"Text, warm suggest, {job}", ours, "gensim most_similar", theirs)


def abstracts(setting: Setting) -> Iterator[Row]:
    file, gold = setting.abstracts
    graph = f"Bench{secrets.token_hex(4)}"
    cost = setting.run(graph, "load", "corpus", file, "--text", "abstract")
    with setting.connect(graph) as kb:
        found = _halves(_queries(gold), _ranker(kb, 20), precision_at, 20)
    yield Row("Abstracts, load", cost, remark=f"precision at 20 {_shown(found)}")


def scale(setting: Setting) -> Iterator[Row]:
    """Each copy of the text has names of its own, so the vocabulary grows as fast as the text."""
    name = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{3,}\b")
    for copies in 1, COPIES:
        texts = (
            name.sub(r"\g<0>" + "ao"[copy % 2] + "lmnrt"[copy // 2], text) if copy else text
            for copy in range(copies)
            for text in _texts(setting.wikispeedia)
        )
        file = _write(setting.folder / "copies.jsonl", texts)
        yield Row(f"{file.stat().st_size / 1e6:,.0f} MB of text", _to_answers(setting, file)[1])
        file.unlink()


def _texts(pages: Path) -> Iterator[str]:
    with xopen(pages, encoding="utf-8") as lines:
        yield from (json.loads(line)["text"] for line in lines)


def _write(file: Path, texts: Iterable[str]) -> Path:
    with file.open("w", encoding="utf-8") as lines:
        lines.writelines(json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in texts)
    return file


def _to_answers(setting: Setting, file: Path) -> tuple[str, Cost]:
    graph = f"Bench{secrets.token_hex(4)}"
    load = setting.run(graph, "load", "corpus", file)
    question = setting.run(graph, "suggest", *EXAMPLES)
    return graph, Cost(load.seconds + question.seconds, load.megabytes)


def _queries(file: Path) -> list[dict]:
    return list(map(json.loads, file.read_text(encoding="utf-8").splitlines()))


def _ranker(kb: KnowledgeBase, limit: int) -> Ranker:
    def ranked(examples: list[str]) -> list[str]:
        try:
            return [it.name for it in kb.suggest(examples, limit=limit, reasons=0)]
        except UnknownNameError:
            return []

    return ranked


def _halves(queries: list[dict], rank: Ranker, metric: Callable, k: int) -> list[float]:
    """The mean over all queries, over those that chose the parameters, and over the others.

    Every other list in alphabetical order chose them; where there is one list, every other query.
    """
    lists = sorted({query["list"] for query in queries})
    halves: tuple[list[float], list[float]] = [], []
    for number, query in enumerate(queries):
        ranked = list(map(name_key, rank(query["examples"])))
        half = (lists.index(query["list"]) if len(lists) > 1 else number) % 2
        halves[half].append(metric(ranked, set(map(name_key, query["expected"])), k))
    return list(map(fmean, (halves[0] + halves[1], *halves)))


def _shown(means: list[float]) -> str:
    return "{:.3f} (tuned half {:.3f}, other half {:.3f})".format(*means)
