"""Which page of a folder each link means."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from suchlike.core.names import name_key
from suchlike.core.report import Report
from suchlike.core.unicode import normalise
from suchlike.loaders.readers.documents.folders import Listing
from suchlike.loaders.readers.documents.generators import LOGSEQ, OBSIDIAN
from suchlike.loaders.readers.documents.markup import (
    BY_SUFFIX,
    Markup,
    markup_of,
    without_compression,
)
from suchlike.loaders.readers.documents.outline import Outline
from suchlike.loaders.readers.documents.page_names import (
    FOLDER_PAGES,
    NUMBER_PREFIX,
    POST_DATE,
    PageNames,
)
from suchlike.loaders.readers.pieces import CUT

_SUFFIX = re.compile(f"(?:{'|'.join(map(re.escape, BY_SUFFIX))})$", re.I)
_OTHER_SITE = re.compile(r"[a-zA-Z][\w+.-]*:|//")
_SCHEME = re.compile(r"^(?:https?:)?//(?:www\.)?", re.I)
_SITE_ROOT = re.compile(r"^https?://[^/]*/?")
_ANY_SUFFIX = re.compile(r"\.[a-zA-Z][a-zA-Z\d]{0,4}$")
# Only these suffixes, since a page may well be called "Node.js".
_ATTACHMENT = re.compile(
    r"\.(?:3gp|avif|base|bmp|canvas|csv|docx?|epub|excalidraw|flac|gif|heic|jpe?g|m4a|mkv|mov|"
    r"mp[34]|og[gv]|pdf|png|pptx?|svg|tiff?|wav|web[mp]|xlsx?|zip)$",
    re.I,
)
_SITE_URLS = 10
_DEEPEST_PREFIX = 8  # folders that a site puts before a page's own address


def without_scheme(url: str) -> str:
    return _SCHEME.sub("", url.strip())


def without_host(url: str) -> str:
    return _SITE_ROOT.sub("/", url)


def _key(path: str) -> str:
    # Not `name_key`: "_index" and "index" are different files.
    return normalise(_SUFFIX.sub("", path)).casefold().strip("/")


def _loose_key(name: str) -> str:
    """Wikis and generators write a name's spaces as dashes."""
    return name_key(_SUFFIX.sub("", name).replace("-", " "))


