"""The features of the records of a table, an RDF file or a Neo4j graph."""

from dataclasses import replace

from suchlike.core.progress import Progress
from suchlike.index.features import CELLS
from suchlike.loaders.features.attributes import attribute_features
from suchlike.loaders.features.cells import cell_texts
from suchlike.loaders.features.dependence import column_weights
from suchlike.loaders.features.links import links_of
from suchlike.loaders.features.meaning.options import NO_MEANING, MeaningOptions
from suchlike.loaders.features.quantities import quantities_of
from suchlike.loaders.readers.plain_values import drop_placeholders
from suchlike.loaders.readers.records import Records
from suchlike.store.staged import Features, StagedSource


def with_features(
    records: Records, progress: Progress, meaning: MeaningOptions = NO_MEANING
) -> StagedSource:
    """Return the source of `records`, with its attributes, quantities, cells and words."""
    source = records.source
    has_texts = records.texts is not None and len(records.texts) > 0
    with progress.stage("Comparing entities"):
        drop_placeholders(records.values)
        cells = cell_texts(records)
        features = _comparable(records)
        if records.texts is not None and has_texts:
            from suchlike.loaders.features.corpus.words import word_features  # slow to import

            features += word_features(records.texts)
    source = replace(source, features=features, details=source.details | {CELLS: cells})
    if has_texts or records.vectors is not None:
        from suchlike.loaders.features.meaning.stage import add_meaning_of_records  # slow to import

        add_meaning_of_records(source, records, meaning, progress)
    return source


def _comparable(records: Records) -> list[Features]:
    """Return the attributes and quantities of `records`, and drop its values."""
    values, work = records.values, records.values.work
    quantities = quantities_of(values)
    categories = work.table(
        f"""SELECT DISTINCT entity, predicate, text FROM {values} WHERE
        (isfinite(number) AND predicate IN (SELECT aspect FROM {quantities.columns})) IS NOT true"""
    )
    values.drop()
    links = links_of(records)
    factors = column_weights(
        records.source.entities,
        work.view(
            f"""SELECT entity, predicate AS aspect, text AS value FROM {categories} UNION ALL
            SELECT entity, wording, other::VARCHAR FROM {links.rows} JOIN {links.steps} USING (step)
            """
        ),
        work.view(
            f"""SELECT entity, aspect, weight AS value
            FROM {quantities.rows} JOIN {quantities.columns} USING (feature)"""
        ),
    )
    features = attribute_features(records.source.entities, links, categories, factors)
    features += quantities.features(factors)
    links.rows.drop()
    categories.drop()
    return features
