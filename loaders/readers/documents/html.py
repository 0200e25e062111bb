"""A page of a built site to its prose and links, without the site's navigation."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from lxml import etree

from suchlike.core.english import word_set
from suchlike.core.errors import LimitError
from suchlike.core.report import Report
from suchlike.loaders.readers.documents.outline import Outline
from suchlike.loaders.readers.documents.site import Site
from suchlike.loaders.readers.documents.writer import PageWriter
from suchlike.loaders.readers.pages import Page
from suchlike.loaders.readers.pieces import join_broken_words, storable, tidy_name, tidy_names

Element = etree._Element

SAMPLE_PAGES = 30  # that are compared to find what a site repeats
FEWEST_REPEATS = 3

_MAIN = [
    etree.XPath(path)
    for path in ("//*[@role='main']", "//main", "//article", "//*[@id='content' or @id='main']")
]
_NAVIGATION_TAGS = word_set("nav form button dialog title")
_FRAME_TAGS = word_set("header footer aside")  # unless they are those of an article
_NAVIGATION_ROLES = word_set("navigation search banner contentinfo menu menubar doc-toc")
# Classes and ids, of the common themes and of sites made by hand.
_NAVIGATION_NAME = re.compile(
    r"(?:[\w-]*[-_])?(?:nav|navbar|navigation|navheader|navfooter|menu|breadcrumbs?|pagination|"
    r"pager|toc|tableofcontents|footer|sidebar|sphinxsidebar|related)|toctree-wrapper|headerlink|"
    r"hash-link|header-anchor|anchorjs-link|viewcode-link|linenos?|sr-only|visually-hidden|"
    r"skip-link|mw-editsection|footnote-(?:ref|reference|backref)|md-content__button|"
    r"md-source-file|prev-next-area|theme-doc-toc-mobile",
    re.I,
)
_REPEATABLE = ("div", "p", "ul", "ol", "table", "td", "section", "center")
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.I)
_TITLE_GAP = re.compile(r" [|·•»—–-] | :: ")
_REFRESH = re.compile(r"""^\s*0\s*;\s*url=['"]?([^'"]+)""", re.I)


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
    return etree.Element("html") if root is None else root


def moved_to(root: Element) -> str | None:
    """Where a page leads at once. Generators leave such a page at an old address."""
    refreshes = [
        _REFRESH.match(meta.get("content", ""))
        for meta in root.iter("meta")
        if meta.get("http-equiv", "").lower() == "refresh"
    ]
    return next((found[1] for found in refreshes if found), None)


def outline_of_html(root: Element) -> Outline:
    """The heading is that of the content, and failing that the title without the site's name."""
    title = _TITLE_GAP.split(tidy_name(root.findtext(".//title") or ""))[0]
    heading = next(_without_navigation(root, ()).iter("h1"), None)
    words = "" if heading is None else _text_of(heading).rstrip("¶#")
    return Outline(heading="".join(tidy_names([words, title])[:1]), window_title=title)


def repeated_blocks(sample: Iterable[Element]) -> set[str]:
    """The blocks with links that most pages have, on a site that does not mark its content."""
    pages = [set(dict(_linking_blocks(root)).values()) for root in sample if _main(root) is None]
    counts = Counter(block for blocks in pages for block in blocks)
    least = max(FEWEST_REPEATS, len(pages) // 2 + 1)
    return {block for block, count in counts.items() if count >= least}


def read_html(page: Page, text: str, site: Site, repeated: Collection[str], report: Report) -> None:
    """Fill in a page that has its names and its path."""
    root, writer = parse(text, page.path or ""), PageWriter(page)
    page.description = "\n".join(
        storable(meta.get("content", ""))
        for meta in root.iter("meta")
        if meta.get("name", "").lower() in ("description", "keywords")
    )
    content = _without_navigation(root, repeated)
    for event, element in etree.iterwalk(content, events=("start", "end")):
        tag = str(element.tag)
        if event == "start":
            address = element.get("href", "") if tag == "a" else ""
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


def _main(root: Element) -> Element | None:
    """The innermost element that says it is the page's content."""
    main = None
    for find in _MAIN:
        found = find(root)
        assert isinstance(found, list)
        if len(found) == 1 and isinstance(found[0], Element):
            # A sole article may be a mere teaser within the content.
            is_most = 2 * len(_text_of(found[0])) > len(_text_of(root if main is None else main))
            if (main is None and find is not _MAIN[-1]) or is_most:
                main = found[0]
    return main


def _without_navigation(root: Element, repeated: Collection[str]) -> Element:
    main = _main(root)
    content = root if main is None else main
    unwanted = [it for it in content.iterdescendants() if _is_navigation(it, main is not None)]
    if main is None and repeated:
        unwanted += [block for block, words in _linking_blocks(root) if words in repeated]
    for element in unwanted:
        element.clear(keep_tail=True)  # type: ignore[call-arg]
        element.tag = "span"
    return content


def _is_navigation(element: Element, within_main: bool) -> bool:
    tag, attributes = element.tag, element.attrib
    if tag in _FRAME_TAGS and not within_main:
        return next(element.iterancestors("article", "section"), None) is None
    if tag in _NAVIGATION_TAGS:
        return next(element.iter("h1"), None) is None  # some frameworks wrap a page in a form
    if not attributes or tag in ("html", "body"):
        return False
    if "hidden" in attributes or attributes.get("role") in _NAVIGATION_ROLES:
        return attributes.get("role") != "tabpanel"
    # The id of a section or a heading is made from its words, which may well be "Navigation".
    names = element.get("class", "").split()
    if tag in ("div", "ul", "table", "td") and "section" not in names:
        names.append(element.get("id", ""))
    return any(map(_NAVIGATION_NAME.fullmatch, names)) and next(element.iter("h1"), None) is None


def _linking_blocks(root: Element) -> Iterator[tuple[Element, str]]:
    """The innermost block around each link, with its words."""
    blocks = dict.fromkeys(next(link.iterancestors(*_REPEATABLE), link) for link in root.iter("a"))
    return ((block, _text_of(block)) for block in blocks)


def _text_of(element: Element) -> str:
    return " ".join(etree.tostring(element, method="text", encoding=str, with_tail=False).split())
