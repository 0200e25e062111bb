"""Which part of an HTML page is its content, and what within that is only navigation."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from lxml import etree

from suchlike.core.english import word_set
from suchlike.loaders.readers.documents.writer import BLOCKS, HEADINGS

Element = etree._Element

FEWEST_REPEATS = 3
LINKED_SHARE = 0.3  # of the text of a list of links, at least
WRAPPER_SHARE = 1 / 3  # of a page's prose: an element with more is no sidebar, whatever its class
BUTTON_WORDS = 2  # a button with more is a question or a heading that opens a panel

_MAIN = [
    etree.XPath(path)
    for path in ("//*[@role='main']", "//main", "//article", "//*[@id='content' or @id='main']")
]

_FRAME_TAGS = word_set("header footer aside")
_NAVIGATION_ROLES = word_set("navigation search banner contentinfo menu menubar doc-toc")
# Classes and ids, of the common themes and of sites made by hand. Themes also give these names to
# what merely has such a part, as in "has-sidebar", so a name alone does not decide.
_NAVIGATION_NAME = re.compile(
    r"(?:[\w-]*[-_])?(?:nav|navbar|navigation|navheader|navfooter|menu|breadcrumbs?|pagination|"
    r"pager|toc|tableofcontents|footer|sidebar|sphinxsidebar)|toctree-wrapper|prev-next-area|"
    r"theme-doc-toc-mobile",
    re.I,
)
_CONTROL_NAME = re.compile(
    r"headerlink|hash-link|header-anchor|anchorjs-link|viewcode-link|linenos?|sr-only|"
    r"visually-hidden|skip-link|mw-editsection|footnote-(?:ref|reference|backref)|"
    r"md-content__button|md-source-file",
    re.I,
)
# The class, id or heading of a box in which a site recommends its other pages.
_RECOMMENDATIONS = re.compile(
    r"(?:[\w-]*[-_])?(?:related|recommended|recommendations|(?:related|recommended|similar|recent|"
    r"popular|more)[-_ ]*(?:posts|articles|pages|stories|content|links|box)|read[-_ ]next|"
    r"you[-_ ](?:may|might)[-_ ]also[-_ ](?:like|enjoy))\W*",
    re.I,
)
_BOXES = word_set("div section aside ul table td")
_TELLING_TAGS = _FRAME_TAGS | _BOXES | word_set("title button nav dialog form")
_REPEATABLE = ("div", "p", "ul", "ol", "table", "td", "section", "center")


def content_of(root: Element, repeated: Collection[str] = ()) -> Element:
    """Return a page's content, after emptying the navigation within it.

    `repeated` is from `repeated_blocks`.
    """
    main = _main(root)
    content = root if main is None else main
    # A hidden tab, or the answer in an accordion, is shown on a click.
    panels = {it.get("aria-controls") for it in root.iterfind(".//*[@aria-controls]")}
    for hidden in content.iterfind(".//*[@hidden]"):
        is_panel = hidden.get("id") in panels or hidden.get("role") == "tabpanel"
        if is_panel or hidden.get("hidden") == "until-found":
            del hidden.attrib["hidden"]
    most_prose = WRAPPER_SHARE * prose_length(content)
    unwanted = [
        element
        for element in content.iterdescendants()
        if (element.attrib or element.tag in _TELLING_TAGS)
        and _is_navigation(element, main is not None, most_prose)
    ]
    if main is None and repeated:
        unwanted += [block for block, words in _linking_blocks(root) if words in repeated]
    for element in unwanted:
        element.clear(keep_tail=True)  # type: ignore[call-arg]
        element.tag = "div" if element.tag in BLOCKS else "span"
    return content


def repeated_blocks(sample: Iterable[Element]) -> set[str]:
    """Return the blocks with links that most pages have, on a site that marks no content."""
    pages = [set(dict(_linking_blocks(root)).values()) for root in sample if _main(root) is None]
    counts = Counter(block for blocks in pages for block in blocks)
    least = max(FEWEST_REPEATS, len(pages) // 2 + 1)
    return {block for block, count in counts.items() if count >= least}


def prose_length(element: Element) -> int:
    """Count the bytes of an element's text, without its spaces and its links."""
    return _length(element) - _link_length(element)


def text_of(element: Element) -> str:
    return " ".join(etree.tostring(element, method="text", encoding=str, with_tail=False).split())


def _main(root: Element) -> Element | None:
    """Find the innermost element that says it is the page's content."""
    main = None
    for find in _MAIN:
        found = find(root)
        assert isinstance(found, list)
        if len(found) == 1 and isinstance(found[0], Element):
            # A sole article may be a mere teaser within the content.
            is_most = 2 * _length(found[0]) > _length(root if main is None else main)
            if (main is None and find is not _MAIN[-1]) or is_most:
                main = found[0]
    return main


def _is_navigation(element: Element, within_main: bool, most_prose: float) -> bool:
    tag, role = element.tag, element.get("role")
    if tag in ("html", "body"):
        return False
    if tag == "title" or role in _NAVIGATION_ROLES or "hidden" in element.attrib:
        return True
    if tag == "button":
        is_heading = next(element.iterancestors(*HEADINGS), None) is not None
        return not is_heading and role != "tab" and len(text_of(element).split()) <= BUTTON_WORDS
    if tag in _FRAME_TAGS and not within_main:
        return next(element.iterancestors("article", "section"), None) is None
    # The id of a section or a heading is made from its words, which may well be "Navigation".
    names = element.get("class", "").split()
    if tag in _BOXES and tag != "section" and "section" not in names and element.get("id"):
        names.append(element.get("id", ""))
    if any(map(_CONTROL_NAME.fullmatch, names)):
        return True
    if tag in ("nav", "dialog") or _recommends(element, names):
        return not _has_title(element)
    if tag not in ("form", "aside") and not any(map(_NAVIGATION_NAME.fullmatch, names)):
        return False
    if _has_title(element):
        return False
    if _is_list_of_links(element):
        return True
    may_be_frame = not within_main or tag == "form"
    return may_be_frame and prose_length(element) < most_prose


def _recommends(element: Element, names: list[str]) -> bool:
    if element.tag not in _BOXES:
        return False
    if any(map(_RECOMMENDATIONS.fullmatch, names)):
        return _link_length(element) > 0
    first = next(iter(element), None)
    is_headed = first is not None and first.tag in HEADINGS and " " in (words := text_of(first))
    return is_headed and bool(_RECOMMENDATIONS.fullmatch(words)) and _link_length(element) > 0


def _has_title(element: Element) -> bool:
    return next(element.iter("h1"), None) is not None


def _is_list_of_links(element: Element) -> bool:
    return _link_length(element) >= LINKED_SHARE * _length(element)


def _link_length(element: Element) -> int:
    return sum(_length(link) for link in element.iter("a") if "href" in link.attrib)


def _length(element: Element) -> int:
    text = etree.tostring(element, method="text", encoding="utf-8", with_tail=False)
    return len(text.translate(None, b" \t\r\n"))


def _linking_blocks(root: Element) -> Iterator[tuple[Element, str]]:
    """Give the innermost block around each link, with its words."""
    blocks = dict.fromkeys(next(link.iterancestors(*_REPEATABLE), link) for link in root.iter("a"))
    return ((block, text_of(block)) for block in blocks)
