"""A whole export: every source into one folder, or nothing."""

import shutil
from pathlib import Path
from urllib.parse import quote

from suchlike.core.errors import BadFileError, UnavailableError
from suchlike.core.progress import Progress
from suchlike.core.workspace import temporary_workspace
from suchlike.index.reading import Index
from suchlike.index.version import read_version
from suchlike.loaders.export.writing import write_source
from suchlike.store.reading_back import read_sources


def export_graph(graph: str, index: Index, folder: Path, progress: Progress) -> list[Path]:
    _prepare(folder)
    with temporary_workspace() as work:
        written = work.folder / "export"
        written.mkdir()
        digits = len(str(len(index.sources) + 1))
        sources = read_sources(graph, index, work, progress)
        for number, (name, kind, source) in enumerate(sources, 1):
            with progress.stage(f"Exporting {name}"):
                # The number keeps names apart where a file system ignores letter case.
                stem = f"{number:0{digits}}-{quote(name, ' ')[:100]}"
                write_source(source, kind, written / stem)
        if read_version(index.cache.gateway, graph, index.live) is not index.live:
            raise UnavailableError(f'The graph "{graph}" changed during the export.')
        return [Path(shutil.move(file, folder)) for file in sorted(written.iterdir())]


def _prepare(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadFileError(f"{folder} is not empty. Export into a new or empty folder.")
    except OSError as error:
        raise BadFileError(f"{folder} cannot be used: {error.strerror}.") from None
