"""The verdicts of a saved list, with the entities that they stand for in one version."""

from collections.abc import Sequence
from typing import NamedTuple

from suchlike.core.errors import UnknownListError
from suchlike.core.names import are_distinct_symbols, name_key
from suchlike.graph.audience import refuse_guests
from suchlike.graph.bearers import Bearer, is_other_symbol
from suchlike.graph.identities import identities_by_id
from suchlike.graph.lookup import SET_EVIDENCE, bearers_preferring
from suchlike.graph.snapshot import Snapshot
from suchlike.store.curation import StoredList, Verdict, lists_in


class Standing(NamedTuple):
    """A verdict as it stands now."""

    verdict: Verdict
    entity: int | None  # None while the graph lacks it
    text: str  # what finds the entity: the string that was typed if it still does, else its ref

    def is_about(self, text: str, entity: int | None) -> bool:
        """Whether it is about a typed string, which stands for `entity`."""
        if self.entity is not None:
            return self.entity == entity
        return name_key(text) == name_key(self.text) and not are_distinct_symbols(text, self.text)


def stored_lists(graph: Snapshot, name: str | None = None) -> list[StoredList]:
    """Return the graph's saved lists, or only the one called `name`."""
    refuse_guests()
    if not graph.live.verdict_count:
        return []
    return lists_in(graph.traverse("read/lists", key=name and name_key(name)))


def existing_list(graph: Snapshot, name: str) -> StoredList:
    for saved in stored_lists(graph, name):
        return saved
    names = ", ".join(saved.name for saved in stored_lists(graph)) or "none"
    raise UnknownListError(
        f'The graph "{graph.name}" has no list "{name}". Its lists are: {names}.'
    )


def meant_by(graph: Snapshot, texts: Sequence[str]) -> list[list[Bearer]]:
    """Return the bearers of each string, for a list to pin. "Co" never stands for CO here."""
    found = bearers_preferring(graph, texts, SET_EVIDENCE)
    return [
        [bearer for bearer in bearers if not is_other_symbol(text, bearer)]
        for text, bearers in zip(texts, found, strict=True)
    ]


def standings(graph: Snapshot, saved: StoredList) -> list[Standing]:
    fates, own_names = graph.rules.fates, graph.rules.own_names
    typed = meant_by(graph, [verdict.typed for verdict in saved.verdicts])
    entities: list[int | None] = []
    for (_, _, pin), bearers in zip(saved.verdicts, typed, strict=True):
        if pin.in_sources or pin.entity in own_names:
            entities.append(fates.merged.get(pin.entity, pin.entity))
        else:
            entities.append(bearers[0].entry.id if bearers and pin.is_by_name else None)
    identities = identities_by_id(graph, (it for it in entities if it is not None))

    def text(verdict: Verdict, entity: int | None, bearers: list[Bearer]) -> str:
        if entity is None:
            return verdict.typed if verdict.pin.is_by_name else verdict.pin.ref
        is_found = [bearer.entry.id for bearer in bearers] == [entity]
        return verdict.typed if is_found else identities[entity].ref

    rows = zip(saved.verdicts, entities, typed, strict=True)
    return [Standing(verdict, entity, text(verdict, entity, own)) for verdict, entity, own in rows]


def visible(graph: Snapshot, standing: Sequence[Standing]) -> list[Standing]:
    """Leave out hidden entities, and all but the latest verdict on entities that were merged."""
    latest = {it.entity: it for it in standing}
    return [
        it
        for it in standing
        if it.entity is None
        or (latest[it.entity] is it and it.entity not in graph.rules.fates.hidden)
    ]
