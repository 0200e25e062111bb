"""A `Taxonomy` in memory, packed as a load packs it, for testing the models without Neo4j."""

from collections import Counter
from random import Random

import numpy as np

from suchlike.index.profiles import profiles
from suchlike.index.records import CONCEPT, GREATEST_COUNT, LEAST_COUNT, MEMBER
from suchlike.scoring.models import MODELS
from suchlike.scoring.taxonomy import Lists, Query


class MemoryTaxonomy:
    def __init__(self, rows, seed=0):
        """The seed decides the names' numbers, which say nothing of their order."""
        self.counts = Counter()
        for entity, concept, count in rows:
            self.counts[entity, concept] += count
        self.names = sorted({name for edge in self.counts for name in edge})
        Random(seed).shuffle(self.names)
        self.numbers = {name: number for number, name in enumerate(self.names)}
        entity, concept = (
            self.ids(ends).astype(np.int32) for ends in zip(*self.counts, strict=True)
        )
        count = np.array(list(self.counts.values()), float).clip(LEAST_COUNT, GREATEST_COUNT)
        self.profiles = profiles(entity, concept, count, [self.names], len(self.names))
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
        ends = (np.bincount(owner, minlength=len(self.names)).cumsum() * dtype.itemsize).tolist()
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

    def renumbered(self, seed):
        return MemoryTaxonomy(((*edge, count) for edge, count in self.counts.items()), seed)

    def ids(self, names):
        return np.array([self.numbers[name] for name in names], np.intp)

    def named(self, ids):
        return [self.names[number] for number in ids]

    def rank(self, examples, model="default", negatives=(), within=None, limit=10, **settings):
        within = None if within is None else self.ids(within)
        query = Query(self.ids(examples), self.ids(negatives), limit, within, **settings)
        return MODELS[model](self, query)

    def suggest(self, examples, model="default", **options):
        return self.named(self.rank(examples, model, **options).ids)


def random_case(seed, counts=(1, 1, 2, 3, 10, 200)):
    """A small taxonomy with cycles, self-loops and dead ends, and one to five examples."""
    random = Random(seed)
    names = [f"{random.choice(['', 'big '])}name{i}" for i in range(random.randint(8, 16))]
    pairs = {(random.choice(names[2:]), random.choice(names)) for _ in range(3 * len(names))}
    taxonomy = MemoryTaxonomy((*pair, random.choice(counts)) for pair in sorted(pairs))
    entities = sorted({entity for entity, _ in pairs})
    return taxonomy, random.sample(entities, random.randint(1, 5))


def taxonomy_of(**members):
    """From `fruit="apple:10 pear"`, where a count is 1 unless given, and _ stands for a space."""
    return MemoryTaxonomy(
        (entity.replace("_", " "), concept.replace("_", " "), float(count or 1))
        for concept, text in members.items()
        for entity, _, count in (word.partition(":") for word in text.split())
    )
