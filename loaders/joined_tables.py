"""`load tables` and `load facts`."""

from collections.abc import Sequence
from pathlib import Path

from suchlike.core.progress import Progress
from suchlike.core.workspace import Workspace
from suchlike.loaders.features.meaning.options import NO_MEANING, MeaningOptions
from suchlike.loaders.features.records import with_features
from suchlike.loaders.readers.joined_tables.facts import FactColumns, read_facts
from suchlike.loaders.readers.joined_tables.options import TableOptions
from suchlike.loaders.readers.joined_tables.records import read_tables
from suchlike.loaders.readers.tables import TableInput
from suchlike.store.staged import StagedSource


def stage_tables(
    paths: Sequence[Path],
    options: TableOptions,
    work: Workspace,
    progress: Progress,
    encoding: str = "utf-8",
    decimal: str | None = None,
    meaning: MeaningOptions = NO_MEANING,
) -> StagedSource:
    records = read_tables(paths, options, work, progress, encoding, decimal)
    return with_features(records, progress, meaning)


def stage_facts(
    given: TableInput, columns: FactColumns, work: Workspace, progress: Progress
) -> StagedSource:
    return with_features(read_facts(given, columns, work, progress), progress)
