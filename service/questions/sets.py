"""Questions about a set of examples."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from suchlike.core import limits
from suchlike.core.errors import InvalidRequestError
from suchlike.graph.kinds import named_kinds
from suchlike.graph.lookup import CONCEPTS, find, find_some
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.questions.given import read_as
from suchlike.questions.parameters import ONE_OR_MORE, Examples, Limit, Name, Names, Within
from suchlike.results import (
    Concept,
    Concepts,
    Expansion,
    Oddities,
    Oddity,
    Reason,
    Share,
    Suggestion,
    Suggestions,
)
from suchlike.scoring.models import MODELS
from suchlike.scoring.naming import name_set
from suchlike.scoring.odd import odd_one_out
from suchlike.scoring.ordering import best, best_of_each
from suchlike.scoring.senses import senses
from suchlike.scoring.taxonomy import Query, Ranking

LUCENE_CLAUSES = 1_024  # the most that a query may have, unless a server is set otherwise

ModelName = Annotated[
    str, Field(description="The model that ranks.", json_schema_extra={"enum": [*MODELS]})
]
Negatives = Annotated[
    Names,
    Field(alias="not", max_length=limits.EXAMPLES, description="Names that do not belong."),
    ONE_OR_MORE,
]
HeldConcept = Annotated[
    Name | None, Field(description="Read the examples in this sense: only its members are given.")
]


def suggest(
    graph: Snapshot,
    examples: Examples,
    *,
    negatives: Negatives = (),
    concept: HeldConcept = None,
    within: Within = None,
    limit: Limit = 10,
    model: ModelName = "default",
    reasons: Annotated[
        int, Field(ge=0, le=limits.REASONS, description="The most concepts to give for each.")
    ] = 5,
    k: Annotated[
        int, Field(ge=1, le=limits.RESULTS, description="How many concepts the fg models keep.")
    ] = 100,
    smoothing: Annotated[float, Field(gt=0, lt=1, description="λ of the ba models.")] = 0.5,
    steps: Annotated[
        int, Field(ge=1, le=limits.STEPS, description="Where the fg models cut a walk short.")
    ] = 3,
) -> Suggestions:
    """Complete a set from examples, with the concepts that earned each suggestion its place."""
    if model not in MODELS:
        raise InvalidRequestError(
            f'There is no model "{model}". The models are: {", ".join(MODELS)}.', parameter="model"
        )
    given = find_some(graph, examples, CONCEPTS)
    refused, candidates = find(graph, negatives, CONCEPTS), find(graph, within or (), CONCEPTS)
    if both := [position for position in refused.positions if position in given.positions]:
        raise InvalidRequestError(
            f'"{graph.names(both)[0]}" is given both as an example and as none.', parameter="not"
        )
    query = Query(
        examples=as_ids(given.positions),
        negatives=as_ids(refused.positions),
        limit=limit,
        within=None if within is None else as_ids(candidates.positions),
        concept=_largest_concept(graph, concept) if concept else None,
        k=k,
        smoothing=smoothing,
        steps=steps,
    )
    ranking = MODELS[model](graph, query)
    readings = [] if concept else senses(graph, query.examples)
    earned = _best_reasons(graph, ranking, reasons)
    ids = ranking.ids.tolist()
    shown = [kind for own in (readings, *earned) for kind, _ in own]
    wanted = list({*given.positions, *refused.positions, *ids, *shown})
    names = dict(zip(wanted, graph.names(wanted), strict=True))
    return Suggestions(
        results=[
            Suggestion(
                names[position],
                score,
                [Share(names[kind], share) for kind, share in own],
                max(0.0, round(1 - sum([share for _, share in own]), 12)),
                [Reason("concept", names[kind], share, _is_a(names[kind])) for kind, share in own],
                min(max(score / (ranking.scores[0].item() or 1), 0.0), 1.0),
            )
            for position, score, own in zip(ids, ranking.scores.tolist(), earned, strict=True)
        ],
        names=[names[position] for position in given.positions],
        unknown=list(dict.fromkeys(given.unknown + refused.unknown + candidates.unknown)),
        near=given.near | refused.near | candidates.near,
        model=model,
        senses=[Share(names[kind], share) for kind, share in readings],
        read_as=read_as(graph, [*examples, *negatives], list(names.values()), CONCEPTS),
    )


def _is_a(concept: str) -> str:
    return f"is {'an' if concept[0].lower() in 'aeiou' else 'a'} {concept}"


def _largest_concept(graph: Snapshot, name: str) -> int:
    kinds = named_kinds(graph, name)
    return int(kinds[best(graph, kinds, graph.members(kinds).lengths.astype(float), 1)[0]])


def _best_reasons(graph: Snapshot, ranking: Ranking, most: int) -> list[list[tuple[int, float]]]:
    """For each suggestion, the concepts with the largest shares."""
    order = best_of_each(
        graph, ranking.reason_ranks, ranking.reason_concepts, ranking.reason_shares, most
    )
    earned: list[list[tuple[int, float]]] = [[] for _ in range(len(ranking.ids))]
    for rank, concept, share in zip(
        ranking.reason_ranks[order].tolist(),
        ranking.reason_concepts[order].tolist(),
        ranking.reason_shares[order].tolist(),
        strict=True,
    ):
        earned[rank].append((concept, share))
    return earned


def expand(
    graph: Snapshot,
    examples: Examples,
    *,
    negatives: Negatives = (),
    concept: HeldConcept = None,
    limit: Limit = 10,
    model: ModelName = "default",
    syntax: Annotated[
        Literal["lucene", "fts5"],
        Field(description="How a quote within a name is written: as in Lucene, or in SQLite FTS5."),
    ] = "lucene",
) -> Expansion:
    """Turn examples into an OR query of quoted phrases: the examples, then their like."""
    found = suggest(graph, examples, negatives=negatives, concept=concept, limit=limit, model=model)
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"'} if syntax == "lucene" else {'"': '""'})
    phrases: dict[str, str] = {}

    def add(name: str) -> None:
        phrase = " ".join(name.replace("_", " ").split()) or name
        phrases.setdefault(phrase.casefold(), f'"{phrase.translate(escapes)}"')

    for name in examples:
        add(name)
    included = []
    for suggestion in found:
        if syntax == "lucene" and len(phrases) == LUCENE_CLAUSES:
            break
        add(suggestion.name)
        included.append(suggestion)
    return Expansion(
        **vars(found) | {"results": included},
        query=" OR ".join(phrases.values()),
        left_out=len(found) - len(included),
    )


def concepts(graph: Snapshot, examples: Examples, *, limit: Limit = 10) -> Concepts:
    """Name a set: the concepts that describe its examples best."""
    given = find_some(graph, examples, CONCEPTS)
    ids, scores = name_set(graph, as_ids(given.positions), limit)
    names, lists = graph.names(given.positions), graph.concepts(as_ids(given.positions))
    members: dict[int, list[str]] = {concept: [] for concept in ids.tolist()}
    inside = np.isin(lists.records["id"], ids)
    for concept, example in zip(lists.records["id"][inside], lists.owners[inside], strict=True):
        members[concept].append(names[example])
    results = map(Concept, graph.names(ids.tolist()), scores.tolist(), members.values())
    meant = read_as(graph, examples, names, CONCEPTS)
    return Concepts(list(results), names, given.unknown, given.near, read_as=meant)


def odd(graph: Snapshot, examples: Examples) -> Oddities:
    """Find the one that does not belong, and the concepts of the others that it lacks."""
    given = find_some(graph, examples, CONCEPTS, least=3)
    if len(given.positions) < 3:
        raise InvalidRequestError("Give at least three different names.", parameter="example")
    scores, lacks = odd_one_out(graph, as_ids(given.positions))
    about = graph.describe([*given.positions, *np.concatenate(lacks).tolist()])
    results = [
        Oddity(about[position].name, score, [about[kind].name for kind in lacking.tolist()])
        for position, score, lacking in zip(given.positions, scores.tolist(), lacks, strict=True)
    ]
    names = [result.name for result in results]
    results.sort(key=lambda result: (-round(result.score, 10), result.name))
    meant = read_as(graph, examples, names, CONCEPTS)
    return Oddities(results, names, given.unknown, given.near, read_as=meant)
