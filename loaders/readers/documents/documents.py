"""Files and folders of documents, each of which is a page."""

import pickle
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from suchlike.core.batching import runs_of_size
from suchlike.core.errors import BadFileError
from suchlike.core.report import Report
from suchlike.loaders.readers.documents import html
from suchlike.loaders.readers.documents.copies import find_copies
from suchlike.loaders.readers.documents.decoding import read_document, whole
from suchlike.loaders.readers.documents.folders import Listing, list_pages
from suchlike.loaders.readers.documents.front_matter import FrontMatter, read_front_matter
from suchlike.loaders.readers.documents.markdown import outline_of_note, read_note
from suchlike.loaders.readers.documents.markup import (
    FORMAT_NAMES,
    Converter,
    Markup,
    format_of,
    markup_of,
)
from suchlike.loaders.readers.documents.memo import memoised
from suchlike.loaders.readers.documents.navigation import repeated_blocks
from suchlike.loaders.readers.documents.outline import Outline
from suchlike.loaders.readers.documents.page_names import PageNames, name_pages
from suchlike.loaders.readers.documents.plain import in_parts, read_plain
from suchlike.loaders.readers.documents.site import Site
from suchlike.loaders.readers.documents.translations import find_translations
from suchlike.loaders.readers.documents.unreadable import UnreadableError
from suchlike.loaders.readers.files import read_chunks, uncompressed
from suchlike.loaders.readers.pages import Corpus, Numbering, Page, Piece
from suchlike.loaders.readers.pieces import in_batches

LONGEST_PLAIN_PAGE = 2**19  # characters; a longer file holds many texts, or a book
SAMPLE_PAGES = 30  # that are compared to find what a site repeats


class _Document(NamedTuple):
    path: str
    url: str
    names: PageNames
    text: str
    first_line: int = 1


def open_documents(paths: Sequence[Path], encoding: str, exclude: Sequence[str]) -> Corpus:
    report = Report()
    listing = list_pages(paths, exclude, report)
    if not listing.files:
        raise _no_pages(paths[0], report)
    is_one_file = len(paths) == 1 and paths[0].is_file()
    name = uncompressed(paths[0]).stem if is_one_file else listing.root.name
    pieces = _Folder(listing, encoding, report).pieces()
    return Corpus(name or "notes", pieces, folder=listing.root, report=report)


def _no_pages(path: Path, report: Report) -> BadFileError:
    causes = [*report.lines(), "To load dumps, JSON Lines or tables, name the files."]
    return BadFileError(f"{path} has no {FORMAT_NAMES} to read. {' '.join(causes)}")


