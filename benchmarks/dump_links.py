"""Compares the links read from dumps with those that wikitextparser finds.

    python benchmarks/dump_links.py DUMP...

Every difference is counted under its cause. The status is 1 if any has none.
"""

import html
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import wikitextparser
from xopen import xopen

from suchlike.loaders.readers.corpus import open_corpus
from suchlike.loaders.readers.pages import Page, read_piece

AGREED, UNEXPLAINED = "found by both", "UNEXPLAINED"
OTHER_SITE = re.compile(r"[a-z]{1,3}(-[a-z]+)*|wik[a-z]+|commons|meta|simple|species|https?")
UNPARSED = re.compile(
    r"<(includeonly|math|nowiki|pre|source|syntaxhighlight|timeline)\b[^<>/]*>.*?</\1>", re.S | re.I
)


def articles(path: Path) -> Iterator[tuple[str, str, set[str]]]:
    """Each article's title and wikitext, with the wiki's namespaces."""
    namespaces = {"category", "file", "image", "immagine", "template", "user", "wp"}
    with xopen(path, "rb", threads=0) as file:
        for _, element in ElementTree.iterparse(file):
            if element.tag.endswith("}namespace") and element.text:
                namespaces.add(element.text.lower())
            elif element.tag.endswith("}page"):
                if element.findtext("{*}ns") == "0" and element.find("{*}redirect") is None:
                    text = element.findtext("{*}revision/{*}text", "")
                    yield element.findtext("{*}title", ""), text, namespaces
                element.clear()


def normalised(title: str) -> str:
    title = html.unescape(unquote(re.sub("<!--.*?-->|\u200e", "", title))).partition("#")[0]
    title = " ".join(title.replace("_", " ").split()).removeprefix(":").strip()
    return title if title.startswith("ß") else title[:1].upper() + title[1:]


def why_not_ours(link: wikitextparser.WikiLink, text: str, namespaces: set[str]) -> str:
    title = normalised(link.title)
    prefix, colon, _ = title.lower().partition(":")
    if not title:
        return "to a section of the same page"
    if colon and prefix.strip() in namespaces:
        return "to a file, a category or another namespace"
    if colon and OTHER_SITE.fullmatch(prefix):
        return "to another language or site"
    if "{{" in link.title:
        return "the target is made by a template"
    if any(tag.start() < link.span[0] < tag.end() for tag in UNPARSED.finditer(text)):
        return "inside a tag whose content is not wikitext"
    if "[[" in link.string[2:]:
        return "holds another link, so MediaWiki shows it as text"
    return UNEXPLAINED


def why_not_theirs(title: str, text: str) -> str:
    name = re.escape(title).replace(r"\ ", "[ _]")
    if re.search(rf"\[\[:?(?:en|it):{name}[|\]#]", text, re.I):
        return "has the wiki's own language prefix"
    return UNEXPLAINED


def compare(page: Page, text: str, namespaces: set[str]) -> Iterator[tuple[str, str]]:
    """A verdict and a title for each link that either parser finds."""
    ours = Counter(link.target for link in page.links)
    for link in wikitextparser.parse(text).wikilinks:
        title = normalised(link.title)
        if ours[title] > 0:
            ours[title] -= 1
            yield AGREED, title
        else:
            yield f"only wikitextparser: {why_not_ours(link, text, namespaces)}", link.string[:80]
    for title in ours.elements():
        yield f"only suchlike: {why_not_theirs(title, text)}", title


def main() -> int:
    unexplained = 0
    for path in map(Path, sys.argv[1:]):
        pages = {
            page.title: page
            for piece in open_corpus([path]).pieces
            for page in read_piece(piece)[0]
        }
        counts: Counter[str] = Counter()
        for title, text, namespaces in articles(path):
            if title in pages:
                verdicts = list(compare(pages[title], text, namespaces))
            else:
                known = re.search(r"\{\{\s*(disambig|geodis|hndis)", text, re.I)
                cause = "on a disambiguation page" if known else UNEXPLAINED
                links = wikitextparser.parse(text).wikilinks
                verdicts = [(f"only wikitextparser: {cause}", link.title) for link in links]
            for verdict, link in verdicts:
                counts[verdict] += 1
                if verdict.endswith(UNEXPLAINED):
                    unexplained += 1
                    print(f"{title}: {link!r}: {verdict}", file=sys.stderr)
        print(path.name)
        for verdict, count in counts.most_common():
            print(f"{count:8,}  {verdict}")
    return int(unexplained > 0)


if __name__ == "__main__":
    sys.exit(main())
