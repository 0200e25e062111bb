"""Making the plain graph obey the edits, so that Cypher needs no knowledge of them.

Entities and pairs get marks. A relationship that the marks forbid becomes a STRUCK_OUT, which
keeps all that is needed to turn it back.
"""

from typing import Any

from suchlike.core.names import name_key
from suchlike.cypher.gateway import Run
from suchlike.index.reading import Index
from suchlike.index.rules import Pair, Rules
from suchlike.index.version import Version

# The edits as a source of the plain graph. The isA edges that they add have its stamp.
EDITS_SOURCE: dict[str, Any] = {"name": "(edits)", "kind": "edits", "load": 0}


def source_nodes(version: Version) -> list[dict[str, Any]]:
    properties = "name", "kind", "origin", "loaded", "load"
    nodes = [{name: getattr(source, name) for name in properties} for source in version.sources]
    return [*nodes, EDITS_SOURCE] if version.is_curated else nodes


class Marking:
    """The queries that take the plain graph from the rules of one index to those of the next."""

    def __init__(self, before: Index, after: Index, *, everything: bool = False) -> None:
        """With `everything`, marks that have not changed are made again too."""
        old, new = before.rules, after.rules
        self._after, self._old_rules, self._rules = after, old, new
        entities, pairs = old.differences(new)
        if everything:
            marked_entities, marked_pairs = new.differences(Rules())
            entities, pairs = entities | marked_entities, pairs | marked_pairs
        self._entities, self._pairs = sorted(entities), sorted(pairs)
        # Only an entity that has left the graph is unknown to the later index.
        self._keys: dict[int, str] = {}
        self._learn_keys(
            after, {*entities, *_ends(pairs), *(new.fates.merged.get(it, it) for it in entities)}
        )
        self._learn_keys(before, {it for it, key in self._keys.items() if not key})

    def new_entities(self) -> list[tuple[int, str, str]]:
        """Return the id, key and name of each entity that the later edits create."""
        names = self._rules.own_names
        created = names.keys() - self._old_rules.own_names.keys()
        return [(entity, name_key(names[entity]), names[entity]) for entity in sorted(created)]

    def apply(self, run: Run) -> None:
        """Run within the transaction that makes the later index live."""
        # Whatever is struck out there goes back, even if for the sake of its other end.
        if scope := self._scope(self._old_rules, self._entities, self._pairs):
            run("write/restore_struck", **scope)
        if self._entities:
            run("write/mark_entities", fates=list(map(self._fate, self._entities)))
        if self._pairs:
            marks = list(map(self._pair_mark, self._pairs))
            run("write/mark_pairs", pairs=marks, edits=EDITS_SOURCE["load"])
        self._strike_out(run, self._entities, self._pairs)
        self._delete_unneeded_entities(run)

    def _delete_unneeded_entities(self, run: Run) -> None:
        """Delete the entities that only the earlier edits kept in the graph."""
        names = self._old_rules.own_names
        released = list(names.keys() - self._rules.own_names.keys())
        later_names = zip(released, self._after.names(released), strict=True)
        if gone := [entity for entity, name in later_names if not name]:
            run("write/delete_entities", ids=gone, keys=[name_key(names[it]) for it in gone])

    def apply_to_new_load(self, run: Run) -> None:
        """Strike out every forbidden relationship, since a load writes without regard to marks."""
        rules = self._rules
        entities = {*rules.fates.hidden, *rules.fates.merged}
        pairs = {*rules.removed, *rules.removed_predicates}
        self._learn_keys(self._after, {*entities, *_ends(pairs)})
        self._strike_out(run, sorted(entities), sorted(pairs))

    def _strike_out(self, run: Run, entities: list[int], pairs: list[Pair]) -> None:
        if scope := self._scope(self._rules, entities, pairs):
            edits = EDITS_SOURCE["load"]
            run("write/strike_out", loads=[*self._after.live.loads, edits], edits=edits, **scope)

    def _learn_keys(self, index: Index, entities: set[int]) -> None:
        if ids := list(entities):
            self._keys |= dict(zip(ids, index.entities.keys(ids), strict=True))

    def _node(self, entity: int) -> tuple[str, int]:
        return self._keys[entity], entity

    def _scope(self, rules: Rules, entities: list[int], pairs: list[Pair]) -> dict[str, Any]:
        """Return the query parameters for where `rules` may strike anything out, if anywhere."""
        pairs = [it for it in pairs if it[0] in rules.touched or it[1] in rules.touched]
        if not (rules.touched and (entities or pairs)):
            return {}
        return {
            "entities": list(map(self._node, entities)),
            "pairs": [list(map(self._node, pair)) for pair in pairs],
        }

    def _fate(self, entity: int) -> dict[str, Any]:
        hidden, into = entity in self._rules.fates.hidden, self._rules.fates.merged.get(entity)
        whole = None if into is None else self._node(into)
        return {"entity": self._node(entity), "hidden": hidden, "into": whole}

    def _pair_mark(self, pair: Pair) -> dict[str, Any]:
        rules = self._rules
        return {
            "one": self._node(pair[0]),
            "other": self._node(pair[1]),
            "apart": pair in rules.removed,
            "forwards": pair in rules.added,
            "backwards": pair[::-1] in rules.added,
            "predicates": rules.removed_predicates.get(pair, []),
        }


def _ends(pairs: set[Pair]) -> set[int]:
    return {end for pair in pairs for end in pair}
