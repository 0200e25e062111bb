"""What every load does: fetch the files, settle the source, stage it and publish it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from suchlike.core import limits
from suchlike.core.errors import SuchlikeError, UnavailableError
from suchlike.core.names import is_url
from suchlike.core.progress import Progress
from suchlike.core.report import Report
from suchlike.core.workspace import Workspace, temporary_workspace
from suchlike.cypher.gateway import Gateway
from suchlike.index.blocks import BlockCache
from suchlike.index.reading import Index
from suchlike.index.rules import Rules
from suchlike.index.vectors import passage_vectors
from suchlike.loaders import fingerprints
from suchlike.loaders.export.carrying import PAGES, TRIPLES, find_export
from suchlike.loaders.features.meaning.options import MeaningOptions
from suchlike.loaders.readers.files import local_path, origin_of, uncompressed
from suchlike.store.change import current_version
from suchlike.store.publishing import Summary, publish
from suchlike.store.source_names import NewSource, settle_name
from suchlike.store.staged import StagedSource

EXPORTED_FORMS = {"corpus": PAGES, "rdf": TRIPLES}

Fill = Callable[[Workspace], StagedSource]
# Given the local files and their origins, a reader names the source, and says how to stage it.
Reader = Callable[[dict[Path, str]], tuple[str, Fill]]


@dataclass
class Pipeline:
    """One load into one graph."""

    gateway: Gateway
    graph: str
    progress: Progress
    source: str | None = None  # the name that the user gave, if any
    encoding: str = "utf-8"
    wants_meaning: bool | None = None
    scheduler: str | None = None
    _settled_name: str | None = field(default=None, init=False)

    @property
    def meaning(self) -> MeaningOptions:
        return MeaningOptions(self.wants_meaning, self.scheduler, self._earlier_vectors)

    def load(
        self,
        kind: str,
        locations: Sequence[str],
        read: Reader,
        place: str | None = None,
        *,
        takes_archives: bool = False,
        sheet: str | None = None,
        exclude: Sequence[str] = (),
    ) -> Summary:
        """`place` says where data that is not in files came from."""
        with _nothing_loaded_on_error(), temporary_workspace() as work:
            version = current_version(self.gateway, self.graph, self.progress)
            # A file that is named twice is read once.
            origins = {origin_of(location): location for location in locations}
            paths = {
                local_path(it, work.folder / f"download{at}", self.progress, takes_archives): origin
                for at, (origin, it) in enumerate(origins.items())
            }
            fill: Fill
            form = EXPORTED_FORMS.get(kind)
            if export := form and find_export(list(paths), form, self.encoding):
                name, fill = stem_of(export.path), partial(export.restore, progress=self.progress)
            else:
                name, fill = read(paths)

            # Rows have no path to tell a reload from other data, so only a name replaces them.
            origin = _storable(", ".join(sorted(origins))) or place
            name, named = self.source or _storable(name), self.source is not None
            new = NewSource(name, kind, origin, named, sheet=sheet or "")
            if kind == "corpus":
                new = _with_listing(new, list(origins), exclude)
                files = fingerprints.corpus_files(list(paths), exclude)
            else:
                files = fingerprints.data_files(paths)
            # Taken before the reading, so that a file saved meanwhile counts as changed.
            digests = fingerprints.content_digests(files)
            fingerprint = fingerprints.fingerprint(files, digests)
            # Sources of one export may share most of their lines, and still be no copies.
            new = replace(new, fingerprint=fingerprint[:1] if export else fingerprint)
            # A refusal should come before the long part. `publish` settles the name for good.
            self._settled_name = settle_name(version, self.graph, new, Report()).name

            staged = self._staged(fill, work)
            if new.paths:
                fingerprints.add_page_digests(staged, digests)
            return publish(self.gateway, self.graph, new, staged, self.progress)

    def _staged(self, fill: Fill, work: Workspace) -> StagedSource:
        if not self.wants_meaning:
            return fill(work)
        from suchlike.loaders.features.meaning.model import chosen_model, open_model
        from suchlike.loaders.features.meaning.stage import add_meaning_of_names

        open_model(chosen_model())  # if it cannot be had, that is better known before the reading
        staged = fill(work)
        add_meaning_of_names(staged, self.meaning, self.progress)
        return staged

    def _earlier_vectors(self, model_digest: str) -> dict[bytes, bytes]:
        """The passage vectors of the source that this load will replace."""
        with suppress(UnavailableError):  # another load may be sweeping them away
            version = current_version(self.gateway, self.graph, self.progress)
            index = Index(BlockCache(self.gateway, 0), version).with_rules(Rules())
            for source in index.sources:
                if source.name == self._settled_name:
                    return passage_vectors(source, model_digest)
        return {}


@contextmanager
def _nothing_loaded_on_error() -> Iterator[None]:
    try:
        yield
    except SuchlikeError as error:
        if not error.details.get("in_doubt"):
            error.add_sentence("Nothing was loaded.")
        raise


def _with_listing(new: NewSource, origins: list[str], exclude: Sequence[str]) -> NewSource:
    """Record a corpus's files, if they are on this disk, for answers to tell when they change."""
    if not origins or not all(it and not is_url(it) and it == _storable(it) for it in origins):
        return new
    files = fingerprints.corpus_files(list(map(Path, origins)), exclude)
    listing = fingerprints.listing_digest(files) if len(files) <= limits.CHECKED_FILES else ""
    return replace(new, paths=origins, exclude=list(exclude), listing=listing)


def stem_of(path: Path) -> str:
    return uncompressed(path).stem


def _storable(path: str) -> str:
    """A file's name need not be valid text."""
    return path.encode(errors="backslashreplace").decode()
