"""Questions about a set of examples."""

from dataclasses import replace
from itertools import chain
from typing import Annotated, Literal

from pydantic import Field

from suchlike.core import limits
from suchlike.core.errors import InvalidRequestError
from suchlike.graph.lookup import CONCEPTS, SET_EVIDENCE, find, find_some
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index.kinds import CONCEPT
from suchlike.index.lists import IdSet
from suchlike.questions.aspects import By, Ignore, usable_aspects, with_aspects
from suchlike.questions.evidence import evidence_for, labels, wording
from suchlike.questions.given import read_as, why_unknown
from suchlike.questions.parameters import ONE_OR_MORE, Examples, Limit, Name, Names, Within
from suchlike.questions.senses import held_to, named_senses
from suchlike.ranking.default import confidences_in
from suchlike.ranking.models import MODELS
from suchlike.ranking.naming import name_set
from suchlike.ranking.odd import odd_one_out
from suchlike.results import (
    Concept,
    Concepts,
    Expansion,
    Oddities,
    Oddity,
    Share,
    Suggestion,
    Suggestions,
)
from suchlike.results.sets import Lack
from suchlike.scoring.ordering import best
from suchlike.scoring.ranking import Ranking
from suchlike.scoring.taxonomy import Query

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
    by: By = (),
    ignore: Ignore = (),
    within: Within = None,
    limit: Limit = 10,
    model: ModelName = "default",
    reasons: Annotated[
        int, Field(ge=0, le=limits.REASONS, description="The most reasons to give for each.")
    ] = 5,
    k: Annotated[
        int, Field(ge=1, le=limits.RESULTS, description="How many concepts the fg models keep.")
    ] = 100,
    smoothing: Annotated[float, Field(gt=0, lt=1, description="λ of the ba models.")] = 0.5,
    steps: Annotated[
        int, Field(ge=1, le=limits.STEPS, description="Where the fg models cut a walk short.")
    ] = 3,
) -> Suggestions:
    """Complete a set from examples, with the evidence that earned each suggestion its place."""
    if model not in MODELS:
        raise InvalidRequestError(
            f'There is no model "{model}". The models are: {", ".join(MODELS)}.', parameter="model"
        )
    need = SET_EVIDENCE if model == "default" else CONCEPTS  # the others read only isA edges
    given = find_some(graph, examples, need)
    refused, candidates = find(graph, negatives, need), find(graph, within or (), need)
    if both := [entity_id for entity_id in refused.ids if entity_id in given.ids]:
        raise InvalidRequestError(
            f'"{graph.names(both)[0]}" is given both as an example and as none.', parameter="not"
        )
    query = Query(
        examples=as_ids(given.ids),
        negatives=as_ids(refused.ids),
        limit=limit,
        wanted=None if within is None else IdSet(as_ids(candidates.ids)).has,
        k=k,
        smoothing=smoothing,
        steps=steps,
        explained=reasons > 0,
    )
    if (by or ignore) and model != "default":
        raise InvalidRequestError("Only the default model takes aspects.", parameter="model")
    query = with_aspects(graph, query, by, ignore)
    held = held_to(graph, query, concept) if concept else None
    query = held.query if held else query
    if query.guide is not None and model != "default":
        raise InvalidRequestError(f'Only the default model takes "{concept}".', parameter="concept")
    ranking = MODELS[model](graph, query)
    named = (it.features for it in ranking.reasons if it.kind is CONCEPT and reasons)
    graph.entities.expect(chain([query.given, ranking.ids], named))
    names = graph.names(given.ids + refused.ids)
    near = given.near | refused.near | candidates.near
    return Suggestions(
        results=_suggestions(graph, query, ranking, reasons),
        names=names[: len(given.ids)],
        unknown=list(dict.fromkeys(given.unknown + refused.unknown + candidates.unknown)),
        near=near,
        why_unknown=why_unknown(graph, near, need),
        model=model,
        senses=named_senses(graph, query.examples),
        concept=held.name if held else None,
        outside=graph.names(held.outside.tolist()) if held else [],
        read_as=read_as(graph, [*examples, *negatives], names, need),
        aspects=usable_aspects(graph, query),
    )


