"""The packed tables that belong to one source: its relatedness. No later load rewrites them."""

from suchlike.cypher.format import MEASURES, WEIGHTED
from suchlike.loaders.staging import Staging
from suchlike.loaders.store.packing import Packer


def pack_source(packer: Packer, staging: Staging, *, symmetric: bool) -> None:
    """`symmetric` says that an edge staged one way holds both ways."""
    edges = "SELECT entity AS owner, other AS id, weight FROM related"
    if symmetric:
        edges += " UNION ALL SELECT other, entity, weight FROM related"
    packer.lists(
        "neighbours", f"FROM ({edges}) WHERE owner != id ORDER BY owner, weight DESC, id", WEIGHTED
    )
    if not staging.count("vectors"):
        return
    for measure in MEASURES:
        for table, owner, other in (
            ("vectors", "entity", "feature"),
            ("postings", "feature", "entity"),
        ):
            query = f"""
                SELECT {owner} AS owner, {other} AS id, weight FROM vectors
                WHERE measure = '{measure}' ORDER BY owner, id
            """
            packer.lists(f"{measure}.{table}", query, WEIGHTED)
