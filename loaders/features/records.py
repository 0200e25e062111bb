"""The features of the records of a table, an RDF file or a Neo4j graph."""

from dataclasses import replace

from suchlike.core.progress import Progress
from suchlike.loaders.features.attributes import attribute_features
from suchlike.loaders.readers.records import Records
from suchlike.store.staged import StagedSource


def with_features(records: Records, progress: Progress) -> StagedSource:
    """The source of `records`, with its attributes and the words of its texts."""
    source = records.source
    with progress.stage("Comparing entities"):
        features = attribute_features(source.entities.work, source.facts, records.values)
        records.values.drop()
        if records.texts is not None and len(records.texts):
            from suchlike.loaders.features.corpus.words import with_words  # slow to import

            features = with_words(features, records.texts)
    return replace(source, features=features)