class _Folder:
    """Reads each file twice, first for its title: a link may use the title of any page."""

    def __init__(self, listing: Listing, encoding: str, report: Report) -> None:
        self.listing, self.encoding, self.report = listing, encoding, report
        self.outlines: dict[str, Outline] = {}
        self.moves: dict[str, str] = {}  # from the path of a page that only leads on, to where
        self.converted: dict[str, bytes] = {}  # the compressed HTML of binary files

    def pieces(self) -> Iterator[Piece]:
        self._read_outlines()
        self._leave_out_copies()
        languages = find_translations(self.outlines, self._content)
        for path in languages:
            self.report.count("Translations are related only within their language", path)
        names = name_pages(self.outlines, self.listing.generator, languages)
        self._report_titles(names)
        # Each piece carries this, so a piece is made no smaller than it.
        shared = self._shared(names)
        batches = in_batches(self._documents(names), lambda it: len(it.text), len(shared))
        first = next(batches, None)
        if first is None:
            raise _no_pages(self.listing.root, self.report)
        for batch in chain([first], batches):
            yield partial(_pages, batch, shared)

    def _read_outlines(self) -> None:
        skipped = defaultdict(list)
        for path, file in self.listing.files.items():
            try:
                if to_html := format_of(path).to_html:
                    text = _converted(to_html, b"".join(read_chunks(file, path)), path, self.report)
                    self.converted[path] = zlib.compress(text.encode(errors="replace"), 1)
            except UnreadableError as cause:
                skipped[str(cause)].append(path)
                continue
            if (outline := self._outline(path)) is not None:
                self.outlines[path] = outline
        for what, paths in skipped.items():
            self.report.count(what, ", ".join(paths), len(paths))

    def _leave_out_copies(self) -> None:
        for path, original in find_copies(self.outlines, self._content).items():
            what = "Copies and print versions of other pages were left out"
            self.report.count(what, f"{path}, which repeats {original}")
            self.moves[path] = f"/{quote(original)}"
            del self.outlines[path]

    def _content(self, path: str) -> str:
        if markup_of(path) is Markup.PLAIN:
            return next(
                read_document(self.listing.files[path], path, self.encoding) or iter(()), ""
            )
        text = self._text(path)
        return text if markup_of(path) is Markup.MARKDOWN else html.words_of(html.parse(text, path))

    def _read(self, path: str) -> Iterator[str] | None:
        if path in self.converted:
            return iter([zlib.decompress(self.converted[path]).decode()])
        texts = read_document(self.listing.files[path], path, self.encoding)
        if texts is None:
            self.report.count("Binary files were left out", path)
        return texts

    def _text(self, path: str) -> str:
        return whole(self._read(path) or iter(()), path)

    def _outline(self, path: str) -> Outline | None:
        """None for a file that is no page."""
        markup, generator = markup_of(path), self.listing.generator
        if markup is Markup.PLAIN:
            return Outline()
        if (texts := self._read(path)) is None:
            return None
        text = whole(texts, path)
        matter = read_front_matter(text, generator)
        if matter.is_draft and generator.builds_site:
            self.report.count(
                f"Drafts, which {generator.name} does not publish, were left out", path
            )
            return None
        if matter.is_broken:
            self.report.count("Front matter that cannot be parsed was left out", path)
        if _is_note(markup, matter):
            return memoised(
                lambda *_: outline_of_note(text, matter, generator),
                (text, generator),
                None,
                Report(),
            )
        root = html.parse(text, path)
        if address := html.moved_to(root):
            self.report.count("Pages that only lead to another were left out", path)
            self.moves[path] = address
            return None
        return html.outline_of_html(root, path)

    def _report_titles(self, names: dict[str, PageNames]) -> None:
        for path, found in names.items():
            if found.is_qualified:
                example = f'"{found.title}" for {path}'
                self.report.count(
                    "Pages that share a title were told apart by their place", example
                )

    def _shared(self, names: dict[str, PageNames]) -> bytes:
        """What it takes to read any page that has links."""
        markups = {path: markup_of(path) for path in self.outlines}
        if set(markups.values()) <= {Markup.PLAIN}:
            return pickle.dumps((None, set()))
        site = Site(self.listing, self.outlines, names)
        site.add_moves(self.moves)
        if site.labels_come_first:
            self.report.say(
                "Wiki links were read as [[label|page]], since most fit only that order."
            )
        if site.generator.builds_site and Markup.MARKDOWN in markups.values():
            self.report.say(f"The Markdown was read as {site.generator.name} reads it.")
        pages = [path for path, markup in markups.items() if markup is Markup.HTML]
        sample = pages[:: max(1, len(pages) // SAMPLE_PAGES)]
        repeated = repeated_blocks(html.parse(self._text(path), path) for path in sample)
        return pickle.dumps((site, repeated))

    def _documents(self, names: dict[str, PageNames]) -> Iterator[_Document]:
        for path, found in names.items():
            url = self.listing.files[path].as_uri()
            if markup_of(path) is not Markup.PLAIN:
                yield _Document(path, url, found, self._text(path))
            elif (texts := self._read(path)) is not None:
                yield from self._plain(_Document(path, url, found, ""), texts)

    def _plain(self, document: _Document, texts: Iterator[str]) -> Iterator[_Document]:
        start = next(runs_of_size(texts, len, LONGEST_PLAIN_PAGE + 1), [])
        if sum(map(len, start)) <= LONGEST_PLAIN_PAGE:
            if (text := "".join(start)).strip():
                yield document._replace(text=text)
            else:
                self.report.count("Empty text files were left out", document.path)
            return
        self.report.count("Long text files were read in numbered parts", document.path)
        for number, (line, text) in enumerate(in_parts(chain(start, texts)), 1):
            part = PageNames(f"{document.names.title}, part {number}", [], [], untitled=True)
            yield document._replace(names=part, text=text, first_line=line)


def _pages(documents: list[_Document], shared: bytes) -> Iterator[Page | Report]:
    report = Report()
    site, repeated = pickle.loads(shared)
    for document in documents:
        yield memoised(partial(_page, document, repeated), (document, repeated), site, report)
    yield report


def _page(document: _Document, repeated: set[Any], site: Site, report: Report) -> Page:
    path, url, names, text, first_line = document
    markup = markup_of(path)
    page = (
        read_plain(names.title, text, first_line) if markup is Markup.PLAIN else Page(names.title)
    )
    page.path, page.url, page.untitled = path, url, names.untitled
    page.aliases, page.lookup_names = names.aliases, names.lookup_names
    page.language = names.language
    if markup is not Markup.PLAIN:
        matter = read_front_matter(text, site.generator)
        if _is_note(markup, matter):
            read_note(page, text, matter, site, report)
        else:
            html.read_html(page, text, site, repeated, report)
    page.numbering = format_of(path).numbering
    if page.numbering is Numbering.NONE:
        page.source_lines = []
    return page


def _converted(to_html: Converter, content: bytes, path: str, report: Report) -> str:
    return memoised(lambda _, own: to_html(content, path, own), (content, path), None, report)


def _is_note(markup: Markup, matter: FrontMatter) -> bool:
    """A site's source may have HTML with front matter and directives, which Markdown can hold."""
    return markup is Markup.MARKDOWN or matter.end > 0
