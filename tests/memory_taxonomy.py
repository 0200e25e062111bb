"""A `Taxonomy` in memory, packed as a load packs it, for testing the models without Neo4j."""

from collections import Counter
from random import Random

import numpy as np

from suchlike.index.kinds import KINDS
from suchlike.index.lists import IdSet
from suchlike.index.profiles import profiles
from suchlike.index.records import CONCEPT, GREATEST_COUNT, LEAST_COUNT, MEMBER, WEIGHTED
from suchlike.index.version import Version
from suchlike.ranking.join import chosen_evidence
from suchlike.ranking.models import MODELS
from suchlike.ranking.senses import senses
from suchlike.scoring.ranking import shares
from suchlike.scoring.taxonomy import Lists, Query


class MemoryTaxonomy:
    isa_is_extracted = False
    live = Version()

    def __init__(self, rows, seed=0, others=()):
        """The seed decides the names' numbers, which say nothing of their order."""
        self.counts = Counter()
        for entity, concept, count in rows:
            self.counts[entity, concept] += count
        self.sources = []
        self.spellings = sorted({name for edge in self.counts for name in edge} | set(others))
        Random(seed).shuffle(self.spellings)
        self.numbers = {name: number for number, name in enumerate(self.spellings)}
        entity, concept = (
            self.ids(ends).astype(np.int32) for ends in zip(*self.counts, strict=True)
        )
        count = np.array(list(self.counts.values()), float).clip(LEAST_COUNT, GREATEST_COUNT)
        self.profiles = profiles(entity, concept, count, [self.spellings], len(self.spellings))
        self.total = float(count.sum())
        self.entity_count = len(np.unique(entity))
        self._concepts = self._packed(entity, concept, count, CONCEPT)
        self._members = self._packed(concept, entity, count, MEMBER)

    def _packed(self, owner, other, count, dtype):
        records = np.zeros(len(count), dtype)
        records["id"], records["count"] = other, count
        for field in dtype.names[2:]:
            records[field] = self.profiles[field][other]
        packed = records[np.lexsort((other, -count, owner))].tobytes()
        ends = (
            np.bincount(owner, minlength=len(self.spellings)).cumsum() * dtype.itemsize
        ).tolist()
        return [packed[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    @staticmethod
    def _lists(packed, ids, dtype):
        parts = [packed[number] for number in ids.tolist()]
        lengths = np.fromiter(map(len, parts), np.intp, len(parts)) // dtype.itemsize
        return Lists(lengths, np.frombuffer(b"".join(parts), dtype))

    def concepts(self, entities):
        return self._lists(self._concepts, entities, CONCEPT)

    def members(self, concepts):
        return self._lists(self._members, concepts, MEMBER)

    def alphabetical(self, ids, limit):
        names = self.named(ids.tolist())
        return np.array(sorted(range(len(names)), key=names.__getitem__)[:limit], np.intp)

    def feature_sources(self, entities):
        return self.sources

    def with_source(self, **kinds):
        """Add a source of features: for each kind's name, rows of (entity, label, weight)."""
        self.sources.append(MemorySource(self, kinds))
        return self

    def reasons(self, ranking):
        """The shares of a ranking by suggestion, kind and label."""
        found = Counter()
        entries = [
            (rank, it.kind.name, label, value)
            for it in ranking.reasons
            for labels in [self.labels((it.source, it.kind, feature) for feature in it.features)]
            for rank, label, value in zip(it.owners, labels, it.values, strict=True)
        ]
        if entries:
            ranks, kinds, labels, values = zip(*entries, strict=True)
            parts = shares(np.array(ranks), np.array(values))
            for rank, kind, label, share in zip(ranks, kinds, labels, parts, strict=True):
                found[self.spellings[ranking.ids[rank]], kind, label] += share
        return +found

    def labels(self, features):
        return [
            source.labels(kind, [feature])[0] if source else self.spellings[feature]
            for source, kind, feature in features
        ]

    def names(self, ids):
        return self.named(ids)

    def renumbered(self, seed):
        return MemoryTaxonomy(((*edge, count) for edge, count in self.counts.items()), seed)

    def ids(self, names):
        return np.array([self.numbers[name] for name in names], np.intp)

    def named(self, ids):
        return [self.spellings[number] for number in ids]

    def query(self, examples):
        return Query(self.ids(examples))

    def senses(self, examples):
        query = self.query(examples)
        found = senses(self, chosen_evidence(self, query), query.examples)
        return [(self.spellings[it.entity], it.share) for it in found]

    def rank(self, examples, model="default", negatives=(), within=None, limit=10, **settings):
        wanted = None if within is None else IdSet(self.ids(within)).has
        query = Query(self.ids(examples), self.ids(negatives), limit, wanted=wanted, **settings)
        return MODELS[model](self, query)

    def suggest(self, examples, model="default", **options):
        return self.named(self.rank(examples, model, **options).ids)


class MemorySource:
    """A `FeatureSource` over the names of a `MemoryTaxonomy`."""

    name = "memory"

    def __init__(self, taxonomy, kinds):
        self.kinds = [KINDS[name] for name in kinds]
        self.rows = kinds
        self.totals = {name: len({row[0] for row in rows}) for name, rows in kinds.items()}
        self._labels, self._numbered = {}, {}
        for kind in self.kinds:
            rows = kinds[kind.name]
            labels = (
                taxonomy.spellings if kind.of_entities else sorted({it[1] for it in rows})[::-1]
            )
            self._labels[kind] = labels
            self._numbered[kind] = [
                (taxonomy.numbers[entity], labels.index(label), weight)
                for entity, label, weight in sorted(rows, key=lambda row: -row[2])
            ]

    def features(self, kind, entities):
        return self._lists(self._numbered.get(kind, []), entities)

    def holders(self, kind, features):
        return self._lists([(b, a, weight) for a, b, weight in self._numbered[kind]], features)

    def labels(self, kind, features):
        return [self._labels[kind][feature] for feature in features]

    @staticmethod
    def _lists(rows, owners):
        lists = [[row[1:] for row in rows if row[0] == owner] for owner in owners]
        records = np.array([record for own in lists for record in own], WEIGHTED)
        return Lists(np.array(list(map(len, lists)), np.intp), records)


def random_case(seed, counts=(1, 1, 2, 3, 10, 200)):
    """A small taxonomy with cycles, self-loops and dead ends, and one to five examples."""
    random = Random(seed)
    names = [f"{random.choice(['', 'big '])}name{i}" for i in range(random.randint(8, 16))]
    pairs = {(random.choice(names[2:]), random.choice(names)) for _ in range(3 * len(names))}
    taxonomy = MemoryTaxonomy((*pair, random.choice(counts)) for pair in sorted(pairs))
    entities = sorted({entity for entity, _ in pairs})
    return taxonomy, random.sample(entities, random.randint(1, 5))


def taxonomy_of(others="", /, **members):
    """From `fruit="apple:10 pear"`, where a count is 1 unless given, and _ stands for a space."""
    rows = (
        (entity.replace("_", " "), concept.replace("_", " "), float(count or 1))
        for concept, text in members.items()
        for entity, _, count in (word.partition(":") for word in text.split())
    )
    return MemoryTaxonomy(rows, others=others.split())
