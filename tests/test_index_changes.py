"""The overlay and compaction: any run of changes gives what a fresh load of the same data gives."""

import random
from collections import Counter

import pytest
from graphs import names, remains

import suchlike
from suchlike.index import compaction
from suchlike.ranking.models import MODELS

NAMES = [f"{word} {number}" for word in ("ash", "elm", "oak") for number in range(4)]
BASE = [(f"filler {number}", f"group {number % 7}", 1 + number % 3) for number in range(60)]
ISA = """
MATCH (a:SuchlikeEntity {graph: $graph})-[isa:IS_A]->(b) RETURN a.name, b.name, sum(isa.count)
"""


@pytest.fixture
def small_overlays(monkeypatch):
    """Tiny graphs take overlays, and are compacted after a few."""
    monkeypatch.setattr(compaction, "SMALL_BASE", 0)
    monkeypatch.setattr(compaction, "OVERLAY_SHARE", 0.35)


def version(kb):
    return kb.database.read(kb.graph, lambda graph: graph.live)


class Model:
    """What the manual says that edits do, on plain dictionaries."""

    def __init__(self):
        self.sources, self.edits = {"base": BASE}, {}

    def edges(self):
        loaded = [row for rows in self.sources.values() for row in rows]
        present = {name for row in loaded for name in row[:2]}
        present |= {it for action, own in self.edits.values() if action == "add" for it in own}
        whole, hidden, removed, added = {name: name for name in present}, set(), set(), set()
        for action, own in self.edits.values():
            if not present.issuperset(own) or len({whole[it] for it in own}) < len(own):
                continue
            groups = [{name for name in present if whole[name] == whole[it]} for it in own]
            if action == "add":
                added.add(own)
            elif action == "hide":
                hidden |= groups[0]
            elif action == "remove":
                pairs = {pair for a in groups[0] for b in groups[1] for pair in ((a, b), (b, a))}
                removed, added = removed | pairs, added - pairs
            elif hidden.isdisjoint(own):
                whole |= dict.fromkeys(groups[0], whole[own[1]])
        edges = Counter()
        kept = [row for row in loaded if row[:2] not in removed]
        for entity, concept, count in kept + [(*pair, 1) for pair in added]:
            if hidden.isdisjoint([entity, concept]) and whole[entity] != whole[concept]:
                edges[whole[entity], whole[concept]] += count
        return edges, {name: whole[name] for name in present - hidden}


def change_something(kb, model, chance, action=None):
    action = action or chance.choice(
        ["load", "load", "drop", *["undo", "add", "remove", "hide", "merge"] * 2]
    )
    droppable = sorted(model.sources.keys() - {"base"})
    if action == "load":
        rows = [
            (*chance.sample(NAMES, 2), chance.randint(1, 9)) for _ in range(chance.randint(4, 16))
        ]
        name = chance.choice("abc")
        kb.load_isa(rows, source=name)
        model.sources[name] = rows
    elif action == "drop" and droppable:
        kb.drop(name := chance.choice(droppable))
        del model.sources[name]
    elif action == "undo" and model.edits:
        kb.edit.undo(number := chance.choice(list(model.edits)))
        del model.edits[number]
    elif action in ("add", "remove", "hide", "merge"):
        given = chance.sample(NAMES, 1 if action == "hide" else 2)
        if action == "remove" and (edges := [it for it in model.edges()[0] if it[0] in NAMES]):
            given = chance.choice(edges)
        try:
            edit = getattr(kb.edit, action)(*given)
        except (suchlike.UnknownNameError, suchlike.InvalidRequestError):
            return
        model.edits[edit.id] = action, tuple(edit.names)


def held(kb, name):
    try:
        entity = kb.entity(name, limit=100)
    except suchlike.UnknownNameError:
        return None
    return entity.name, *(
        [(it.name, it.count) for it in own] for own in (entity.concepts, entity.members)
    )


def expected(name, edges, wholes):
    if name not in wholes:
        return None
    lists = (
        sorted(
            ((pair[1 - end], n) for pair, n in edges.items() if pair[end] == wholes[name]),
            key=lambda it: (-it[1], it[0]),
        )
        for end in (0, 1)
    )
    return wholes[name], *lists