class Site:
    """A folder's pages, known by their paths within it."""

    def __init__(
        self, listing: Listing, outlines: Mapping[str, Outline], names: Mapping[str, PageNames]
    ) -> None:
        self.generator = listing.generator
        self._attachments = listing.attachments
        self._titles = {path: names[path].title for path in outlines}
        self._urls = sorted({it.site_url for it in outlines.values()} - {""}, key=len)[:_SITE_URLS]
        self._by_path: dict[str, list[str]] = defaultdict(list)
        self._by_address: dict[str, str] = {}
        self._by_ending: dict[str, str] = {}
        self._by_name: dict[str, str] = {}
        self._by_loose_name: dict[str, str] = {}
        # Where pages compete for a key, a note wins over other files, and then the nearest.
        paths = sorted(
            outlines, key=lambda path: (markup_of(path) is not Markup.MARKDOWN, path.count("/"))
        )
        for path in paths:
            self._by_path[_key(without_compression(path))].append(path)
            self._add_endings(_key(without_compression(path)), path)
            self._by_name.setdefault(name_key(names[path].title), path)
        for path in paths:
            for name in (names[path].title, *names[path].aliases, *names[path].lookup_names):
                self._by_name.setdefault(name_key(name), path)
                self._by_loose_name.setdefault(_loose_key(name), path)
            for address in map(_key, _addresses(path, outlines[path])):
                self._by_address.setdefault(address, path)
                self._add_endings(address, path)
        self.labels_come_first = self._labels_come_first(outlines)

    def add_moves(self, moves: Mapping[str, str]) -> None:
        """Let links to each of these paths lead on to the page at its address."""
        for path, address in moves.items():
            on_site = without_host(unquote(address.partition("#")[0]))
            if found := next(filter(None, self._candidates(on_site, path)), None):
                self._by_path[_key(path)].append(found)

    def title_of_wiki_link(self, target: str, source: str) -> str | None:
        """As in Obsidian: a path, else the nearest file of that name; then a title or alias."""
        found = (
            ("/" in target and self._at(target.lstrip("/")))
            or self._at(_beside(source, target))
            or (self.generator == LOGSEQ and self._by_name.get(name_key(target)))
            or self._by_ending.get(_key(target))
            or self._by_name.get(name_key(_SUFFIX.sub("", target)))
            or self._by_loose_name.get(_loose_key(target))
        )
        return self._titles[found] if found else None

    def is_attachment(self, name: str) -> bool:
        is_file = "." in name and name.rpartition("/")[2].casefold() in self._attachments
        return is_file or bool(_ATTACHMENT.search(name))

    def follow(self, address: str, source: str, report: Report) -> str:
        """The title of the page at an address, or nothing. A broken link is counted."""
        address = self._on_this_site(address.strip())
        path = unquote(re.split("[#?]", address, maxsplit=1)[0]).replace("\\", "/")
        if not path or _OTHER_SITE.match(address):
            return ""
        path = path.removeprefix("@site")  # the top of a Docusaurus project
        if found := next(filter(None, self._candidates(path, source)), None):
            return self._titles[found]
        if CUT in path:
            report.count(
                "Links whose address only the site's generator knows were left out", source
            )
        elif (_SUFFIX.search(path) or not _ANY_SUFFIX.search(path)) and not _ATTACHMENT.search(
            path
        ):
            report.count("Links that lead to no page were left out", f"{address} in {source}")
        return ""

    def _on_this_site(self, address: str) -> str:
        """Return a URL of the site's own as a path from its top, and other addresses unchanged."""
        if self._urls and _SCHEME.match(address):
            url = without_scheme(address)
            for own in self._urls:
                if f"{url}/".startswith(own):
                    return f"/{url[len(own) :]}"
        return address

    def _candidates(self, path: str, source: str) -> Iterator[str | None]:
        """Where a link may lead, the likeliest first: in the folder, or on the site built of it."""
        if not path.startswith("/"):
            yield self._published_at(_beside(source, path))
            # A site may publish "a.md" as "a/", which moves its links down a level.
            yield self._published_at(_beside(f"{_SUFFIX.sub('', source)}/", path))
            if path.startswith("."):
                yield self._published_at(_beside(_published(source), path))
                return
        yield self._published_at(path.strip("/"))
        yield self._by_ending.get(_key(path))
        # The site may put folders of its own first, such as "/docs" or a post's date.
        parts = path.strip("/").split("/")
        for skipped in range(1, min(len(parts), _DEEPEST_PREFIX)):
            found = self._published_at("/".join(parts[skipped:]))
            if found and (skipped == 1 or len(parts) - skipped > 1 or _is_post(found)):
                yield found

    def _published_at(self, place: str) -> str | None:
        files = (posixpath.normpath(posixpath.join(place, page)) for page in ("", *FOLDER_PAGES))
        return next(filter(None, map(self._at, files)), None) or self._by_address.get(_key(place))

    def _at(self, path: str) -> str | None:
        """The page at a path in any letter case, but in that very case if there is one."""
        pages = self._by_path.get(_key(path), [])
        if len(pages) > 1:
            pages = [page for page in pages if path in (page, _SUFFIX.sub("", page))] or pages
        return next(iter(pages), None)

    def _add_endings(self, key: str, path: str) -> None:
        parts = key.split("/")
        for start in range(len(parts)):
            self._by_ending.setdefault("/".join(parts[start:]), path)

    def _labels_come_first(self, outlines: Mapping[str, Outline]) -> bool:
        """Dendron and GitHub's wikis write [[label|page]]. A folder keeps to one order."""
        if self.generator in (OBSIDIAN, LOGSEQ):
            return False

        def is_page(side: str, source: str) -> bool:
            name = side.partition("#")[0].strip()
            return not name or bool(self.title_of_wiki_link(name, source))

        votes = (
            is_page(second, path) - is_page(first, path)
            for path, outline in outlines.items()
            for first, second in outline.piped_links
        )
        return sum(votes) > 0


def _beside(source: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), path))


def _is_post(path: str) -> bool:
    return bool(POST_DATE.match(posixpath.basename(path)))


def _published(path: str) -> str:
    """A file's path without the numbers that order it, and the underscore of a collection.

    >>> _published("_guides/01-clay/02-glaze.md")
    'guides/clay/glaze.md'
    """
    return NUMBER_PREFIX.sub("", path).removeprefix("_")


def _addresses(path: str, outline: Outline) -> Iterator[str]:
    """Where the generators publish a file, less the folders that their settings put first."""
    folder, name = posixpath.split(_SUFFIX.sub("", _published(without_compression(path))))
    is_folder_page = name.lower() in FOLDER_PAGES
    for address in outline.addresses:
        yield (
            address if address.startswith("/") else posixpath.normpath(f"{folder or '.'}/{address}")
        )
        if is_folder_page:  # a slug then replaces the folder's name
            yield _beside(folder, address)
        if _is_post(path):
            yield address
    if _is_post(path):
        yield POST_DATE.sub("", _SUFFIX.sub("", posixpath.basename(path)))
    if is_folder_page or name == posixpath.basename(folder):
        yield folder
    yield posixpath.join(folder, name).replace(" ", "-")
    yield path.removeprefix("_")
