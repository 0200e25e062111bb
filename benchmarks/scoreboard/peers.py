"""The peers of each contest, the settings that each may choose from, and their tuning."""

import json
from collections.abc import Callable, Iterator
from fnmatch import fnmatch
from functools import partial
from itertools import product
from pathlib import Path
from typing import IO, Any, NamedTuple
from urllib.parse import quote

from benchmarks.recipes import documents, features, tables, word2vec
from benchmarks.recipes.relatedness_rivals import Esa, Kore
from benchmarks.recipes.set_rivals import EntityRetrieval, Esba, Seisa
from benchmarks.scoreboard import datasets
from benchmarks.scoreboard.contests import Contest
from benchmarks.scoreboard.graphs import TABLES
from benchmarks.scoreboard.measures import Figures, Result
from benchmarks.scoreboard.product import Product, WithoutNegatives
from suchlike.knowledge_base import KnowledgeBase
from suchlike.ranking.models import MODELS

WORD2VEC_MODELS = {"CBOW ±2": {"sg": 0, "window": 2}, "skip-gram ±5": {"sg": 1, "window": 5}}
BAYESIAN_SETS = {"strength": [0.1, 0.5, 2, 10, 50, 250]}
COSINE = {"weights": ["0/1", "log"], "idf": [False, True]}
RP3_BETA = {"alpha": [0.25, 0.5, 1], "beta": [0.1, 0.3, 0.5]}


class Peer(NamedTuple):
    name: str
    build: Callable[..., Any]  # takes the data set and one setting
    dataset: Callable[[Path], Any] | None  # None for a model of suchlike's, which takes the graph
    grid: dict[str, list] = {}  # noqa: RUF012

    def settings(self) -> Iterator[dict[str, Any]]:
        for values in product(*self.grid.values()):
            yield dict(zip(self.grid, values, strict=True))


def _word_vectors(
    corpus: IO[str], model: str, epochs: int, min_count: int, centred: bool
) -> documents.DenseCosine:
    """Words rarer than `min_count` are trained on, and are then neither examples nor answers."""
    vectors = word2vec.trained(corpus, epochs=epochs, **WORD2VEC_MODELS[model])
    words = [it for it in vectors.index_to_key if vectors.get_vecattr(it, "count") >= min_count]
    return documents.DenseCosine(words, vectors[words], centred)


def _word2vec(dataset: Callable, epochs: int) -> Peer:
    training = {"model": list(WORD2VEC_MODELS), "epochs": [epochs]}
    asking = {"min_count": [5, 10, 20], "centred": [False, True]}
    return Peer("word2vec", _word_vectors, dataset, training | asking)


def _feature_peers(dataset: Callable) -> list[Peer]:
    seisa = {"size": [5, 20], "relevance_share": [0.5, 0.8], "weights": ["0/1", "log"]}
    er = {"smoothing": [0.1, 0.5, 0.9], "prior_power": [0, 0.5, 1]}
    return [
        Peer("Bayesian Sets", features.BayesianSets, dataset, BAYESIAN_SETS),
        Peer("Cosine", features.Cosine, dataset, COSINE),
        Peer("SEISA", Seisa, dataset, seisa),
        Peer("ER", EntityRetrieval, dataset, er),
        Peer("ESBA", Esba, dataset),
    ]


def _on_facts(peer: Peer) -> Peer:
    """Let a peer also choose which ends of a fact have it as a feature."""
    return peer._replace(
        build=lambda counts, facts_of, **setting: peer.build(counts[facts_of], **setting),
        grid={"facts_of": ["subjects", "both ends"]} | peer.grid,
    )


def _table_peers(name: str) -> list[Peer]:
    table, weights = partial(datasets.table, name), {"category_weight": [0.3, 1, 3]}
    binned = {"bins": [3, 5, 10], "strength": [2, 10, 50, 250]}
    return [
        Peer("Bayesian Sets", tables.binned_bayesian_sets, table, binned),
        Peer("Standardised distance", tables.StandardisedDistance, table, weights),
        Peer("Gower", tables.Gower, table, weights | {"missing": ["skipped", "unlike"]}),
    ]


def _tfidf(dataset: Callable, tokens: list[str]) -> Peer:
    return Peer("TF-IDF", documents.TfIdf, dataset, {"tokens": tokens, "min_df": [1, 2]})


