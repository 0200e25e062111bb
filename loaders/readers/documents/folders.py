"""The files of some folders that are pages, and a count of those that are not."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pathspec import GitIgnoreSpec

from suchlike.core.errors import BadFileError, InvalidRequestError
from suchlike.core.report import Report
from suchlike.loaders.readers.documents import generators
from suchlike.loaders.readers.documents.generators import GENERATORS, Generator
from suchlike.loaders.readers.documents.markup import FORMAT_NAMES, is_document
from suchlike.loaders.readers.pieces import storable, storable_path


@dataclass
class Listing:
    """Files are known by their paths within `root`, with forward slashes."""

    root: Path
    files: dict[str, Path] = field(default_factory=dict)
    attachments: set[str] = field(default_factory=set)  # the names of the other files
    generator: Generator = generators.UNKNOWN


def list_pages(paths: Sequence[Path], exclude: Sequence[str], report: Report) -> Listing:
    # A file keeps the name by which it was given, even if it is a symbolic link.
    paths = [
        path.resolve() if path.is_dir() else path.parent.resolve() / path.name for path in paths
    ]
    root = Path(os.path.commonpath([path if path.is_dir() else path.parent for path in paths]))
    walk = _Walk(Listing(root), exclude, report)
    for path in paths:
        relative = "/".join(path.relative_to(root).parts)
        if path.is_dir():
            walk.folders.append((path, relative and f"{relative}/"))
        elif not walk.is_excluded(relative):
            walk.listing.files[relative] = path
    return walk.finish()


class _Walk:
    def __init__(self, listing: Listing, exclude: Sequence[str], report: Report) -> None:
        self.listing, self.report = listing, report
        self.globs = {glob: _compiled(glob) for glob in exclude}
        self.unused_globs = set(exclude)
        self.folders: list[tuple[Path, str]] = []
        self.links: list[tuple[Path, str]] = []
        self.seen: set[str] = set()  # real paths, as symbolic links can lead to one twice
        self.generators: dict[str, Generator] = {}  # by the folder that has its settings

    def finish(self) -> Listing:
        while self.folders or self.links:
            # Symbolic links come last, so that what two paths lead to keeps its real one.
            if self.folders:
                self._enter(*self.folders.pop())
            else:
                self._follow(*self.links.pop())
        for glob in sorted(self.unused_globs):
            self.report.say(f'No path within {self.listing.root.name} matches --exclude "{glob}".')
        self.listing.files = {
            storable_path(path): file for path, file in sorted(self.listing.files.items())
        }
        self.listing.generator = self._generator()
        return self.listing

    def is_excluded(self, path: str) -> bool:
        matched = [glob for glob, spec in self.globs.items() if spec.match_file(path)]
        if matched:
            self.unused_globs.difference_update(matched)
            self._count("Files that --exclude matches were left out", path)
        return bool(matched)

    def _enter(self, folder: Path, prefix: str) -> None:
        if self._was_seen(folder, prefix):
            return
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            if self.is_excluded(prefix):
                return
            raise BadFileError(f"{folder} could not be read: {error.strerror}.") from None
        names = [entry.name for entry in entries]
        here = _generators_in(folder, names)
        if here:
            self.generators[prefix] = here[0]
        not_pages = generators.not_pages(names, here)
        subfolders = []
        for entry in entries:
            path = prefix + entry.name
            if entry.name.startswith((".", "~$")):  # Word keeps the latter beside an open file
                self._count("Hidden files and folders were left out", path)
            elif entry.name in not_pages:
                advice = "To load one, name it."
                self._count("A site's own files and folders were left out", path, advice)
            elif entry.is_symlink():
                self.links.append((Path(entry), path))
            elif entry.is_dir():
                subfolders.append((Path(entry), f"{path}/"))
            else:
                self._add(folder / entry.name, path, entry.is_file())
        self.folders += reversed(subfolders)

    def _follow(self, link: Path, path: str) -> None:
        target = Path(os.path.realpath(link))
        if not target.exists():
            self._count("Symbolic links that lead nowhere were left out", path)
        elif target.is_dir():
            # A link to a folder above would bring in all that lies around the one being loaded.
            above = target in self.listing.root.parents
            self.folders.append((self.listing.root if above else target, f"{path}/"))
        else:
            self._add(target, path, target.is_file())

    def _add(self, file: Path, path: str, is_regular: bool) -> None:
        if self.is_excluded(path):
            return
        if not (is_regular and is_document(path)):
            self.listing.attachments.add(storable(path).rpartition("/")[2].casefold())
            self._count(f"Files that are not {FORMAT_NAMES} were left out", path)
        elif not self._was_seen(file, path):
            self.listing.files[path] = file

    def _was_seen(self, real: Path, path: str) -> bool:
        if seen := str(real) in self.seen:
            self._count("Files and folders that were reached twice were read once", path or ".")
        self.seen.add(str(real))
        return seen

    def _count(self, what: str, path: str, advice: str = "") -> None:
        self.report.count(what, storable_path(path), advice=advice)

    def _generator(self) -> Generator:
        """That of the folder or the one above, as for `docs`, or else that of most pages."""
        root, files = self.listing.root, self.listing.files
        if any((folder / ".obsidian").is_dir() for folder in (root, *root.parents)):
            return generators.OBSIDIAN
        for folder in (root, root.parent):
            with suppress(OSError):
                if found := _generators_in(folder, [path.name for path in folder.iterdir()]):
                    return found[0]
        pages_below = Counter(folder for path in files for folder in _folders_above(path))
        for prefix, generator in self.generators.items():
            if 2 * pages_below[prefix] > len(files):
                return generator
        return generators.by_layout(files)


def _folders_above(path: str) -> list[str]:
    return [path[: slash.end()] for slash in re.finditer("/", path)]


def _generators_in(folder: Path, names: list[str]) -> list[Generator]:
    found = [generator for generator in GENERATORS if generator.is_in(names)]
    # Anyone may call a folder "logseq" or "archetypes".
    proofs = {generators.LOGSEQ: "logseq/config.edn"}
    if "archetypes" in names:
        proofs[generators.HUGO] = "content"
    return [it for it in found if it not in proofs or (folder / proofs[it]).exists()]


def _compiled(glob: str) -> GitIgnoreSpec:
    try:
        return GitIgnoreSpec.from_lines([glob[1:] if glob.startswith("./") else glob])
    except ValueError:
        raise InvalidRequestError(f'"{glob}" is not a glob.', parameter="exclude") from None
