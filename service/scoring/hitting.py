"""Truncated hitting times of a walk that goes from e to c with probability P(c|e)."""

from typing import Any

import numpy as np

from suchlike.scoring.taxonomy import Ids, Taxonomy, Vector

# Walks are followed in batches of about this many chances, which fit a processor's cache.
_CELLS = 2**18


def hitting_times(taxonomy: Taxonomy, examples: Ids, concepts: Ids, steps: int) -> Vector:
    """Σ h(e,c) over the examples, where h = Σ_{t<T} P(not at c by step t) (eq. 10 and 11).

    A walk stands on c at step t if it first arrived at some step s and returned in t - s.
    So the chances of first arrival follow from those of standing and of returning.
    """
    if steps == 1:
        return np.where(np.isin(concepts, examples), len(examples) - 1.0, len(examples))
    names, step = _transitions(taxonomy, examples, steps - 1)
    targets = names.searchsorted(concepts)
    returns = _returns(step, targets, steps)
    standing = np.isin(names, examples).astype(float)
    first = np.zeros((steps, len(targets)))
    for t in range(steps):
        first[t] = standing[targets] - (first[:t] * returns[t:0:-1]).sum(axis=0)
        standing = standing @ step
    times: Vector = (len(examples) - first.cumsum(axis=0)).sum(axis=0)
    return times


def _transitions(taxonomy: Taxonomy, starts: Ids, depth: int) -> tuple[Ids, Any]:
    """The names within `depth` steps of the starts, and the matrix of P(c|e) among them."""
    from scipy.sparse import csr_array

    names = frontier = np.sort(starts)
    sources, targets, chances = [], [], []
    for _ in range(depth):
        lists = taxonomy.concepts(frontier)
        owners, counts = lists.owners, lists.records["count"].astype(float)
        sources.append(frontier[owners])
        targets.append(lists.records["id"].astype(np.intp))
        chances.append(counts / np.bincount(owners, counts)[owners])
        frontier = np.setdiff1d(targets[-1], names)
        names = np.union1d(names, frontier)
    places = tuple(names.searchsorted(np.concatenate(ends)) for ends in (sources, targets))
    return names, csr_array((np.concatenate(chances), places), shape=(len(names), len(names)))


def _returns(step: Any, targets: Ids, steps: int) -> Vector:
    """Row t is the chance that a walk from each target is on it again after t steps."""
    from scipy.sparse.csgraph import connected_components

    # A walk that comes back has stayed among the names that lie on a cycle, which are few.
    components = connected_components(step, connection="strong")[1]
    cyclic = np.flatnonzero((np.bincount(components)[components] > 1) | (step.diagonal() > 0))
    step = step[cyclic][:, cyclic]
    returning = np.flatnonzero(np.isin(targets, cyclic))
    returns = np.zeros((steps, len(targets)))
    batch = _CELLS // (len(cyclic) + 1) + 1
    for start in range(0, len(returning), batch):
        columns = returning[start : start + batch]
        homes = cyclic.searchsorted(targets[columns]), np.arange(len(columns))
        arriving = np.zeros((len(cyclic), len(columns)))
        arriving[homes] = 1
        for t in range(1, steps):
            arriving = step @ arriving
            returns[t, columns] = arriving[homes]
    return returns
