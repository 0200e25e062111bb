"""The XML of a MediaWiki dump: its header, and any run of whole pages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape

from lxml import etree

from suchlike.core.errors import BadFileError
from suchlike.loaders.corpus.formats.pieces import check_size
from suchlike.loaders.corpus.formats.wiki import ARTICLES, CATEGORIES, Kind, Wiki
from suchlike.loaders.corpus.formats.wikitext import read_wikitext
from suchlike.loaders.corpus.pages import Page

_ROOT = re.compile(r"<((?:[\w.-]+:)?)mediawiki(?:\s[^<>]*)?>")
_REDIRECT = re.compile(r"\s*#(\w+)\s*+:?\s*+\[\[([^\[\]|]+)")
_TITLE = re.compile(r"<(?:[\w.-]+:)?title>([^<]{1,255})<")


@dataclass
class Dump:
    """What it takes to parse a run of one file's pages, away from the rest of the file."""

    file: str
    wiki: Wiki
    root: str  # the opening tag, on one line
    prefix: str  # of XML names, if a tool has rewritten the file with one

    def pages(self, xml: str, last: bool, line: int, stream: str = "") -> Iterator[Page]:
        """The articles and redirects in `xml`, which starts at `line` of the file or stream."""
        end = "" if last else f"</{self.prefix}mediawiki>"
        for page in _parse(self.root + xml + end, self.file, line, stream).iterfind("{*}page"):
            place = f"{self.file}, line {line + (page.sourceline or 1) - 1}{stream}"  # type: ignore[operator]
            if found := self._page(page, place):
                yield found

    def _page(self, page: etree._Element, place: str) -> Page | None:
        title = " ".join(_field(page, "title").replace("_", " ").split())
        if not title:
            raise BadFileError(f"{place}: the page has no title. Export the dump again.")
        # Before version 0.6 only the title tells the namespace.
        if (_field(page, "ns") or str(self.wiki.namespace_of(title))) != str(ARTICLES):
            return None
        revisions = page.findall("{*}revision")[::-1]
        latest = max(revisions, key=lambda revision: _field(revision, "timestamp"), default=page)
        if _field(latest, "model") not in ("", "wikitext"):
            return None
        text = _field(latest, "text")
        check_size(title, text, place)
        target = _redirect_of(page, text)
        if target is None:
            return read_wikitext(title, text, self.wiki)
        kind, target = self.wiki.resolve(target)
        return Page(title, redirect=target) if kind is Kind.ARTICLE else None


def _field(element: etree._Element, name: str) -> str:
    return (element.findtext("{*}" + name) or "").strip()


def _redirect_of(page: etree._Element, text: str) -> str | None:
    """Early versions mark a redirect without naming its target, and the earliest not at all."""
    mark, typed = page.find("{*}redirect"), _REDIRECT.match(text)
    if mark is not None:
        return mark.get("title") or (typed[2] if typed else "")
    return typed[2] if typed and typed[1].lower() == "redirect" else None


def read_header(file: str, head: str) -> tuple[Dump, int]:
    """A dump from the start of its text, and the offset at which its root's content begins."""
    root = _ROOT.search(head)
    if root is None:
        raise BadFileError(
            f"{file} is not a MediaWiki dump: it does not start with <mediawiki>. "
            'For RDF/XML, use "load rdf".'
        )
    prefix, opening = root[1], " ".join(root[0].split())
    header = re.split(f"<{prefix}page[\\s>]|</{prefix}mediawiki", head[root.end() :], maxsplit=1)[0]
    line = head.count("\n", 0, root.end()) + 1
    # What precedes the root is left out, so no DTD is ever read and no entity is declared.
    site = _parse(f"{opening}{header}</{prefix}mediawiki>", file, line)
    try:
        return Dump(file, _wiki(site), opening, prefix), root.end()
    except ValueError as error:
        raise BadFileError(f"{file}: its <siteinfo> is malformed: {error}.") from None


def _wiki(site: etree._Element) -> Wiki:
    listed = {int(entry.get("key", "")): entry for entry in site.iterfind(".//{*}namespace")}
    cases = dict.fromkeys([ARTICLES, CATEGORIES], _field(site, "siteinfo/{*}case"))
    cases |= {key: case for key, entry in listed.items() if (case := entry.get("case"))}
    names = {(entry.text or "").strip().lower(): key for key, entry in listed.items() if key}
    return Wiki(
        base=_field(site, "siteinfo/{*}base"),
        language=site.get("{http://www.w3.org/XML/1998/namespace}lang"),
        namespaces=names,
        case_sensitive=frozenset(key for key, case in cases.items() if case == "case-sensitive"),
    )


def _parse(xml: str, file: str, line: int, stream: str = "") -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True)
    try:
        return etree.fromstring(xml.encode(), parser)
    except etree.XMLSyntaxError as error:
        within = error.lineno or 1
        titles = _TITLE.findall("\n".join(xml.split("\n", within)[:within]))
        page = f', in or after the page "{unescape(titles[-1])}"' if titles else ""
        cause = re.sub(r",? line \d+|, column \d+", "", error.msg).strip()
        raise BadFileError(
            f"{file}, line {line + within - 1}{stream}{page}: the dump is cut short or malformed "
            f"({cause}). Download or export it again."
        ) from None
