"""`load rdf`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from suchlike.core.progress import Progress
from suchlike.core.workspace import Workspace
from suchlike.loaders.features.records import with_features
from suchlike.loaders.readers.rdf import read_rdf
from suchlike.store.staged import StagedSource


def stage_rdf(
    paths: Sequence[Path],
    work: Workspace,
    progress: Progress,
    encoding: str = "utf-8",
    urls: Mapping[Path, str] = {},
) -> StagedSource:
    return with_features(read_rdf(paths, work, progress, encoding, urls), progress)
