"""Features in words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import cast

import numpy as np

from suchlike.graph.identities import identify
from suchlike.graph.pair_evidence import Ends, evidence_of
from suchlike.graph.relatedness import Pair
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import (
    CO_LISTED,
    CONCEPT,
    DOCUMENT,
    MENTION,
    RESEMBLANCE,
    SLOT,
    WORD,
    Kind,
)
from suchlike.results import Evidence, Reason, Sentence
from suchlike.scoring.features import Feature, Pool, labels_of
from suchlike.scoring.ordering import best_of_each
from suchlike.scoring.ranking import Parts, shares
from suchlike.scoring.support import FeatureSource
from suchlike.scoring.taxonomy import Ids, Vector

LEAST_SHARE = 0.005  # a smaller one would read as 0%


@lru_cache(maxsize=10_000)
def wording(kind: Kind, label: str) -> str:
    """
    >>> wording(CONCEPT, "island"), wording(CONCEPT, "European_country")
    ('is an island', 'is a European country')
    """
    if kind is WORD:  # its own wording is that of a pair
        return f'uses the word "{label}"'
    if kind is not CONCEPT:
        return kind.wording.format(label)
    label = label.replace("_", " ").strip() or label
    start = label[:4].lower()
    vowel = start[0] in "aeiou" and not start.startswith(("eu", "uni", "u.", "us", "ut"))
    return f"is an {label}" if vowel else f"is a {label}"


def is_readable(kind: str, label: str) -> bool:
    """Whether a label still says something, once any hidden names are taken out of it.

    >>> is_readable("word", ""), is_readable("slot", "… , _"), is_readable("slot", "the _")
    (False, False, True)
    """
    return bool(label) and (kind != SLOT.name or any(it.isalnum() or it == "#" for it in label))


def labels(graph: Snapshot, features: Sequence[Feature]) -> list[str]:
    groups: dict[tuple[FeatureSource | None, Kind], list[int]] = {}
    for source, kind, feature in features:
        groups.setdefault((source, kind), []).append(feature)
    found = {key: iter(labels_of(graph, *key, as_ids(ids))) for key, ids in groups.items()}
    return [next(found[source, kind]) for source, kind, _ in features]


def evidence_for(
    graph: Snapshot, ranked: Ids, explained: list[Parts], most: int
) -> list[list[Reason]]:
    """Return each ranked entity's reasons with the largest shares."""
    evidence: list[list[Reason]] = [[] for _ in range(len(ranked))]
    if not (most and explained):
        return evidence
    pool = Pool(graph, explained)
    ranks = np.concatenate([it.owners for it in explained])
    parts = shares(ranks, np.concatenate([it.values for it in explained]))
    (telling,) = (parts > LEAST_SHARE).nonzero()
    shown = telling[best_of_each(pool, ranks[telling], telling, parts[telling], most)]

    reasons: dict[int, tuple[FeatureSource | None, Reason]] = {}
    for number, indices, entries in pool.by_group(shown):
        group = explained[number]
        worded = _reasons(graph, group, entries, parts[shown[indices]])
        reasons.update(zip(indices, zip(repeat(group.source), worded), strict=True))
    first: dict[FeatureSource, dict[int, Reason]] = {}
    for index, rank in enumerate(ranks[shown].tolist()):
        source, reason = reasons[index]
        if not is_readable(reason.kind, reason.name):
            continue
        evidence[rank].append(reason)
        if source is not None:
            first.setdefault(source, {}).setdefault(rank, reason)
    for source, by_rank in first.items():
        _quote(source, ranked[list(by_rank)], by_rank.values())
    return evidence


def _reasons(graph: Snapshot, parts: Parts, entries: Ids, shares: Vector) -> list[Reason]:
    source, kind, features = parts.source, parts.kind, parts.features[entries]
    if parts.words:
        reasons = [
            Reason(kind.name, name, share, text, sentence, aspect=aspect or parts.aspect)
            for (name, text, sentence, aspect), share in zip(
                parts.words(entries), shares.tolist(), strict=True
            )
        ]
    else:
        reasons = [
            Reason(kind.name, name, share, wording(kind, name), aspect=parts.aspect)
            for name, share in zip(
                labels_of(graph, source, kind, features), shares.tolist(), strict=True
            )
        ]
    subjects = source.subjects(kind, features) if source else features
    (leading,) = (subjects >= 0).nonzero()
    for at, subject in zip(
        leading.tolist(), identify(graph, subjects[leading].tolist()), strict=True
    ):
        reasons[at].subject, reasons[at].subject_ref = subject.name, subject.ref
    if source and len(leading) and not kind.of_entities:
        labels = source.label_parts(kind, features[leading])
        for at, (predicate, _) in zip(leading.tolist(), labels, strict=True):
            reasons[at].predicate = predicate
    return reasons


