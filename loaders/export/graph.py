"""A whole export: every source and the saved lists into one folder, or nothing."""

import shutil
from pathlib import Path
from urllib.parse import quote

from suchlike.core.errors import BadFileError, UnavailableError
from suchlike.core.progress import Progress
from suchlike.core.workspace import temporary_workspace
from suchlike.index.reading import Index
from suchlike.index.version import read_version
from suchlike.loaders.export.carrying import ARCHIVE_SUFFIX
from suchlike.loaders.export.lists import write_lists
from suchlike.loaders.export.writing import write_source
from suchlike.store.curation import lists_in
from suchlike.store.reading_back import read_sources


def export_graph(graph: str, index: Index, folder: Path, progress: Progress) -> list[Path]:
    """Write the files, and return those to load. Their archives are found from them."""
    _prepare(folder)
    with temporary_workspace() as work:
        written = work.folder / "export"
        written.mkdir()
        digits = len(str(len(index.sources) + 2))
        sources = read_sources(graph, index, work, progress)
        for number, (name, kind, source) in enumerate(sources, 1):
            with progress.stage(f"Exporting {name}"):
                # The number keeps names apart where a file system ignores letter case.
                stem = f"{number:0{digits}}-{quote(name, ' ')[:100]}"
                write_source(source, kind, written / stem)
        if lists := lists_in(index.cache.gateway.read("read/lists", graph=graph, key=None)):
            write_lists(index, lists, written / f"{len(index.sources) + 2}-saved.lists.json")
        if read_version(index.cache.gateway, graph, index.live) is not index.live:
            raise UnavailableError(f'The graph "{graph}" changed during the export.')
        moved = [Path(shutil.move(file, folder)) for file in sorted(written.iterdir())]
    return [file for file in moved if file.suffix != ARCHIVE_SUFFIX]


def _prepare(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadFileError(f"{folder} is not empty. Export into a new or empty folder.")
    except OSError as error:
        raise BadFileError(f"{folder} cannot be used: {error.strerror}.") from None
