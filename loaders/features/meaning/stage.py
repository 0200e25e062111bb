"""Vectors for a staged source: of its texts, of its names, or the user's own."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import closing
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from suchlike.core.batching import runs_of_size
from suchlike.core.errors import UnavailableError
from suchlike.core.progress import Advance, Progress
from suchlike.core.report import Report
from suchlike.core.workspace import Table
from suchlike.index import vectors as stored
from suchlike.index.kinds import MEANING, NAME_MEANING, PEER, Kind
from suchlike.index.vectors import Space, Vectors, quantised, unit_length
from suchlike.loaders.features.corpus.cluster import Cluster
from suchlike.loaders.features.meaning.choice import EXTENT, objection_to
from suchlike.loaders.features.meaning.model import (
    SentenceModel,
    chosen_model,
    model_of,
    open_model,
)
from suchlike.loaders.features.meaning.options import MeaningOptions
from suchlike.loaders.features.meaning.smoothing import smoothed
from suchlike.loaders.readers.records import Records
from suchlike.store.staged import Features, StagedSource

PASSAGES_PER_TASK = 2_000  # on Dask
# The mean of few texts is mostly those texts, so it is shrunk as if there were so many more.
PRIOR_TEXTS = 10
VECTORS_PER_BATCH = 20_000


def add_meaning(
    source: StagedSource, texts: Table, options: MeaningOptions, progress: Progress
) -> None:
    """Give vectors to a table (entity, text, links, place), if that is wanted or else if it pays.

    A place, such as a PDF's page, follows each quotation from its text.
    """
    work = texts.work
    texts = work.view(rf"FROM {texts} WHERE regexp_matches(text, '[\pL\pN]')")
    if not len(texts):
        return
    if options.wanted is False:
        options.say_unused(source, "--no-meaning was given")
        return
    if not options.wanted and (objection := objection_to(texts)):
        options.say_unused(source, objection)
        return
    try:
        model = open_model(chosen_model())
    except UnavailableError as error:
        if options.wanted:
            raise
        work.report.say(f"{error.message} So the texts are compared by their words alone.")
        return
    why = "--meaning was given" if options.wanted else "the texts are short"
    work.report.say(f"Meaning was used, by the model {model.name}, as {why}.")
    _add_encoded(source, MEANING, texts, model, options, progress)


def add_meaning_of_names(source: StagedSource, options: MeaningOptions, progress: Progress) -> None:
    """Give vectors to the members of concepts and to terms, as a second opinion on sets."""
    if any(it.kind is NAME_MEANING for it in source.features):  # as an export may have
        return
    work, model = source.entities.work, open_model(chosen_model())
    members = [f"SELECT entity FROM {source.table('isa')}"]
    members += [f"SELECT entity FROM {it.rows}" for it in source.features if it.kind is PEER]
    names = work.table(
        f"""SELECT entity, replace(name, '_', ' ') AS text, 0 AS links, '' AS place
            FROM {source.entities}
            WHERE entity IN ({" UNION ".join(members)}) AND regexp_matches(name, '[\\pL\\pN]')"""
    )
    if len(names):
        work.report.say(f"The meaning of names was used, by the model {model.name}.")
        _add_encoded(source, NAME_MEANING, names, model, options, progress)
    elif not any(it.kind is MEANING for it in source.features):
        work.report.say("Meaning was not used, as there are no texts, members or terms.")


def add_meaning_of_records(
    source: StagedSource, records: Records, options: MeaningOptions, progress: Progress
) -> None:
    """The user's own vectors stand in for those of the texts."""
    if records.vectors is not None:
        _add_own_vectors(source, records.vectors)
    elif records.texts is not None:
        texts = records.texts.work.view(
            f"SELECT entity, text, 0 AS links, '' AS place FROM {records.texts}"
        )
        add_meaning(source, texts, options, progress)


def _add_own_vectors(source: StagedSource, vectors: Table) -> None:
    """Store a table (entity, vector) of float32 bytes. Rows of one entity are averaged."""
    work = vectors.work
    rows, dimensions = work.empty("entity INTEGER, text BLOB"), 0
    by_entity = f"SELECT entity, list(vector) AS vectors FROM {vectors} GROUP BY entity"
    for first in range(0, len(source.entities), VECTORS_PER_BATCH):
        last = first + VECTORS_PER_BATCH - 1
        if batch := work.rows(f"{by_entity} HAVING entity BETWEEN {first} AND {last}"):
            means = np.array([_as_matrix(own, np.float32).mean(axis=0) for _, own in batch])
            entities, dimensions = np.array([entity for entity, _ in batch]), means.shape[1]
            rows.append(entity=entities, text=_as_bytes(quantised(means, np.int16)))
    if dimensions:
        source.details[stored.vector_detail(MEANING)] = rows
        space = Space(model="", digest="", mean=[0.0] * dimensions, dtype="int16")
        _add_features(source, MEANING, work.view(f"SELECT entity, 0 AS extent FROM {rows}"), space)


