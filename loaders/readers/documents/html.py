"""An HTML page to its title, prose and links."""

import re
from collections.abc import Collection
from contextlib import suppress
from itertools import takewhile
from urllib.parse import quote, unquote, urljoin

from lxml import etree

from suchlike.core.errors import LimitError
from suchlike.core.report import Report
from suchlike.loaders.readers.documents.navigation import Element, content_of, prose_length, text_of
from suchlike.loaders.readers.documents.outline import Outline
from suchlike.loaders.readers.documents.site import Site, without_host, without_scheme
from suchlike.loaders.readers.documents.writer import PageWriter
from suchlike.loaders.readers.pages import Page
from suchlike.loaders.readers.pieces import join_broken_words, storable, tidy_name, tidy_names

NOTED_BYTES = 50  # of prose that is left out: less than this is a footer's line

_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.I)
_TITLE_GAP = re.compile(r" [|·•»—–-] | :: ")
_REFRESH = re.compile(r"""^\s*0\s*;\s*url=['"]?([^'"]+)""", re.I)
_FILE_ENDING = re.compile(r"(?:(?:^|/)index)?\.x?html?$|/$")
_CANONICAL = etree.XPath(
    "string(//link[@rel='canonical']/@href|//meta[@property='og:url']/@content)"
)
_TRANSLATED_FROM = etree.XPath("string(/html[head/link[@hreflang]]/@lang)")
_BASE = etree.XPath("string(//base/@href)")


def parse(text: str, path: str) -> Element:
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    text = _PAGE_END.sub("", text)  # a browser shows what follows, but the parser would drop it
    root = etree.fromstring(text.encode(), parser) if text.strip() else None
    for error in parser.error_log.filter_from_fatals():
        if error.type_name == "ERR_RESOURCE_LIMIT":
            raise LimitError(
                f"{path}, line {error.line}: its elements are nested too deeply to be read. "
                "Close those that are left open, or leave the file out with --exclude."
            )
    if root is None:
        return etree.Element("html")
    etree.strip_elements(root, "script", "style", "template", with_tail=False)
    return root


def moved_to(root: Element) -> str | None:
    """Where a page leads at once. Generators leave such a page at an old address."""
    refreshes = [
        _REFRESH.match(meta.get("content", ""))
        for meta in root.iter("meta")
        if meta.get("http-equiv", "").lower() == "refresh"
    ]
    return next((found[1] for found in refreshes if found), None)


def outline_of_html(root: Element, path: str) -> Outline:
    """The heading is that of the content, and failing that the title without the site's name."""
    title = _TITLE_GAP.split(tidy_name(root.findtext(".//title") or ""))[0]
    canonical, language = without_scheme(str(_CANONICAL(root))), str(_TRANSLATED_FROM(root))
    content = content_of(root)
    heading = next(content.iter("h1"), None)
    words = "" if heading is None else text_of(heading).rstrip("¶#")
    return Outline(
        heading="".join(tidy_names([words, title])[:1]),
        window_title=title,
        canonical=canonical,
        site_url=_site_url(canonical, path),
        language=language[:2].lower(),
        digest=hash(text_of(content)),
    )


def _site_url(canonical: str, path: str) -> str:
    """Return where a folder is published: a page's canonical URL, less the end of its own path.

    >>> _site_url("a.org/docs/kilns/", "kilns/index.html"), _site_url("a.org/b", "kilns.html")
    ('a.org/docs/', '')
    """
    url, own = (_FILE_ENDING.sub("", it).split("/") for it in (unquote(canonical), path))
    shared = len([*takewhile(bool, map(str.__eq__, url[:0:-1], own[::-1]))])
    return (
        "/".join([*url[: len(url) - shared], ""]) if canonical and (shared or own == [""]) else ""
    )


def words_of(root: Element) -> str:
    """Return the text of a page's content, with a space at each tag."""
    return " ".join(map(str, content_of(root).itertext()))


def read_html(page: Page, text: str, site: Site, repeated: Collection[str], report: Report) -> None:
    """Fill in a page that has its names and its path."""
    root, writer = parse(text, page.path or ""), PageWriter(page)
    page.description = "\n".join(
        storable(meta.get("content", ""))
        for meta in root.iter("meta")
        if meta.get("name", "").lower() in ("description", "keywords")
    )
    base, whole_length = without_host(str(_BASE(root))), sum(map(prose_length, root.iter("body")))
    content = content_of(root, repeated)
    if whole_length - (kept := prose_length(content)) > max(kept, NOTED_BYTES):
        report.count(
            "Pages were read without most of their text, which looks like navigation",
            page.path or "",
            advice="If it is content, put it in <main>.",
        )
    for event, element in etree.iterwalk(content, events=("start", "end")):
        tag = str(element.tag)
        if event == "start":
            address = _address(element, base, page.path or "") if tag == "a" else ""
            writer.open(tag, address and site.follow(address, page.path or "", report))
            writer.line, words = element.sourceline, element.text
        else:
            writer.close(tag)
            words = None if element is content else element.tail
        for at, line in enumerate(join_broken_words(storable(words or "")).split("\n")):
            if at:
                writer.write("\n")
                writer.line = writer.line and writer.line + 1
            writer.write(line)
    writer.finish()


def _address(link: Element, base: str, path: str) -> str:
    address = link.get("href", "").strip()
    if base and address[:1] not in ("", "#"):
        with suppress(ValueError):  # a malformed host
            return urljoin(urljoin(f"/{quote(path)}", base), address)
    return address
