"""A site's pages, and the tables that a load makes of them, without Neo4j."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from suchlike.core.progress import SILENT
from suchlike.core.workspace import temporary_workspace
from suchlike.loaders.features.corpus.build import stage_corpus
from suchlike.loaders.readers.corpus import open_corpus
from suchlike.loaders.readers.documents.choices import Choices
from suchlike.loaders.readers.pages import Corpus, Page, read_piece
from suchlike.store.staged import StagedSource


def read_site(site: Path, exclude: list[str]) -> list[Page]:
    corpus = open_corpus([site], choices=Choices(exclude=exclude))
    return [page for piece in corpus.pieces for page in read_piece(piece)[0] if page.path]


@contextmanager
def staged(pages: list[Page]) -> Iterator[StagedSource]:
    with temporary_workspace() as work:
        yield stage_corpus(Corpus("site", iter([partial(list, pages)])), work, SILENT, terms=False)
