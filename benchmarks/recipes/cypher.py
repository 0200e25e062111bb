"""What a user of Neo4j would write: a plain graph of the taxonomy, and one query."""

from pathlib import Path

import neo4j

from benchmarks.peers import nodes_first
from suchlike.core.names import name_key

LABEL = "Plain"
QUERY = (Path(__file__).parent / "concept_votes.cypher").read_text(encoding="utf-8")
PRECOMPUTE = f"""
    MATCH (node:{LABEL})
    CALL (node) {{
      SET node.members = COUNT {{ ()-[:IS_A]->(node) }}
      WITH node
      MATCH (node)-[isa:IS_A]->()
      WITH collect(isa) AS edges, sqrt(sum(log(1 + isa.count))) AS root
      UNWIND edges AS isa
      WITH isa, log(1 + isa.count) AS strength, root
      SET isa.vote = strength ^ 1.5 / root, isa.strength = strength
    }} IN TRANSACTIONS OF 20000 ROWS
"""


class ConceptVotes:
    """A question is one round trip, on a session that stays open."""

    def __init__(self, session: neo4j.Session, edges: Path) -> None:
        self.session = session
        if not session.run(f"MATCH (node:{LABEL}) RETURN node LIMIT 1").values():
            nodes_first(str(edges), LABEL)
            session.run(PRECOMPUTE).consume()

    def suggest(self, examples: list[str], limit: int) -> list[str]:
        names = [example.replace(" ", "_") for example in examples]
        return list(map(name_key, self.session.run(QUERY, names=names, limit=limit).value()))