def _minilm(dataset: Callable) -> Peer:
    return Peer("MiniLM", documents.minilm, dataset, {"centred": [False, True]})


def _built_in(option: str, names: list[str]) -> list[Peer]:
    return [Peer(f"`{name}`", partial(Product, **{option: name}), None) for name in names]


# The peers of every contest whose name matches the glob.
PEERS = {
    "hearst/*": [
        *_feature_peers(datasets.hearst),
        *_built_in("model", [name for name in MODELS if name != "default"]),
    ],
    "verdicts": [Peer("Rejected names only hidden", WithoutNegatives, None)],
    "text": [_word2vec(datasets.article_phrases, epochs=5)],
    "all-sources": [
        _word2vec(datasets.article_phrases, epochs=5),
        Peer("Bayesian Sets", features.BayesianSets, datasets.hearst, BAYESIAN_SETS),
    ],
    "ncbi": [_word2vec(datasets.abstract_phrases, epochs=30)],
    "codex": list(map(_on_facts, _feature_peers(datasets.codex))),
    **{f"tables/*/{name}": _table_peers(name) for name in TABLES},
    "tickets/*": [_tfidf(datasets.tickets, list(documents.TOKENS))],
    "tickets/default/*": [_minilm(datasets.tickets)],
    "hugo": [_tfidf(datasets.hugo, list(documents.TOKENS)), _minilm(datasets.hugo)],
    "pairs/*": [
        _word2vec(datasets.article_phrases, epochs=5),
        _tfidf(datasets.article_texts, ["words less stop words"]),
        Peer("ESA", Esa, datasets.articles, {"kept_articles": [100, 500, 5000]}),
        Peer("KORE", Kore, datasets.articles, {"phrase_weights": ["MI", "IDF"]}),
        *_built_in("measure", ["diser", "wlm"]),
    ],
    "retail/customers": [
        Peer("Jaccard", features.Jaccard, datasets.customer_products),
        Peer("Cosine", features.Cosine, datasets.customer_products, COSINE),
        Peer("Chance", features.Chance, datasets.customer_products),
    ],
    "retail/baskets": [
        Peer("Jaccard", features.Jaccard, datasets.product_invoices),
        Peer("Cosine", features.Cosine, datasets.product_invoices, COSINE),
        Peer("EASE", features.Ease, datasets.product_invoices, {"ridge": [100, 500, 2500]}),
        Peer("RP3beta", features.Rp3Beta, datasets.product_invoices, RP3_BETA),
    ],
}


def peer_results(
    contest: Contest, data: Path, kb: KnowledgeBase, cache: Path | None
) -> Iterator[Result]:
    """Yield each peer's result. That of a recipe is kept in `cache` until its grid changes."""
    matches = (peers for glob, peers in PEERS.items() if fnmatch(contest.name, glob))
    for peer in (peer for peers in matches for peer in peers):
        if peer.dataset is None:
            yield _tuned(peer, contest, data, kb)
        elif cache is None:
            yield _tuned(peer, contest, data, peer.dataset(data))
        else:
            yield _cached(peer, contest, data, cache)


def _cached(peer: Peer, contest: Contest, data: Path, cache: Path) -> Result:
    file = cache / f"{quote(f'{contest.name}/{peer.name}', safe=' ')}.json"
    kept = json.loads(file.read_text("utf-8")) if file.exists() else {}
    if kept.get("grid") == peer.grid:
        return Result(peer.name, Figures(*kept["figures"]), kept["setting"])
    result = _tuned(peer, contest, data, peer.dataset(data))
    cache.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(result._asdict() | {"grid": peer.grid}), "utf-8")
    return result


def _tuned(peer: Peer, contest: Contest, data: Path, dataset: Any) -> Result:
    """Run a peer in the setting that does best on the tuning half."""
    cases, settings = contest.cases(data), list(peer.settings())
    tuning_half = [case for case in cases if not case.held_out]

    def merit(setting: dict[str, Any]) -> float:
        return contest.measure.value(peer.build(dataset, **setting), tuning_half)

    best = max(settings, key=merit) if len(settings) > 1 else settings[0]
    figures = contest.measure.figures(peer.build(dataset, **best), cases)
    return Result(peer.name, figures, ", ".join(f"{name} {value}" for name, value in best.items()))
