"""Short texts from a file to answers beside sentence-transformers, and vectors beside FAISS."""

import csv
import gzip
import os
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import duckdb
import numpy as np

from benchmarks.measuring import ROUNDS, Cost, Row, command, interleaved, race, require
from benchmarks.setting import Setting

TEXTS = 30_000
QUESTIONS = 100
DIMENSIONS = 384
CLUSTERS = 1_000

OURS = """
import sys, suchlike
with suchlike.connect(graph=sys.argv[2]) as kb:
    kb.load_table(sys.argv[1], "name", text="text")
    assert "meaning" in kb.sources()[0].aspects
    for number in range(int(sys.argv[3])):
        assert len(kb.related(f"T{number}")) == 10
"""
PEER = """
import csv, sys
from sentence_transformers import SentenceTransformer
with open(sys.argv[1], newline="", encoding="utf-8") as file:
    texts = [row["text"] for row in csv.DictReader(file)]
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", local_files_only=True)
vectors = model.encode(texts, batch_size=64, normalize_embeddings=True)
for number in range(int(sys.argv[2])):
    assert len((vectors @ vectors[number]).argpartition(-11)[-11:]) == 11
"""
FETCH = """
from sentence_transformers import SentenceTransformer
SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
"""
ANSWER = """
import sys, suchlike
with suchlike.connect(graph=sys.argv[1]) as kb:
    for number in range(20):
        assert len(kb.related(f"V{number}")) == 10
"""


def texts(setting: Setting) -> Iterator[Row]:
    """PEER_PYTHON names a Python with sentence-transformers, which brings gigabytes of PyTorch."""
    file, peer_python = _short_texts(setting), os.environ.get("PEER_PYTHON", sys.executable)
    setting.server.start()
    command(peer_python, "-c", FETCH)
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(command(sys.executable, "-c", OURS, file, "short-texts", QUESTIONS))
        setting.run("short-texts", "drop", file.stem)  # or the next load would encode nothing
        theirs.append(command(peer_python, "-c", PEER, file, QUESTIONS))
    yield race(f"{TEXTS:,} short texts, file to answers", ours, "sentence-transformers", theirs)


def vectors(setting: Setting, count: int = 100_000) -> Iterator[Row]:
    import faiss

    matrix = _vectors(count)
    setting.run("vectors", "load", "table", _parquet(setting, matrix), "--name=name", "--vector=v")
    index = faiss.IndexFlatIP(DIMENSIONS)
    index.add(matrix)
    with setting.connect("vectors") as kb:

        def ours(number: int) -> list[int]:
            return [int(it.name[1:]) for it in kb.related(f"V{number}")]

        def theirs(number: int) -> list[int]:
            return index.search(matrix[number : number + 1], 11)[1][0, 1:].tolist()

        agreement = np.mean([len({*ours(it)} & {*theirs(it)}) / 10 for it in range(20)])
        require(agreement > 0.98, f"{agreement:.0%} of the nearest ten are the same")
        rounds = [interleaved([ours, theirs], range(20, 120)) for _ in range(ROUNDS)]
    own, peer = ([Cost(median(it[side])) for it in rounds] for side in (0, 1))
    yield race(f"Warm related over {count:,} vectors", own, "FAISS, flat index", peer)


def million_vectors(setting: Setting) -> Iterator[Row]:
    file = _parquet(setting, _vectors(1_000_000))
    load = setting.run("million-vectors", "load", "table", file, "--name=name", "--vector=v")
    yield Row("A million vectors: load", load)
    answers = command(sys.executable, "-c", ANSWER, "million-vectors")
    yield Row("A million vectors: a new process answers 20 questions", answers)


def _short_texts(setting: Setting) -> Path:
    """Distinct texts, each the start of one real ticket and the end of another."""
    with gzip.open(setting.data / "tickets/banking77.csv.gz", "rt", encoding="utf-8") as file:
        tickets = [row["text"].split() for row in csv.DictReader(file)]
    chance, made = random.Random(0), {}
    while len(made) < TEXTS:
        start, end = chance.sample(tickets, 2)
        made[" ".join(start[: len(start) // 2] + end[len(end) // 2 :])] = None
    path = setting.folder / "short-texts.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = ((f"T{number}", text) for number, text in enumerate(made))
        csv.writer(file).writerows([("name", "text"), *rows])
    return path


def _vectors(count: int) -> np.ndarray:
    chance = np.random.default_rng(0)
    centres = chance.standard_normal((CLUSTERS, DIMENSIONS), np.float32)
    matrix = chance.standard_normal((count, DIMENSIONS), np.float32)
    matrix += centres[chance.integers(CLUSTERS, size=count)]
    matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
    return matrix


def _parquet(setting: Setting, matrix: np.ndarray) -> Path:
    path = setting.folder / f"vectors-{len(matrix)}.parquet"
    columns = {f"c{at}": column for at, column in enumerate(np.ascontiguousarray(matrix.T))}
    with duckdb.connect() as db:
        db.register("numbers", columns | {"number": np.arange(len(matrix))})
        query = f"SELECT 'V' || number AS name, [{', '.join(columns)}] AS v FROM numbers"
        db.sql(query).to_parquet(str(path), row_group_size=20_000)
    return path
