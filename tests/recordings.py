"""Graphs as earlier releases stored them. `stored/record.py` makes them."""

import base64
import gzip
import json
from pathlib import Path

FOLDER = Path(__file__).parent / "stored"
NAMESAKES = "-namesakes"  # ends the name of a recording with rows that share a title
FILMS = [
    (17, "Hamlet", "Laurence Olivier", "drama"),
    (18, "Hamlet", "Kenneth Branagh", "drama"),
    (19, "Henry V", "Laurence Olivier", "history"),
    (20, "Henry V", "Kenneth Branagh", "history"),
    (21, "Richard III", "Laurence Olivier", "history"),
    (22, "Belfast", "Kenneth Branagh", "drama"),
    (23, "Othello", "Orson Welles", "drama"),
    (24, "Macbeth", "Orson Welles", "drama"),
]

RESTORE = """
UNWIND $nodes AS stored
CREATE (node:$(stored.labels)) SET node = stored.properties
WITH collect(node) AS nodes
UNWIND range(0, size(nodes) - 1) AS number
UNWIND $nodes[number].edges AS stored
WITH stored, nodes[number] AS start, nodes[stored[1]] AS end
CREATE (start)-[edge:$(stored[0])]->(end) SET edge = stored[2]
"""
MODELS = [
    *(f"{a}+{b}+{c}" for a in ("prm", "rem") for b in ("pp", "fg") for c in ("ba", "no")),
    *("lca", "knn", "bayesian-sets"),
]


def restore(cypher, name):
    """Put a recorded graph into Neo4j, and give the answers that its release gave."""
    recording = json.loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()))
    for properties in (node["properties"] for node in recording["nodes"]):
        if "data" in properties:
            properties["data"] = base64.b64decode(properties["data"])
    cypher(RESTORE, nodes=recording["nodes"])
    return recording["answers"]


def _without_refs(value):
    """Answers gained refs with format 3."""
    if isinstance(value, list):
        return list(map(_without_refs, value))
    if isinstance(value, dict):
        return {key: item for key, item in value.items() if not key.endswith("ref")}
    return value


def answers(kb):
    """What no release may change: names, counts, and the scores of published methods."""

    def scored(results):
        return [[it.name, round(it.score, 5)] for it in results]

    found = {"sources": [[it.name, it.kind, it.counts] for it in kb.sources()]}
    for model in MODELS:
        for examples in ["apple", "pear"], ["Topic 1", "Topic 2"], ["Topic 30"]:
            found[f"{model} {examples}"] = scored(kb.suggest(examples, model=model, k=3, limit=7))
    for measure in "diser", "wlm":
        for name in "Ada Byron", "Topic 3":
            found[f"{measure} {name}"] = scored(kb.related(name, measure=measure, limit=5))
    for name in "plum", "Ada Lovelace", "Topic 3":
        found[f"related {name}"] = scored(kb.related(name, limit=30))
    found["people"] = scored(kb.related("Ada Lovelace", type="Person"))
    for name in "Ada Byron", "fruit", "Topic 7", "kind 3", "https://example.org/id/London":
        entity = kb.entity(name).to_dict()
        fields = "name", "url", "types", "concepts", "members", "facts", "relatable"
        found[f"entity {name}"] = [_without_refs(entity[field]) for field in fields]
    why = kb.why("Ada Lovelace", "Charles Babbage")
    found["evidence"] = sorted(
        [it.name, it.kind, round(it.score, 5), [one.text for one in it.sentences]]
        for it in why.evidence
    )
    found["paths"] = [path.names for path in why.paths]
    found["search"] = [it.name for it in kb.search("topic 1")]
    return found


def load_films(kb, folder, films=FILMS):
    lines = ["id,title,director,genre", *(",".join(map(str, film)) for film in films)]
    (folder / "films.csv").write_text("\n".join(lines))
    return kb.load_table(folder / "films.csv", name="title", id="id", source="films")


def load_namesakes(kb, folder):
    """Rows that share titles, notes and a taxonomy, with each kind of edit and two saved lists."""
    load_films(kb, folder)
    (folder / "notes").mkdir()
    for name, other in ("Oak", "Elm"), ("Elm", "Ash"), ("Ash", "Oak"), ("Yew", "Oak"):
        (folder / "notes" / f"{name.lower()}.md").write_text(
            f"# {name}\n\nIt grows by [[{other}]]."
        )
    kb.load_corpus(folder / "notes", source="notes")
    kb.load_isa([(it, "fruit") for it in ("apple", "pear", "plum", "sloe")], source="fruit")
    kb.edit.hide("Hamlet (17)")
    kb.edit.add("Henry V (20)", "favourite")
    kb.edit.merge("Macbeth", "Othello")
    kb.edit.remove("Belfast", "Kenneth Branagh")
    kb.edit.hide("Yew")
    kb.edit.hide("sloe")
    kb.save_list("Kings", accept=["Henry V (19)", "Richard III"], reject=["Hamlet (18)"])
    kb.save_list("Fruit", accept=["PEARS", "quince"], reject=["plum"])
    kb.load_isa([(it, "fruit") for it in ("apple", "pear", "plum")], source="fruit")


def answers_about_namesakes(kb):
    """What no release may change. Format 2 also listed the verdicts of lists as edits."""
    edits = [it for it in kb.edit.list() if not it.saved_list]
    return {
        "edits": [[it.id, it.action, it.names, it.made, it.idle] for it in edits],
        "lists": [[it.name, it.accepted, it.rejected] for it in kb.lists()],
        "facts": {
            name: sorted(map(str, kb.entity(name).facts))
            for name in ("Hamlet", "Henry V (19)", "Henry V (20)", "Macbeth", "Belfast")
        },
        "favourites": [it.name for it in kb.entity("favourite").members],
        "related": sorted([it.name, it.path] for it in kb.related("Oak")),
    }
