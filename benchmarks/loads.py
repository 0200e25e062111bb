"""Loads, as whole commands, with the server already running."""

import secrets
from collections.abc import Iterator
from itertools import islice

from benchmarks.measuring import PEERS, Cost, Row, command
from benchmarks.peers import read_edges
from benchmarks.setting import Setting

ROUNDS = 3  # the best of so many, since the first also warms the JVM


def load_isa(setting: Setting) -> Iterator[Row]:
    costs: dict[str, list[Cost]] = {"ours": [], "merge": [], "py2neo_bulk": []}
    counts, graphs = set(), []
    for _ in range(ROUNDS):
        for loader, own in costs.items():
            name = f"Bench{secrets.token_hex(4)}"
            if loader == "ours":
                own.append(setting.load_isa(setting.hearst, name))
                graphs.append(name)
                start = f"(:SuchlikeEntity {{graph: '{name}'}})"
            else:
                own.append(command(*PEERS, loader, setting.hearst, name))
                start = f"(:{name})"
            total = f"MATCH {start}-[r:IS_A]->(end) WHERE startNode(r) <> end RETURN sum(r.count)"
            counts.add(setting.driver.execute_query(total).records[0][0])
    ours, same = min(costs["ours"]), f"equal totals: {len(counts) == 1}"
    yield Row("load isa", ours, "UNWIND … MERGE", min(costs["merge"]), same)
    yield Row("load isa", ours, "py2neo.bulk", min(costs["py2neo_bulk"]), same)

    few = setting.folder / "few.tsv"
    few.write_text("".join(f"{e}\t{c}\t{n}\n" for e, c, n in islice(read_edges(setting.hearst), 4)))
    added = min(setting.load_isa(few, graph) for graph in graphs)
    yield Row("add four rows", added, "load the whole graph", ours)


def corpus(setting: Setting) -> Iterator[Row]:
    def to_answers() -> Cost:
        graph = f"Bench{secrets.token_hex(4)}"
        load = setting.run(graph, "load", "corpus", setting.wikispeedia)
        question = setting.run(graph, "related", "Albert Einstein")
        return Cost(load.seconds + question.seconds, load.megabytes)

    ours = min(to_answers() for _ in range(ROUNDS))
    peer = command(*PEERS, "word2vec", setting.wikispeedia)
    yield Row("Wikispeedia, file to answers", ours, "gensim word2vec", peer)