@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_changes_gives_the_names_members_and_counts_of_a_fresh_load(
    kb, new_graph, cypher, small_overlays, seed
):
    chance, model, bases, overlays = random.Random(seed), Model(), set(), set()
    kb.load_isa(BASE, source="base")
    change_something(kb, model, chance, "load")
    for _ in range(50):
        change_something(kb, model, chance)
        edges, wholes = model.edges()
        assert [held(kb, name) for name in NAMES] == [expected(it, edges, wholes) for it in NAMES]
        assert set(names(kb.search("oak ", limit=50))) >= {
            wholes[it] for it in wholes if "oak" in it
        }
        assert {(a, b): count for a, b, count in cypher(ISA, graph=kb.graph)} == edges
        bases.add(version(kb).base.owner)
        overlays.add(version(kb).overlay.owner)
    assert len(bases) > 1 and len(overlays) > 2
    assert kb.check().agrees
    assert remains(cypher, kb.graph) == {}

    fresh = new_graph()
    fresh.load_isa([(*pair, count) for pair, count in edges.items()])
    for name in sorted({entity for entity, _ in edges} & set(NAMES)):
        assert held(kb, name) == held(fresh, name)
        assert kb.call("concepts", names=[name]) == fresh.call("concepts", names=[name])
        for model_name in "prm+pp+ba", "rem+fg+no", "lca", "bayesian-sets":
            ours, theirs = (it.suggest(name, model=model_name, limit=99) for it in (kb, fresh))
            assert {it.name: it.score for it in ours} == pytest.approx(
                {it.name: it.score for it in theirs}, rel=1e-4
            )


def test_a_small_change_leaves_the_base_and_a_reader_s_copy_of_it(
    kb, driver, small_overlays, monkeypatch
):
    kb.load_isa(BASE, source="base")
    reader = suchlike.connect(driver, graph=kb.graph)
    reader.suggest("filler 1")
    base, fetched, fetch = version(kb).base, [], reader.database._cache.fetch

    def recorded(owner, table, numbers):
        fetched.extend((owner, table) for _ in numbers)
        return fetch(owner, table, numbers)

    monkeypatch.setattr(reader.database._cache, "fetch", recorded)
    kb.load_isa([("a newcomer", "group 1", 50)], source="more")
    assert reader.suggest("filler 1", model="lca")[0].name == "a newcomer"
    assert version(kb).base == base
    assert fetched and base.owner not in dict(fetched)
    for model in MODELS:
        assert "a newcomer" in names(reader.suggest("filler 1", model=model))


def test_types_names_and_aliases_come_and_go_through_the_overlay(kb, small_overlays, tmp_path):
    kb.load_isa(BASE, source="base")
    (tmp_path / "more.ttl").write_text(
        """@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        <urn:x:1> a <urn:x:Tool> ; rdfs:label "Filler 1" ;
            <http://www.w3.org/2004/02/skos/core#altLabel> "stopgap" .
        <urn:x:Tool> rdfs:subClassOf <urn:x:Artifact> ; rdfs:label "Tool" .
        <urn:x:Artifact> rdfs:label "Artifact" ."""
    )
    before = kb.entity("filler 1")
    kb.load_rdf(tmp_path / "more.ttl")
    assert version(kb).overlay
    entity = kb.entity("stopgap")
    assert (entity.name, entity.url, entity.types) == ("Filler 1", "urn:x:1", ["Tool", "Artifact"])
    assert kb.check().agrees
    kb.drop("more")
    assert kb.entity("filler 1") == before
    assert names(kb.search("stopgap")) == []


def test_an_entity_keeps_its_number_and_ties_still_go_by_name(kb, cypher):
    ids = "MATCH (e:SuchlikeEntity {graph: $graph}) RETURN e.name, e.id"
    kb.load_isa([("yew", "tree"), ("oak", "tree")], source="first")
    before = dict(cypher(ids, graph=kb.graph))
    kb.load_isa([("ash", "tree"), ("pine", "tree")], source="second")
    assert dict(cypher(ids, graph=kb.graph)).items() >= before.items()
    assert names(kb.suggest("pine", limit=2, model="lca")) == ["ash", "oak"]
