"""Questions about a set of examples."""

from dataclasses import replace
from itertools import chain
from typing import Annotated, Literal

from pydantic import Field

from suchlike.core import limits
from suchlike.core.errors import InvalidRequestError
from suchlike.graph.cells import cells_of
from suchlike.graph.identities import identify
from suchlike.graph.kinds import same_kind
from suchlike.graph.lookup import CONCEPTS, SET_EVIDENCE, find, find_some, find_within
from suchlike.graph.snapshot import Snapshot, as_ids
from suchlike.index.kinds import CONCEPT
from suchlike.index.lists import IdSet
from suchlike.questions.aspects import By, Ignore, Text, usable_aspects, with_aspects, with_text
from suchlike.questions.evidence import evidence_for, is_readable, labels, wording
from suchlike.questions.given import account
from suchlike.questions.parameters import (
    ONE_OR_MORE,
    AnyExamples,
    Examples,
    Limit,
    Name,
    Names,
    WithCells,
    Within,
)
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
from suchlike.scoring.taxonomy import Query, all_of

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
    examples: AnyExamples = (),
    *,
    text: Text = None,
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
    cells: WithCells = False,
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
    given = find_some(graph, examples, need, least=0 if text else 1)
    refused, candidates = find(graph, negatives, need), find_within(graph, within, need)
    if both := [entity_id for entity_id in refused.ids if entity_id in given.ids]:
        raise InvalidRequestError(
            f'"{graph.names(both)[0]}" is given both as an example and as none.', parameter="not"
        )
    query = Query(
        examples=as_ids(given.ids),
        negatives=as_ids(refused.ids),
        limit=limit,
        wanted=None if candidates is None else IdSet(as_ids(candidates.ids)).has,
        k=k,
        smoothing=smoothing,
        steps=steps,
        explained=reasons > 0,
    )
    if (by or ignore or text) and model != "default":
        raise InvalidRequestError(
            f'The model "{model}" reads only concepts, and takes no aspects and no text.',
            parameter="model",
        )
    query = with_aspects(graph, with_text(graph, query, text, "example"), by, ignore)
    if model == "default" and not concept:
        query = query._replace(wanted=all_of(query.wanted, same_kind(graph, given.ids)))
    held = held_to(graph, query, concept) if concept else None
    query = held.query if held else query
    if query.guide is not None and model != "default":
        raise InvalidRequestError(f'Only the default model takes "{concept}".', parameter="concept")
    ranking = MODELS[model](graph, query)
    named = (it.features for it in ranking.reasons if it.kind is CONCEPT and reasons)
    graph.entities.expect(chain([query.given, ranking.ids], named))
    results = _suggestions(graph, query, ranking, reasons)
    if cells:
        for result, own in zip(results, cells_of(graph, ranking.ids.tolist()), strict=True):
            result.cells = own
    return Suggestions(
        results,
        model=model,
        senses=named_senses(graph, query),
        concept=held.name if held else None,
        outside=graph.names(held.outside.tolist()) if held else [],
        aspects=usable_aspects(graph, query),
        **account(graph, given, refused, within=candidates),
    )


def _suggestions(graph: Snapshot, query: Query, ranking: Ranking, reasons: int) -> list[Suggestion]:
    confidences = ranking.confidences
    if confidences is None:
        confidences = confidences_in(graph, query, ranking.ids)
    return [
        Suggestion(
            identity.name,
            score,
            [Share(it.name, it.share) for it in evidence if it.kind == CONCEPT.name],
            max(0.0, round(1 - sum([it.share for it in evidence]), 12)),
            evidence,
            confidence,
            identity.id,
            identity.ref,
            identity.path,
            identity.hint,
        )
        for identity, score, evidence, confidence in zip(
            identify(graph, ranking.ids.tolist()),
            ranking.scores.tolist(),
            evidence_for(graph, ranking.ids, ranking.reasons, reasons),
            confidences.tolist(),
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
        identity = found.understood.get(name)  # an id or a path is no phrase to search for
        add(
            identity.name
            if identity and name in (identity.id, identity.ref, identity.path)
            else name
        )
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
        if is_readable(it.kind.name, label)
    ]
    return Concepts(results, **account(graph, given))


def odd(graph: Snapshot, examples: Examples, *, by: By = (), ignore: Ignore = ()) -> Oddities:
    """Find those that do not belong, and what the others have that they lack."""
    given = find_some(graph, examples, SET_EVIDENCE, least=3)
    if len(given.ids) < 3:
        raise InvalidRequestError("Give at least three different names.", parameter="example")
    ids, identities = as_ids(given.ids), identify(graph, given.ids)
    scores, lacking, outliers = odd_one_out(graph, with_aspects(graph, Query(ids), by, ignore))
    lacked = list({feature for features in lacking for feature in features})
    lacks = {
        feature: Lack(feature.kind.name, label, wording(feature.kind, label))
        for feature, label in zip(lacked, labels(graph, lacked), strict=True)
        if is_readable(feature.kind.name, label)
    }
    results = []
    for at in best(graph, ids, scores, len(ids)).tolist():
        evidence = [lacks[feature] for feature in lacking[at] if feature in lacks]
        results.append(
            Oddity(
                score=scores[at].item(),
                lacks=[it.name for it in evidence],
                evidence=evidence,
                **vars(identities[at]),
            )
        )
    standing_out = [result.name for result in results[: len(outliers)]]
    return Oddities(results, outliers=standing_out, **account(graph, given))
