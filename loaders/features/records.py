"""The features of the records of a table, an RDF file or a Neo4j graph."""

from dataclasses import replace

from suchlike.core.progress import Progress
from suchlike.index.features import CELLS
from suchlike.loaders.features.attributes import attribute_features
from suchlike.loaders.features.cells import cell_texts
from suchlike.loaders.features.links import links_of
from suchlike.loaders.features.meaning.options import NO_MEANING, MeaningOptions
from suchlike.loaders.features.quantities import quantity_features
from suchlike.loaders.readers.plain_values import drop_placeholders
from suchlike.loaders.readers.records import Records
from suchlike.store.staged import StagedSource


def with_features(
    records: Records, progress: Progress, meaning: MeaningOptions = NO_MEANING
) -> StagedSource:
    """Return the source of `records`, with its attributes, quantities, cells and words."""
    source, values = records.source, records.values
    has_texts = records.texts is not None and len(records.texts) > 0
    with progress.stage("Comparing entities"):
        drop_placeholders(values)
        cells = cell_texts(values, source.table("facts"), records.titles)
        quantities = quantity_features(values)
        ordered = " UNION ".join(f"SELECT label FROM {it.labels}" for it in quantities) or "NULL"
        categories = values.work.table(
            f"""SELECT DISTINCT entity, predicate, text FROM {values}
            WHERE (isfinite(number) AND predicate IN ({ordered})) IS NOT true"""
        )
        values.drop()
        links = links_of(records)
        features = attribute_features(links, categories) + quantities
        links.rows.drop()
        categories.drop()
        if records.texts is not None and has_texts:
            from suchlike.loaders.features.corpus.words import word_features  # slow to import

            features += word_features(records.texts)
    source = replace(source, features=features, details=source.details | {CELLS: cells})
    if has_texts or records.vectors is not None:
        from suchlike.loaders.features.meaning.stage import add_meaning_of_records  # slow to import

        add_meaning_of_records(source, records, meaning, progress)
    return source
