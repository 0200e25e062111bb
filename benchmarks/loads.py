"""Loads, as whole commands, with the server already running."""

import secrets
from collections.abc import Iterator
from itertools import islice

from benchmarks.measuring import PEERS, ROUNDS, Row, command, race, require
from benchmarks.peers import read_edges
from benchmarks.setting import Setting


def load_isa(setting: Setting) -> Iterator[Row]:
    """The two take turns. Each has one load more than is counted, to warm the JVM."""

    def total(nodes: str) -> float:
        query = f"MATCH (start:{nodes})-[isa:IS_A]->(end) WHERE start <> end RETURN sum(isa.count)"
        return setting.driver.execute_query(query).records[0][0]

    names = [_new_name() for _ in range(1 + ROUNDS)]
    ours, theirs = [], []
    for name in names:
        ours.append(setting.load_isa(setting.hearst, name))
        theirs.append(command(*PEERS, setting.hearst, name))
        own_total, their_total = total(f"SuchlikeEntity {{graph: '{name}'}}"), total(name)
        require(own_total == their_total > 0, f"the counts add up to {own_total} and {their_total}")
    yield race("load isa", ours[1:], "nodes first, then MATCH and CREATE", theirs[1:])

    few = setting.folder / "few.tsv"
    rows = islice(read_edges(setting.hearst), 4)
    few.write_text("".join(f"new {entity}\t{concept}\t{n}\n" for entity, concept, n in rows))
    pairs = [(setting.load_isa(few, name), setting.load_isa(few, _new_name())) for name in names]
    added, alone = zip(*pairs[1:], strict=True)
    yield race("add four rows", added, "the same rows into an empty graph", alone, same_job=False)


def _new_name() -> str:
    return f"Bench{secrets.token_hex(4)}"
