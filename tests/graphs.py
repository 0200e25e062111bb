"""Small graphs that tests load, and ways to see what Neo4j holds."""

import json

FRUIT = [
    ("apple", "company", 90),
    ("apple", "fruit", 10),
    ("pear", "fruit", 5),
    ("plum", "fruit", 4),
    ("intel", "company", 80),
]

PAGES = [
    {
        "title": "Ada Lovelace",
        "text": "Ada Lovelace wrote notes on the Analytical Engine. She knew Charles Babbage.",
        "links": ["Analytical Engine", "Charles Babbage"],
        "categories": ["Mathematicians"],
        "url": "https://example.org/wiki/Ada_Lovelace",
        "aliases": ["Ada Byron"],
    },
    {
        "title": "Charles Babbage",
        "text": "Charles Babbage designed the Analytical Engine in London.",
        "links": ["Analytical Engine", "London"],
        "categories": ["Mathematicians"],
    },
    {
        "title": "Analytical Engine",
        "text": "It was designed by Charles Babbage. Ada Lovelace described a program for it.",
        "links": ["Charles Babbage", "Ada Lovelace"],
        "categories": ["Machines"],
        "url": "https://example.org/wiki/Analytical_Engine",
    },
    {"title": "London", "text": "A large place.", "categories": ["Cities"]},
    {"title": "Krill", "text": "Krill is eaten by the Whale.", "links": ["Whale"]},
    {"title": "Whale", "text": "It eats Krill.", "links": ["Krill"]},
]

TURTLE = """
@prefix : <https://example.org/id/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Ada_Lovelace a :Writer ; :colleague :Charles_Babbage .
:Charles_Babbage a :Inventor ; :birthPlace :London .
:Writer rdfs:subClassOf :Person .
:Inventor rdfs:subClassOf :Person .
"""


def write_pages(path, pages=PAGES):
    path.write_text("".join(json.dumps(page) + "\n" for page in pages), encoding="utf-8")
    return path


def load_everything(kb, folder):
    """One source of each kind."""
    (folder / "people.ttl").write_text(TURTLE)
    kb.load_isa(FRUIT, source="fruit")
    kb.load_related([("apple", "pear", 0.5), ("plum", "apple", 0.25)], source="tastes")
    kb.load_corpus(write_pages(folder / "pages.jsonl"))
    kb.load_rdf(folder / "people.ttl")
    return kb


def names(results):
    return [result.name for result in results]


def remains(cypher, graph):
    """What Neo4j has of a graph that none of its live sources accounts for."""
    ((live, unswept),) = cypher(
        """OPTIONAL MATCH (g:SuchlikeGraph {name: $graph})
           RETURN [(g)-[:HAS_SOURCE]->(s) | s.load], coalesce(g.unswept, [])""",
        graph=graph,
    )
    counts = {
        "relationships": """MATCH (:SuchlikeEntity|SuchlikeType {graph: $graph})-[r]->()
                            WHERE NOT r.load IN $live RETURN count(r)""",
        "entities": """OPTIONAL MATCH (g:SuchlikeGraph {name: $graph})
                       RETURN COUNT { (:SuchlikeEntity {graph: $graph}) }
                              - coalesce(g.entities, 0)""",
        "types": "MATCH (t:SuchlikeType {graph: $graph}) WHERE NOT (t)--() RETURN count(t)",
        "leases": "MATCH (lease:SuchlikeLease {graph: $graph}) RETURN count(lease)",
        "blocks": """MATCH (b:SuchlikeBlock) WITH DISTINCT toInteger(split(b.key, "/")[0]) AS owner
                     WHERE NOT EXISTS {
                       MATCH (g:SuchlikeGraph)
                       WHERE g.manifest CONTAINS toString(owner) OR owner IN g.unswept }
                     RETURN count(*)""",
    }
    found = {name: cypher(q, graph=graph, live=live or [])[0][0] for name, q in counts.items()}
    return {name: count for name, count in (found | {"unswept": len(unswept)}).items() if count}
