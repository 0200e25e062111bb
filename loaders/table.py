"""`load table`."""

from suchlike.core.progress import Progress
from suchlike.core.workspace import Workspace
from suchlike.loaders.features.meaning.options import NO_MEANING, MeaningOptions
from suchlike.loaders.features.records import with_features
from suchlike.loaders.readers.entity_table.entities import read_table
from suchlike.loaders.readers.entity_table.rows import Roles
from suchlike.loaders.readers.tables import TableInput
from suchlike.store.staged import StagedSource


def stage_table(
    given: TableInput,
    roles: Roles,
    work: Workspace,
    progress: Progress,
    meaning: MeaningOptions = NO_MEANING,
) -> StagedSource:
    source = with_features(read_table(given, roles, work, progress), progress, meaning)
    if not source.features:
        work.report.say(
            "No two rows have anything in common, so none will be suggested or related."
        )
    return source