def _quote(source: FeatureSource, suggestions: Ids, first_reasons: Iterable[Reason]) -> None:
    """Give each suggestion's first reason from a source the sentence that the source has for it."""
    sentences = source.details("sentence", suggestions.tolist())
    for reason, sentence in zip(first_reasons, sentences, strict=True):
        reason.sentence = reason.sentence or sentence or None


def main_source(parts: Sequence[Parts]) -> str | None:
    """Return the name of the source that gives most of a score."""
    sums: dict[str, float] = defaultdict(float)
    for it in parts:
        if it.source:
            sums[it.source.name] += float(it.values.sum())
    return max(sums, key=sums.__getitem__, default=None)


def pair_evidence(
    graph: Snapshot, parts: Sequence[Parts], ends: Ends, limit: int
) -> list[Evidence]:
    """Put the `limit` largest parts of two entities' score into words, and the rest as one."""
    pieces: list[Evidence] = []
    count = 0
    labelled: dict[tuple[FeatureSource | None, str | None], list[Parts]] = defaultdict(list)
    for it in parts:
        if it.words:
            pieces += _worded_pieces(it, ends, limit)
            count += int(np.count_nonzero(it.values))
        else:
            labelled[it.source, it.aspect].append(it)
    for (source, aspect), own in labelled.items():
        pair = _as_pair(cast(SourceFeatures, source), own, ends)
        count += len(pair.kinds) - max(pair.kinds.count(RESEMBLANCE) - 1, 0)  # those are one piece
        for piece in evidence_of(graph, pair, ends, limit) if pair.kinds else ():
            piece.aspect = aspect
            if piece.kind == CO_LISTED.name and piece.name in (ends[0].name, ends[1].name):
                piece.summary = "They are listed together"
            pieces += [piece] if piece.kind != "rest" else []

    score = sum(float(it.values.sum()) for it in parts)
    pieces = [it for it in pieces if is_readable(it.kind, it.name)]
    pieces = [it for it in pieces if abs(it.score) > LEAST_SHARE * score] or pieces
    shown = sorted(pieces, key=lambda it: -abs(it.score))[:limit]
    shown.sort(key=lambda it: (it.kind == RESEMBLANCE.name, -it.score))  # direct evidence first
    if count > len(shown):
        more = f"{count - len(shown):,} more"
        shown.append(Evidence(more, score - sum(it.score for it in shown), "rest", None, [], more))
    return shown


def _worded_pieces(parts: Parts, ends: Ends, limit: int) -> list[Evidence]:
    entries = (-np.abs(parts.values)).argsort(kind="stable")[:limit]
    entries = entries[parts.values[entries] != 0]
    return [
        Evidence(
            name,
            value,
            parts.kind.name,
            url=None,
            sentences=[Sentence(ends[1].name, ends[0].name, sentence)] if sentence else [],
            summary=text,
            aspect=aspect or parts.aspect,
        )
        for (name, text, sentence, aspect), value in zip(
            parts.words(entries) if parts.words else (), parts.values[entries].tolist(), strict=True
        )
    ]


def _as_pair(source: SourceFeatures, parts: Sequence[Parts], ends: Ends) -> Pair:
    one, other = ends[0].id, ends[1].id
    sums: dict[tuple[Kind, int], float] = defaultdict(float)
    for it in parts:
        for feature, value in zip(it.features.tolist(), it.values.tolist(), strict=True):
            # "Both mention B" is only "A mentions B" again, which is A's page mentioning both.
            is_direct = it.kind == MENTION and feature in (one, other)
            sums[(DOCUMENT, one + other - feature) if is_direct else (it.kind, feature)] += value
    sums = {key: value for key, value in sums.items() if value}
    kinds, features = [kind for kind, _ in sums], as_ids(feature for _, feature in sums)
    return Pair(source, kinds, features, np.array(list(sums.values())))
