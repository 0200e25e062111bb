"""How soon sets come from plain text, beside gensim."""

import json
import re
import secrets
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from gensim.models import KeyedVectors
from xopen import xopen

from benchmarks.measuring import ROUNDS, Cost, Row, command, mean_costs, race
from benchmarks.recipes.word2vec import MostSimilar
from benchmarks.scoreboard import contests
from benchmarks.scoreboard.product import Product
from benchmarks.setting import Setting
from benchmarks.suggesting import ANSWERS, REASONS, distinct_examples, quality
from suchlike.knowledge_base import KnowledgeBase

PEER = [sys.executable, "-m", "benchmarks.recipes.word2vec"]
PEER_NAME = "gensim Phrases and CBOW"
EXAMPLES = ["France", "Germany", "Spain"]
COPIES = 10
MIN_COUNT = 20  # of the words that the peer searches, as the scoreboard chose it


def compare(setting: Setting) -> Iterator[Row]:
    """Wikispeedia's text alone, with no titles, links or categories."""
    file = _write(setting.folder / "text.jsonl", _texts(setting.wikispeedia))
    saved, ours, theirs = setting.folder / "vectors.kv", [], []
    for _ in range(ROUNDS):
        graph, cost = _to_answers(setting, file)
        ours.append(cost)
        theirs.append(command(*PEER, file, saved, *EXAMPLES))
    peer = MostSimilar(KeyedVectors.load(str(saved)), MIN_COUNT)
    cases = contests.FOR_TEXT(setting.data)

    with setting.connect(graph) as kb:
        remark = quality(kb, peer, cases)
        yield race("Text, from the file to answers", ours, PEER_NAME, theirs, remark)

        asked = [it for it in distinct_examples(cases) if _both_know(kb, peer, it)]
        for wording, reasons in REASONS.items():
            sides = [partial(kb.suggest, reasons=reasons), partial(peer.suggest, limit=ANSWERS)]
            mean_costs(sides, asked)
            ours, theirs = zip(*(mean_costs(sides, asked) for _ in range(ROUNDS)), strict=True)
            job = f"suggest from text, {wording}"
            yield race(job, ours, "gensim most_similar", theirs, same_job=not reasons)


def _both_know(kb: KnowledgeBase, peer: MostSimilar, examples: list[str]) -> bool:
    """For an unknown name, suchlike would also be looking for near spellings."""
    return all(peer.suggest([it], 1) and Product(kb).suggest([it], 1) for it in examples)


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