def _suggestions(graph: Snapshot, query: Query, ranking: Ranking, reasons: int) -> list[Suggestion]:
    ids, confidences = ranking.ids.tolist(), ranking.confidences
    if confidences is None:
        confidences = confidences_in(graph, query, ranking.ids)
    return [
        Suggestion(
            name,
            score,
            [Share(it.name, it.share) for it in evidence if it.kind == CONCEPT.name],
            max(0.0, round(1 - sum([it.share for it in evidence]), 12)),
            evidence,
            confidence,
            key,
        )
        for name, score, evidence, confidence, key in zip(
            graph.names(ids),
            ranking.scores.tolist(),
            evidence_for(graph, ranking, reasons),
            confidences.tolist(),
            graph.details("id", ids),
            strict=True,
        )
    ]


def expand(
    graph: Snapshot,
    examples: Examples,
    *,
    negatives: Negatives = (),
    concept: HeldConcept = None,
    by: By = (),
    ignore: Ignore = (),
    limit: Limit = 10,
    model: ModelName = "default",
    syntax: Annotated[
        Literal["lucene", "fts5"],
        Field(description="How a quote within a name is written: as in Lucene, or in SQLite FTS5."),
    ] = "lucene",
) -> Expansion:
    """Turn examples into an OR query of quoted phrases: the examples, then their like."""
    found = suggest(
        graph,
        examples,
        negatives=negatives,
        concept=concept,
        by=by,
        ignore=ignore,
        limit=limit,
        model=model,
    )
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
        **vars(replace(found, results=included)),
        query=" OR ".join(phrases.values()),
        left_out=len(found) - len(included),
    )


def concepts(
    graph: Snapshot, examples: Examples, *, by: By = (), ignore: Ignore = (), limit: Limit = 10
) -> Concepts:
    """Name a set: the concepts and other features that describe its examples best."""
    given = find_some(graph, examples, SET_EVIDENCE)
    names = graph.names(given.ids)
    found = name_set(graph, with_aspects(graph, Query(as_ids(given.ids)), by, ignore), limit)
    results = [
        Concept(label, score, [names[at] for at in having], it.kind.name, wording(it.kind, label))
        for (it, score, having), label in zip(
            found, labels(graph, [it.feature for it in found]), strict=True
        )
    ]
    meant = read_as(graph, examples, names, SET_EVIDENCE)
    why = why_unknown(graph, given.near, SET_EVIDENCE)
    return Concepts(results, names, given.unknown, given.near, read_as=meant, why_unknown=why)


def odd(graph: Snapshot, examples: Examples, *, by: By = (), ignore: Ignore = ()) -> Oddities:
    """Find those that do not belong, and what the others have that they lack."""
    given = find_some(graph, examples, SET_EVIDENCE, least=3)
    if len(given.ids) < 3:
        raise InvalidRequestError("Give at least three different names.", parameter="example")
    ids, names = as_ids(given.ids), graph.names(given.ids)
    scores, lacking, outliers = odd_one_out(graph, with_aspects(graph, Query(ids), by, ignore))
    lacked = list({feature for features in lacking for feature in features})
    lacks = {
        feature: Lack(feature.kind.name, label, wording(feature.kind, label))
        for feature, label in zip(lacked, labels(graph, lacked), strict=True)
    }
    results = []
    for at in best(graph, ids, scores, len(ids)).tolist():
        evidence = [lacks[feature] for feature in lacking[at]]
        results.append(Oddity(names[at], scores[at].item(), [it.name for it in evidence], evidence))
    standing_out = [result.name for result in results[: len(outliers)]]
    meant = read_as(graph, examples, names, SET_EVIDENCE)
    why = why_unknown(graph, given.near, SET_EVIDENCE)
    return Oddities(
        results, names, given.unknown, given.near, standing_out, read_as=meant, why_unknown=why
    )