def _add_encoded(
    source: StagedSource,
    kind: Kind,
    texts: Table,
    model: SentenceModel,
    options: MeaningOptions,
    progress: Progress,
) -> None:
    work = texts.work
    entities, own_texts = zip(
        *work.rows(
            f"SELECT entity, list_sort(list((text, place))) FROM {texts} GROUP BY 1 ORDER BY 1"
        ),
        strict=True,
    )
    by_entity = [
        [(it, place) for text, place in own for it in model.passages(text)] for own in own_texts
    ]
    passages = [it for own in by_entity for it, _ in own]
    bounds = np.cumsum([0, *map(len, by_entity)])
    if split := [at for at, own in enumerate(by_entity) if len(own) > len(own_texts[at])]:
        example = f'"{passages[bounds[split[0]]][:40]}…"'
        work.report.count(
            "Texts that are long for the model were read in parts", example, len(split)
        )

    records = _passage_records(passages, model, options, progress, work.report)
    with progress.stage("Comparing meanings"):
        vectors = stored.text_vectors(records["vector"], passages, bounds[:-1])
        mean = vectors.sum(axis=0) / (len(vectors) + PRIOR_TEXTS)
        vectors = unit_length(vectors - mean)
        vectors = smoothed(vectors) if kind is MEANING else vectors

    def detail(column_type: str, rows: Sequence[str | bytes]) -> Table:
        table = work.empty(f"entity INTEGER, text {column_type}")
        table.append(entity=np.array(entities), text=rows)
        return table

    spans = pairwise(bounds.tolist())
    source.details |= {
        stored.vector_detail(kind): detail("BLOB", _as_bytes(quantised(vectors, np.int8))),
        stored.passage_detail(kind): detail("BLOB", [records[a:b].tobytes() for a, b in spans]),
    }
    if kind is MEANING:
        quotations = [json.dumps([it + place for it, place in own]) for own in by_entity]
        source.details[stored.PASSAGES] = detail("VARCHAR", quotations)
    extents = work.view(f"SELECT entity, sum({EXTENT}) AS extent FROM {texts} GROUP BY entity")
    extent = work.value(f"SELECT avg(extent) FROM {extents}")
    space = Space(model.name, model.digest, mean.tolist(), "int8", extent)
    _add_features(source, kind, extents, space)


def _passage_records(
    passages: list[str],
    model: SentenceModel,
    options: MeaningOptions,
    progress: Progress,
    report: Report,
) -> NDArray[np.void]:
    """Return each passage's digest and vector. Only what the last load lacked is encoded."""
    digests = [
        hashlib.blake2b(it.encode(), digest_size=stored.DIGEST_BYTES).digest() for it in passages
    ]
    known = options.earlier(model.digest)
    new = {digest: it for digest, it in zip(digests, passages, strict=True) if digest not in known}
    if known:
        report.say(f"Passages that were new, and had to be encoded: {len(new):,}.")
    if new:
        with progress.stage("Encoding meanings", len(new)) as advance:
            vectors = _encode(list(new.values()), model, options.scheduler, advance)
        known |= dict(zip(new, _as_bytes(quantised(vectors, np.int8)), strict=True))
    joined = b"".join(digest + known[digest] for digest in digests)
    return np.frombuffer(joined, stored.passage_dtype(model.dimensions))


def _encode(
    passages: list[str], model: SentenceModel, scheduler: str | None, advance: Advance
) -> Vectors:
    if scheduler is None:
        return model.encode(passages, advance)
    tasks = runs_of_size(passages, lambda _: 1, PASSAGES_PER_TASK)
    results = []
    with closing(Cluster(scheduler)) as cluster:
        for vectors in cluster.map(_encode_on_worker, (model.name, model.digest), tasks):
            results.append(vectors)
            advance(len(vectors))
    return np.concatenate(results)


def _encode_on_worker(wanted: tuple[str, str], passages: list[str]) -> Vectors:
    return model_of(*wanted).encode(passages)


def _add_features(source: StagedSource, kind: Kind, extents: Table, space: Space) -> None:
    """Add the kind's one feature: its label is the space, and its weight 1 + a text's extent."""
    work = extents.work
    rows = work.table(f"SELECT entity, 0 AS feature, (1 + extent)::FLOAT AS weight FROM {extents}")
    label = work.table(
        "SELECT 0 AS feature, $label AS label, NULL::INTEGER AS subject",
        {"label": space.as_label()},
    )
    source.features.append(Features(kind, rows, label, holders=work.view(f"FROM {rows} LIMIT 0")))


def _as_matrix(rows: list[bytes], dtype: type) -> Vectors:
    return np.frombuffer(b"".join(rows), dtype).reshape(len(rows), -1)


def _as_bytes(matrix: NDArray[Any]) -> list[bytes]:
    return [row.tobytes() for row in matrix]
