"""The index of one version of a graph: the base, the overlay and the edits, read as one."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from suchlike.core.names import are_distinct_symbols, name_key
from suchlike.index import edges
from suchlike.index.blocks import BlockCache
from suchlike.index.edges import Direction, EdgesInMemory, NewerProfiles
from suchlike.index.entities import NAMES, NAMESAKES, SORTED_RUNS, Entities, Flag, abilities
from suchlike.index.features import SourceFeatures
from suchlike.index.hidden import HiddenNames
from suchlike.index.hierarchy import TYPE_SIZES
from suchlike.index.identifiers import Identifiers
from suchlike.index.lists import Ids, Lists, Reader, Records, Remembered, as_ids
from suchlike.index.overlay import BASE_PROFILES, Overlay
from suchlike.index.packing import PackedTable
from suchlike.index.profiles import blank_profiles, changed_profiles
from suchlike.index.records import CHANGE, PROFILE, WEIGHTED
from suchlike.index.redacted import RedactedFeatures
from suchlike.index.rules import Rules
from suchlike.index.spellings import SPELLINGS, Amend, Entry, SortedSpellings, Spellings
from suchlike.index.taxonomy import PROFILES
from suchlike.index.version import Pack, StoredSource, Version

RULES, CHANGED_EDGES = "rules", "changes.isa"  # tables of the edits' pack
REMEMBERED_SHARE = 8  # each table of changed rows may take this part of the cache's size

_ALIAS, _INDIRECT = int(Flag.ALIAS), int(Flag.URL | Flag.PART)
_CONCEPTS, _MEMBERS = int(Flag.HAS_CONCEPTS), int(Flag.HAS_MEMBERS)


class Described(NamedTuple):
    id: int
    url: str | None
    name: str
    aliases: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return name_key(self.name)


class Index:
    """This is also the `Taxonomy` that models read. `rules` take the place of the stored ones."""

    def __init__(self, cache: BlockCache, version: Version, rules: Rules | None = None) -> None:
        self.cache, self._version, self._given_rules = cache, version, rules
        self._readers: dict[str, Reader] = {}

    @property
    def live(self) -> Version:
        return self._version

    def with_rules(self, rules: Rules) -> "Index":
        """Return an index of the same sources under other `rules`, with unedited profiles."""
        return Index(self.cache, replace(self.live, edits=Pack()), rules)

    @cached_property
    def rules(self) -> Rules:
        pack = self.live.edits
        return self._given_rules or self.cache.made(
            pack, RULES, lambda: Rules.decode(self.cache.whole(pack, RULES))
        )

    def edit_records(self, table: str, dtype: np.dtype[np.void]) -> Records:
        return np.frombuffer(self.cache.whole(self.live.edits, table), dtype)

    @cached_property
    def overlay(self) -> Overlay:
        pack = self.live.overlay
        return self.cache.made(pack, "overlay", lambda: Overlay(self.cache, pack))

    @cached_property
    def entities(self) -> Entities:
        base, overlay = (PackedTable(self.cache, it, NAMES) for it in self._layers)
        return Entities(base, overlay, self.overlay.changed, self.rules.own_names)

    @cached_property
    def identifiers(self) -> Identifiers:
        return Identifiers(self.cache, self.live.sources, self.entities)

    @cached_property
    def has_namesakes(self) -> bool:
        """Whether any source has two entities that are spelled exactly alike."""
        return any(source.pack.totals.get(NAMESAKES) for source in self.live.sources)

    @cached_property
    def hidden_names(self) -> HiddenNames:
        """The names and aliases of hidden entities, less those that a visible entity bears."""
        claims = self.entities.claims(list(self.rules.fates.hidden))
        names = list({claim.name for own in claims for claim in own})
        bearers = zip(names, self.spellings.entries(list(map(name_key, names))), strict=True)
        return HiddenNames(
            name
            for name, entries in bearers
            if all(
                it.flags & _INDIRECT or are_distinct_symbols(it.spelling, name) for it in entries
            )
        )

    def redact(self, text: str) -> str:
        """Return a text with an ellipsis in place of each hidden name."""
        return self.hidden_names.redact(text) if self.rules.fates.hidden else text

    def entries_of(self, ids: list[int]) -> list[Entry | None]:
        """Return the entry of each entity's name, or None if it is hidden or not in the graph."""
        entries = (
            Entry("", claims[0].name, entity, abilities(claims), sum(it.degree for it in claims))
            if claims
            else None
            for entity, claims in zip(ids, self.entities.claims(ids), strict=True)
        )
        amend = self._amend()
        return [entry and amend(entry) for entry in entries]

    def names(self, ids: list[int]) -> list[str]:
        return self.entities.names(ids)

    def describe(self, ids: Iterable[int]) -> dict[int, Described]:
        wanted, absorbed = list(dict.fromkeys(ids)), self.rules.fates.absorbed
        described = {}
        for number, claims in zip(wanted, self.entities.claims(wanted), strict=True):
            name, aliases = claims[0].name, [it.name for it in claims if it.is_alias]
            for part in self.entities.claims(absorbed[number]) if number in absorbed else ():
                claims += part
                aliases += [it.name for it in part]
            url = next((it.url for it in claims if it.url), None)
            others = tuple(it for it in dict.fromkeys(aliases) if it != name)
            described[number] = Described(number, url, name, others)
        return described

    def alphabetical(self, ids: Ids, limit: int) -> Ids:
        """Return the indices in `ids` of the `limit` names that come first, in that order."""
        return self.entities.alphabetical(ids, limit, self._sorted_runs)

    @cached_property
    def spellings(self) -> Spellings:
        base, overlay = self._layers
        edited, changed = self._amend(), self.overlay.changed
        in_base: Amend = edited
        if changed:
            in_base = lambda entry: None if entry.id in changed else edited(entry)  # noqa: E731
        layers = [
            (self._stored_spellings(pack), amend)
            for pack, amend in ((base, in_base), (overlay, edited))
            if SPELLINGS in pack.tables
        ]
        if self.rules.own_names:
            layers.append((SortedSpellings.of_names(self.rules.own_names), edited))
        return Spellings(layers)

    @property
    def total(self) -> float:
        return self.live.totals.get("total", 0)

    @property
    def entity_count(self) -> int:
        return int(self.live.totals.get("with_concepts", 0))

    @cached_property
    def isa_is_extracted(self) -> bool:
        kinds = {source.kind for source in self.live.sources if source.counts.get("isa edges")}
        return kinds == {"corpus"} and not self.rules.added

    def concepts(self, entities: Ids) -> Lists:
        return self.reader(edges.CONCEPTS)(entities)

    def members(self, concepts: Ids) -> Lists:
        return self.reader(edges.MEMBERS)(concepts)

    def reader(self, direction: Direction) -> Reader:
        """Return the reader of the isA edges, types or subtypes in one direction."""
        if direction.table not in self._readers:
            self._readers[direction.table] = self._layered(direction)
        return self._readers[direction.table]

    def type_sizes(self, types: list[int]) -> list[float]:
        """Return each type's number of instances at the last compaction, or 0 for a newer type."""
        rows = PackedTable(self.cache, self.live.base, TYPE_SIZES).rows(types)
        return [np.frombuffer(row, WEIGHTED)["weight"].item() if row else 0 for row in rows]

    def base_profiles(self, ids: Ids, keys: Callable[[list[int]], list[str]]) -> Records:
        """Return the base's profiles of `ids`. `keys` spells the ids that have no edges there."""
        stored = PackedTable(self.cache, self.live.base, PROFILES).lists(ids, PROFILE)
        profiles, known = np.empty(len(ids), PROFILE), stored.lengths > 0
        profiles[known] = stored.records
        spelled = keys(ids[~known].tolist())
        profiles[~known] = blank_profiles(ids[~known], spelled)
        return profiles

    @cached_property
    def sources(self) -> list[SourceFeatures]:
        """The features of each live source, by its name."""
        return list(map(self._features_of, self.live.sources))

    def _features_of(self, source: StoredSource) -> SourceFeatures:
        if not self.rules.fates.hidden:
            return SourceFeatures(self.cache, source, self.entities, self.rules)
        redacted = RedactedFeatures(self.cache, source, self.entities, self.rules)
        redacted.hidden = lambda: self.hidden_names
        return redacted

    def feature_sources(self, entities: Iterable[int]) -> list[SourceFeatures]:
        """Return the sources that may have features for any of `entities`."""
        if len(self._with_features) < 2:
            return self._with_features
        return [source for source, _ in self.sources_of(entities)]

    def sources_of(self, entities: Iterable[int]) -> list[tuple[SourceFeatures, Ids]]:
        """Return each source that has features, with the `entities` that it holds, if any."""
        if not self._with_features:
            return []
        wholes = {part: it for it in map(int, entities) for part in self.rules.fates.parts(it)}
        held: dict[int, dict[int, None]] = {}
        for entity, numbers in zip(wholes.values(), self.entities.sources([*wholes]), strict=True):
            for number in numbers:
                held.setdefault(number, {})[entity] = None
        return [
            (source, as_ids(held[source.stored.number]))
            for source in self._with_features
            if source.stored.number in held
        ]

    def details(self, name: str, entities: list[int]) -> list[str | None]:
        """A detail of each entity, such as its "path", from the first source that has it."""
        found: list[str | None] = [None] * len(entities)
        for source in self.sources:
            if name in source.detail_names:
                texts = source.details(name, entities)
                found = [old or new or None for old, new in zip(found, texts, strict=True)]
        return found

    @cached_property
    def _with_features(self) -> list[SourceFeatures]:
        return [source for source in self.sources if source.kinds]

    @property
    def _layers(self) -> tuple[Pack, Pack]:
        return self.live.base, self.live.overlay

    @cached_property
    def _sorted_runs(self) -> Ids:
        return np.frombuffer(self.cache.whole(self.live.base, SORTED_RUNS), "<u4").astype(np.intp)

    @cached_property
    def _edited_profiles(self) -> NewerProfiles:
        def make() -> NewerProfiles:
            before = self.edit_records(BASE_PROFILES, PROFILE)
            return NewerProfiles(changed_profiles(before, self.edit_records(CHANGED_EDGES, CHANGE)))

        return self.cache.made(self.live.edits, PROFILES, make)

    def _stored_spellings(self, pack: Pack) -> SortedSpellings:
        return self.cache.made(pack, SPELLINGS, lambda: SortedSpellings.stored(self.cache, pack))

    def _layered(self, direction: Direction) -> Reader:
        read = stored = edges.base_reader(self.cache, self.live.base, direction)
        rules, is_isa = self.rules, direction.relation == "isa"
        if (changed := self.overlay.edges(direction)).owners:
            read = edges.overlaid(read, changed)
        added = (
            EdgesInMemory.added(direction, rules.added_pairs) if is_isa and rules.added else None
        )
        if added or rules.touched:
            read = edges.edited(read, rules.between_entities, added)
        if read is stored:
            return read
        if is_isa:
            newer = [it for it in (self.overlay.profiles, self._edited_profiles) if it.ids]
            read = edges.profiled(read, newer)
        return Remembered(read, direction.dtype, self.cache.capacity // REMEMBERED_SHARE)

    def _amend(self) -> Amend:
        """Return a function that applies the edits to an entry of the spellings."""
        fates, gained, profiles = self.rules.fates, self.rules.gained_flags, self._edited_profiles
        if not (self.rules.touched or profiles.ids):
            return lambda entry: entry

        def amend(entry: Entry) -> Entry | None:
            if entry.id in fates.hidden:
                return None
            entity = fates.merged.get(entry.id, entry.id)
            flags = entry.flags | gained.get(entity, 0)
            if entity != entry.id and not flags & _INDIRECT:
                flags |= _ALIAS
            if entity in profiles.ids:
                (profile,) = profiles.of(np.array([entity]))
                flags &= ~(_CONCEPTS | _MEMBERS)
                flags |= _CONCEPTS * bool(profile["degree"]) | _MEMBERS * bool(
                    profile["member_count"]
                )
            return Entry(entry.text, entry.spelling, entity, flags, entry.degree)

        return amend
