"""The data sets, read as the recipes take them. Each is read once."""

import re
from functools import cache
from pathlib import Path
from typing import IO

import pandas as pd
from xopen import xopen

from benchmarks.peers import read_edges
from benchmarks.recipes.recipe import Counts, Texts
from benchmarks.recipes.tables import Table
from benchmarks.recipes.word2vec import phrased
from benchmarks.scoreboard import gold
from benchmarks.scoreboard.graphs import LIST_COLUMNS
from suchlike.core.names import name_key


@cache
def hearst(data: Path) -> Counts:
    edges = read_edges(data / "hearst/hearst_counts.txt.gz")
    keyed = ((name_key(entity), name_key(concept), count) for entity, concept, count in edges)
    return Counts.of(edge for edge in keyed if edge[0] != edge[1])


@cache
def codex(data: Path) -> dict[str, Counts]:
    """The facts, by which ends have them as features. A name is the end of an address."""
    with xopen(data / "codex/facts.nt.gz", encoding="utf-8") as lines:
        triples = (re.fullmatch(r"<.*/(.+)> <(.+)> <.*/(.+)> \.\s*", line) for line in lines)
        facts = [triple.groups() for triple in triples if triple]
    forward = [(subject, f"{predicate} {value}", 1) for subject, predicate, value in facts]
    backward = [(value, f"{subject} {predicate}", 1) for subject, predicate, value in facts]
    return {"subjects": Counts.of(forward), "both ends": Counts.of(forward + backward)}


@cache
def table(name: str, data: Path) -> Table:
    frame = pd.read_csv(data / f"tables/{name}.csv.gz", index_col="name")
    return Table.of(frame, LIST_COLUMNS.get(name, []))


@cache
def articles(data: Path) -> list[dict]:
    return gold.read_json_lines(data / "wikispeedia/articles.jsonl.gz")


def article_texts(data: Path) -> Texts:
    return Texts(*([it[field] for it in articles(data)] for field in ("title", "text")))


@cache
def article_phrases(data: Path) -> IO[str]:
    return phrased(article_texts(data).texts)


@cache
def abstract_phrases(data: Path) -> IO[str]:
    return phrased(pd.read_csv(data / "ncbi/abstracts.csv.gz")["abstract"])


def tickets(data: Path) -> Texts:
    frame = pd.read_csv(data / "tickets/banking77.csv.gz")
    return Texts(frame["name"], frame["text"])


def hugo(data: Path) -> Texts:
    return Texts(*zip(*gold.hugo_pages(data).items(), strict=True))


@cache
def _sales(data: Path) -> pd.DataFrame:
    lines, invoices = (
        pd.read_csv(data / f"retail/{name}.csv.gz", dtype=str) for name in ("lines", "invoices")
    )
    return lines.merge(invoices, on="invoice_id").assign(times=1)


@cache
def customer_products(data: Path) -> Counts:
    return Counts.of(_sales(data)[["customer_id", "product_id", "times"]].to_numpy())


@cache
def product_invoices(data: Path) -> Counts:
    return Counts.of(_sales(data)[["product_id", "invoice_id", "times"]].to_numpy())
