"""The XML of a MediaWiki dump: its header, and any run of whole pages."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import unescape

from lxml import etree

from suchlike.core.errors import BadFileError, InvalidRequestError
from suchlike.core.names import name_key
from suchlike.core.report import Report
from suchlike.loaders.readers.pages import Page
from suchlike.loaders.readers.pieces import check_size
from suchlike.loaders.readers.wikis.wiki import ARTICLES, CATEGORIES, LinkKind, Wiki
from suchlike.loaders.readers.wikis.wikitext import read_wikitext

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

    def pages(self, xml: str, last: bool, line: int, stream: str = "") -> Iterator[Page | Report]:
        """The articles and redirects in `xml`, which starts at `line` of the file or stream."""
        end = "" if last else f"</{self.prefix}mediawiki>"
        report = Report()
        for page in _parse(self.root + xml + end, self.file, line, stream).iterfind("{*}page"):
            place = f"{self.file}, line {line + (page.sourceline or 1) - 1}{stream}"  # type: ignore[operator]
            if found := self._page(page, place, report):
                yield found
        yield report

    def _page(self, page: etree._Element, place: str, report: Report) -> Page | None:
        title = " ".join(_field(page, "title").replace("_", " ").split())
        if not title:
            raise BadFileError(f"{place}: the page has no title. Export the dump again.")
        # Before version 0.6 only the title tells the namespace.
        namespace = _field(page, "ns") or str(self.wiki.namespace_of(title))
        prefix, _, name = ("", "", title) if namespace == str(ARTICLES) else title.partition(":")
        if prefix and namespace not in map(str, self.wiki.also_read):
            advice = f"To load them, add --namespace {shlex.quote(prefix)}."
            report.count(f'Pages in the namespace "{prefix}" were left out', title, advice=advice)
            return None
        revisions = page.findall("{*}revision")[::-1]
        latest = max(revisions, key=lambda revision: _field(revision, "timestamp"), default=page)
        if _field(latest, "model") not in ("", "wikitext"):
            report.count("Pages that are not wikitext were left out", title)
            return None
        text = _field(latest, "text")
        check_size(title, text, place)
        target = _redirect_of(page, text)
        if target is not None:
            return self._redirect(title, target, report)
        found = read_wikitext(title, text, self.wiki)
        if found is None:
            report.count("Disambiguation pages were left out", title)
        elif prefix:
            found.aliases.append(name)  # text says "Kiln", not "Lore:Kiln"
        return found

    def _redirect(self, title: str, target: str, report: Report) -> Page | None:
        kind, target = self.wiki.resolve(target)
        if kind is LinkKind.ARTICLE:
            return Page(title, redirect=target)
        report.count("Redirects to other namespaces and sites were left out", title)
        return None


def _field(element: etree._Element, name: str) -> str:
    return (element.findtext("{*}" + name) or "").strip()


def _redirect_of(page: etree._Element, text: str) -> str | None:
    """Early versions mark a redirect without naming its target, and the earliest not at all."""
    mark, typed = page.find("{*}redirect"), _REDIRECT.match(text)
    if mark is not None:
        return mark.get("title") or (typed[2] if typed else "")
    return typed[2] if typed and typed[1].lower() == "redirect" else None


def read_header(file: str, head: str, namespaces: Sequence[str]) -> tuple[Dump, int]:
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
        wiki = _wiki(site)
    except ValueError as error:
        raise BadFileError(f"{file}: its <siteinfo> is malformed: {error}.") from None
    wiki.also_read = _chosen_namespaces(file, site, namespaces)
    return Dump(file, wiki, opening, prefix), root.end()


def _chosen_namespaces(file: str, site: etree._Element, chosen: Sequence[str]) -> dict[int, str]:
    """Each is given by its name or its number."""
    listed = {
        int(entry.get("key", "")): (entry.text or "").strip()
        for entry in site.iterfind(".//{*}namespace")
    }
    numbers = {
        key: number for number, name in listed.items() for key in (name_key(name), str(number))
    }
    found = {}
    for typed in chosen:
        number = numbers.get(name_key(typed.rstrip(":")))
        if number is None:
            raise InvalidRequestError(
                f'{file} has no namespace "{typed}". '
                f"Its namespaces are: {', '.join(filter(None, listed.values())) or 'none'}.",
                parameter="namespaces",
            )
        if number != ARTICLES:
            found[number] = listed[number]
    return found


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
