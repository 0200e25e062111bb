"""Features in words."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import repeat

import numpy as np

from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index.kinds import Kind
from suchlike.results import Reason
from suchlike.scoring.features import Feature, Group, Pool, labels_of
from suchlike.scoring.ordering import best_of_each
from suchlike.scoring.ranking import Ranking
from suchlike.scoring.support import CONCEPT, FeatureSource
from suchlike.scoring.taxonomy import Ids, Vector


@lru_cache(maxsize=10_000)
def wording(kind: Kind, label: str) -> str:
    """
    >>> wording(CONCEPT, "island"), wording(CONCEPT, "European_country")
    ('is an island', 'is a European country')
    """
    if kind is not CONCEPT:
        return kind.wording.format(label)
    label = label.replace("_", " ").strip() or label
    start = label[:4].lower()
    vowel = start[0] in "aeiou" and not start.startswith(("eu", "uni", "u.", "us", "ut"))
    return f"is an {label}" if vowel else f"is a {label}"


def labels(graph: Snapshot, features: Sequence[Feature]) -> list[str]:
    groups: dict[tuple[FeatureSource | None, Kind], list[int]] = {}
    for source, kind, feature in features:
        groups.setdefault((source, kind), []).append(feature)
    found = {key: iter(labels_of(graph, *key, as_ids(ids))) for key, ids in groups.items()}
    return [next(found[source, kind]) for source, kind, _ in features]


def evidence_for(graph: Snapshot, ranking: Ranking, most: int) -> list[list[Reason]]:
    """For each suggestion, the features with the largest shares."""
    evidence: list[list[Reason]] = [[] for _ in range(len(ranking.ids))]
    if not (most and ranking.reasons):
        return evidence
    pool = Pool(graph, ranking.reasons)
    ranks = np.concatenate([it.ranks for it in ranking.reasons])
    shares = np.concatenate([it.shares for it in ranking.reasons])
    shown = best_of_each(pool, ranks, np.arange(len(ranks)), shares, most)

    reasons: dict[int, tuple[FeatureSource | None, Reason]] = {}
    for group, indices, features in pool.by_group(shown):
        worded = _reasons(graph, group, features, shares[shown[indices]])
        reasons.update(zip(indices, zip(repeat(group.source), worded), strict=True))
    first: dict[FeatureSource, dict[int, Reason]] = {}
    for index, rank in enumerate(ranks[shown].tolist()):
        source, reason = reasons[index]
        evidence[rank].append(reason)
        if source is not None:
            first.setdefault(source, {}).setdefault(rank, reason)
    for source, by_rank in first.items():
        _quote(source, ranking.ids[list(by_rank)], by_rank.values())
    return evidence


def _reasons(graph: Snapshot, group: Group, features: Ids, shares: Vector) -> Iterator[Reason]:
    source, kind = group.source, group.kind
    names = labels_of(graph, source, kind, features)
    subjects = names if kind.of_entities else _subjects(graph, source, kind, features)
    wordings = map(wording, repeat(kind), names)
    return map(Reason, repeat(kind.name), names, shares.tolist(), wordings, repeat(None), subjects)


def _subjects(
    graph: Snapshot, source: FeatureSource | None, kind: Kind, features: Ids
) -> Sequence[str | None]:
    subjects = source.subjects(kind, features).tolist() if source else []
    names = graph.names_by_id(it for it in subjects if it >= 0)
    return [names.get(it) for it in subjects]


def _quote(source: FeatureSource, suggestions: Ids, first_reasons: Iterable[Reason]) -> None:
    """Give each suggestion's first reason from a source the sentence that the source has for it."""
    sentences = source.details("sentence", suggestions.tolist())
    for reason, sentence in zip(first_reasons, sentences, strict=True):
        reason.sentence = sentence or None
