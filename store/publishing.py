"""Making a graph's next version, with one source added, replaced or dropped."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from suchlike.core.errors import UnknownSourceError
from suchlike.core.names import name_key
from suchlike.core.progress import Progress
from suchlike.core.workspace import Table, Workspace
from suchlike.cypher.gateway import Gateway
from suchlike.index.compaction import fits_overlay, indexed_rows
from suchlike.index.rules import Rules
from suchlike.index.version import Pack, StoredSource
from suchlike.store.change import changing
from suchlike.store.entity_tables import (
    describe_entities,
    named_entities,
    namesakes,
    stranded_entities,
)
from suchlike.store.matching import Matcher
from suchlike.store.next_version import Change
from suchlike.store.pack_source import pack_source
from suchlike.store.relationships import (
    RELATIONSHIPS,
    best_related,
    relationship_tables,
    writing_graph,
)
from suchlike.store.small_change import overlaid_version
from suchlike.store.source_names import NewSource, settle_name
from suchlike.store.source_packs import LOADED_PAIRS, write_ledger
from suchlike.store.staged import StagedSource


class Summary(NamedTuple):
    source: str
    counts: dict[str, int]
    replaced: bool
    notes: list[str]


def publish(
    gateway: Gateway, graph: str, new: NewSource, staged: StagedSource, progress: Progress
) -> Summary:
    """Make staged tables a live source of the graph."""
    work, related = staged.entities.work, staged.table("related")
    plain = replace(staged, related=related if new.kind == LOADED_PAIRS else best_related(related))
    sizes = {RELATIONSHIPS[name].label: len(it) for name, it in relationship_tables(plain).items()}
    counts = {"entities": len(staged.entities)} | sizes
    with changing(gateway, graph, work, progress) as change:
        new = settle_name(change.version, graph, new, work.report)
        kept = [it for it in change.version.sources if it.name != new.name]
        old = next((it for it in change.version.sources if it.name == new.name), None)
        source = StoredSource(
            name=new.name,
            kind=new.kind,
            origin=new.origin or "rows",
            loaded=datetime.now(UTC).isoformat(timespec="seconds"),
            load=change.lease.load,
            number=change.version.number + 1,
            counts=counts,
            pack=Pack(),
            fingerprint=new.fingerprint,
            sheet=new.sheet,
            paths=new.paths,
            exclude=new.exclude,
            listing=new.listing,
            settings=staged.settings,
        )
        is_small = _is_small(change, source, old)
        packer = change.new_packer()
        with progress.stage("Matching names"):
            described = describe_entities(staged, plain.table("related"))
            ids = _match_entities(change, staged, described, old, is_small)
            numbered = work.view(
                f"""SELECT own.* REPLACE (id AS entity), NOT is_new AS shared
                    FROM {described} AS own JOIN {ids} USING (entity)"""
            )
            staged = staged.renumbered(ids)
            plain = replace(plain, features=[], details={}).renumbered(ids)
            write_ledger(packer, change.ledgers, staged, numbered, source.load, source.number)
            described.drop()
        entities = change.ledgers.table("entities", [packer.owner])
        with writing_graph(change.lease, entities, relationship_tables(plain), progress):
            source = replace(source, pack=pack_source(packer, staged, new.kind))
            sources = sorted([*kept, source], key=lambda it: it.name)
            version = None if is_small else change.compacted(sources)
        version = version or overlaid_version(change, sources, source, old)
        next_entity = max(version.next_entity, work.value(f"SELECT max(id) + 1 FROM {ids}"))
        change.switch(replace(version, next_entity=next_entity))
    return Summary(new.name, counts, old is not None, work.report.lines())


def withdraw(gateway: Gateway, graph: str, name: str, work: Workspace, progress: Progress) -> None:
    """Drop a source. The graph goes with its last one, unless it has edits."""
    with changing(gateway, graph, work, progress) as change:
        kept = [it for it in change.version.sources if it.name != name]
        old = next((it for it in change.version.sources if it.name == name), None)
        if old is None:
            names = ", ".join(source.name for source in kept) or "none"
            raise UnknownSourceError(
                f'The graph "{graph}" has no source "{name}". Its sources are: {names}.'
            )
        with progress.stage("Packing"):
            if _is_small(change, None, old) and kept:
                version = overlaid_version(change, kept, None, old)
            else:
                version = change.compacted(kept)
        change.switch(version)
        if change.version.is_curated and not kept:
            work.report.say(
                f'The graph "{graph}" keeps its edits and saved lists for the next load. It goes '
                "once the edits are undone and the lists deleted."
            )


def _is_small(change: Change, added: StoredSource | None, dropped: StoredSource | None) -> bool:
    if dropped:  # without its ledger it could never be swept, which is better known now
        change.ledgers.table("entities", [dropped.pack.owner])
    return fits_overlay(change.version, indexed_rows(added) + indexed_rows(dropped))


def _match_entities(
    change: Change, staged: StagedSource, described: Table, old: StoredSource | None, is_small: bool
) -> Table:
    """The id of each entity. A few are looked up in the index, and many in the ledgers."""
    work, version = change.work, change.version
    if is_small:
        claims = namesakes(change.index.with_rules(Rules()), described)
    else:
        claims = change.ledgers.table("entities", [it.pack.owner for it in version.sources])
    own_names = change.index.rules.own_names.items()
    of_edits = named_entities(work, [(entity, name_key(name), name) for entity, name in own_names])
    unclaimed = work.table(
        f"FROM {of_edits} UNION ALL FROM {stranded_entities(change.lease, work)}"
    )
    next_id = max(
        version.next_entity, work.value(f"SELECT coalesce(max(id), -1) + 1 FROM {unclaimed}")
    )
    return Matcher(change.index, staged, described, claims, unclaimed).assign_ids(old, next_id)
