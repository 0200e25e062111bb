"""A note's Markdown to its prose, links and tags."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from markdown_it.token import Token
from markdown_it.utils import EnvType

from suchlike.core import limits
from suchlike.core.report import Report
from suchlike.loaders.readers.documents.directives import BAR, WIKI_LINK, expand
from suchlike.loaders.readers.documents.front_matter import FrontMatter
from suchlike.loaders.readers.documents.generators import DOCUSAURUS, LOGSEQ, Generator
from suchlike.loaders.readers.documents.markdown_syntax import parser
from suchlike.loaders.readers.documents.outline import Outline
from suchlike.loaders.readers.documents.site import Site
from suchlike.loaders.readers.documents.writer import PageWriter
from suchlike.loaders.readers.pages import Page
from suchlike.loaders.readers.pieces import CUT, join_broken_words, storable, tidy_name, tidy_names

OPENING_CHARACTERS = 4_000  # within which a title's heading stands
TAG_LEVELS = 10

_WIKI_LINK = re.compile(WIKI_LINK)
_PIPED_LINK = re.compile(r"(?<!!)\[\[([^\[\]|\n]++)\|([^\[\]\n]++)\]\]")
# Logos, badges, anchors and tags may stand above the title.
_OPENING_HEADING = re.compile(
    r"(?:[ \t]*+(?:(?:<|\[?!\[|#[^\s#]|&nbsp;|…|\[[^\]\n]++\]: ).*+)?\n)*+"
    r" {0,3}(?:# ++(?P<marked>.++)|(?P<underlined>\S.*+)\n=++ *+$)",
    re.M,
)
_HTML_TAG = re.compile(r"<(/?)([a-zA-Z][\w.-]*+)")
_ADDRESS = re.compile(r"""\s(?:href|to)=["']?([^"'<>\s]*)""", re.I)
_MARKER = re.compile(r"\[![\w-]+\][+-]?|\[[ xX]\](?= )|\[TOC\]$")  # a callout's kind, a task's box
_MARKUP = re.compile(r"[\n!#$&*:<\[\\^_`{~]")
_NESTING = re.compile(r"\[(?!\[[^\[\]]*+\]\]|[^\[\]]*+\])")
# Some inline rules copy the rest of the paragraph at each step, so a huge one is read in parts.
_PART = re.compile(r".{1,10000}(?:\n|\Z)|.{1,10000}[.,] |.{1,10000}", re.S)


def outline_of_note(note: str, matter: FrontMatter, generator: Generator) -> Outline:
    heading = "" if matter.title else _opening_heading(note[matter.end :], generator)
    piped = tuple((one.rstrip("\\"), other) for one, other in _PIPED_LINK.findall(note))
    return Outline(matter.title, heading, matter.aliases, matter.addresses, piped)


def _opening_heading(body: str, generator: Generator) -> str:
    found = _OPENING_HEADING.match(expand(body[:OPENING_CHARACTERS], generator).markdown)
    if not found:
        return ""
    typed = re.sub(r" #+ *$", "", found["marked"] or found["underlined"])
    words = [
        token.content.strip("![]").rpartition(BAR)[2]
        if token.type == "wiki_link"
        else token.content
        for token in _inline_tokens(typed, {})
        if token.type in ("text", "text_special", "code_inline", "formula", "wiki_link")
    ]
    heading = "".join(words).replace(BAR, "|")
    return "" if CUT in heading else "".join(tidy_names([heading]))


def read_note(page: Page, note: str, matter: FrontMatter, site: Site, report: Report) -> None:
    """Fill in a page that has its names and its path."""
    path = page.path or ""
    body = expand(join_broken_words(note[matter.end :]).replace(BAR, ""), site.generator)
    # Whatever the folder, a note with shortcodes is a site's, where brackets may be mere text.
    names_unwritten = not (site.generator.builds_site or body.has_shortcodes)
    reader = _Reader(PageWriter(page), path, site, report, names_unwritten)
    page.description = storable(matter.description)
    for code in body.code:
        reader.writer.write_other(code)
    # MDX has no indented code, and in Logseq indentation is the outline.
    indented_code = site.generator not in (DOCUSAURUS, LOGSEQ) and not path.endswith(
        (".mdx", ".html")
    )
    first_line = note.count("\n", 0, matter.end) + 1
    for line in reader.read(parser(indented_code).parse(body.markdown, reader.references)):
        reader.writer.line = first_line + body.source_line(line)
    for typed in _WIKI_LINK.findall(matter.linking):
        reader.link_in_front_matter(typed.replace("|", BAR), matter.categories + matter.aliases)
    # To Jekyll, the folders above `_posts` are categories.
    above_posts = path.partition("/_posts/")[0].split("/") if "/_posts/" in path else []
    page.categories = tidy_names(_with_parents([*above_posts, *matter.categories, *reader.tags]))
    reader.writer.finish()


def _with_parents(tags: Iterable[str]) -> Iterator[str]:
    """A nested tag also belongs to each tag above it.

    Not so an abbreviation, or a tag that ends in a sign, which is a value and not a kind.

    >>> list(_with_parents(["tool/firing/gas", "CI/CD", "rating/★★"]))
    ['tool/firing/gas', 'tool/firing', 'tool', 'CI/CD', 'rating/★★']
    """
    for tag in tags:
        parts = tag.strip("/").split("/", TAG_LEVELS)
        if tag.isupper() or not any(map(str.isalnum, parts[-1])):
            parts = [tag]
        yield from ("/".join(parts[:level]) for level in range(len(parts), 0, -1))


def _inline_tokens(markdown: str, references: EnvType) -> list[Token]:
    if len(_NESTING.findall(markdown)) > limits.MARKUP_NESTING:
        markdown = _NESTING.sub(r"\\[", markdown)  # each would be tried at every depth
    return parser(True).inline.parse(markdown, parser(True), references, [])


@dataclass
class _Reader:
    """Hands tokens to a writer, and follows their links."""

    writer: PageWriter
    path: str
    site: Site
    report: Report
    names_unwritten: bool  # whether a wiki link may name a note that is not written yet
    references: EnvType = field(default_factory=dict)
    tags: list[str] = field(default_factory=list)

    def read(self, blocks: list[Token]) -> Iterator[int]:
        """Gives each line of the Markdown, counted from 0, before its words are written."""
        line = 0
        for block in blocks:
            line = block.map[0] if block.map else line
            if block.type in ("fence", "code_block"):
                self.writer.write_other(block.content.replace(BAR, "|"))
                self.writer.open("br")
            elif block.type == "inline":
                yield from self._read_inline(block.content, line)
            elif block.type == "html_block":
                self.writer.open("br")
                yield from self._read_inline(block.content, line)
                self.writer.open("br")
            elif block.nesting < 0:
                self.writer.close(block.tag)
            else:
                self.writer.open(block.tag)

    def link_in_front_matter(self, typed: str, own_names: tuple[str, ...]) -> None:
        name = typed[2:-2]
        if name not in own_names or self.site.title_of_wiki_link(name, self.path):
            self.writer.link(self._wiki_link(name)[0])

    def _read_inline(self, markdown: str, line: int) -> Iterator[int]:
        if marker := _MARKER.match(markdown):
            markdown = markdown[marker.end() :]
        yield line
        if not _MARKUP.search(markdown):
            self.writer.write(markdown.replace(BAR, "|"))
            return
        for part in _PART.findall(markdown):
            counted = 0
            for token in _inline_tokens(part, self.references):
                self._write(token)
                if token.type == "line_end":
                    line += part.count("\n", counted, token.meta["end"])
                    counted = token.meta["end"]
                    yield line
            line += part.count("\n", counted)
        self.writer.close_inline()

    def _write(self, token: Token) -> None:
        writer, kind, content = self.writer, token.type, token.content.replace(BAR, "|")
        if kind in ("text", "line_end"):
            writer.write(content)
        elif kind == "text_special":  # an escape, or an entity such as &shy;
            writer.write(storable(content))
        elif kind == "hardbreak":
            writer.write(" ")
        elif kind == "formula" and content.startswith("$$"):
            writer.write(CUT)
        elif kind in ("code_inline", "formula"):
            writer.write_element("code", content)
        elif kind == "hashtag":
            self._write_tag(content)
        elif kind in ("wiki_link", "labelled_wiki_link"):
            self._write_wiki_link(token)
        elif kind == "image":  # Obsidian embeds notes this way too
            writer.link(self.site.follow(str(token.attrs["src"]), self.path, Report()))
            writer.write(CUT)
        elif kind == "icon":
            writer.write(CUT)
        elif kind == "html_inline":
            self._write_html(content)
        elif kind == "link_open":
            writer.open("a", self.site.follow(str(token.attrs["href"]), self.path, self.report))
        elif token.nesting:
            (writer.open if token.nesting > 0 else writer.close)(token.tag)

    def _write_tag(self, typed: str) -> None:
        name = typed[1:].removeprefix("[[").removesuffix("]]")
        target = ""
        if not self.site.generator.builds_site:
            self.tags.append(name)
        if self.site.generator == LOGSEQ:  # where a tag is also a link
            target = self.site.title_of_wiki_link(name, self.path) or ""
        self.writer.write_element("a" if target else "", f"#{name}", target)

    def _write_html(self, typed: str) -> None:
        if not (found := _HTML_TAG.match(typed)):
            return
        tag = "a" if found[2] == "Link" else found[2].lower()
        if found[1]:
            self.writer.close(tag)
        elif tag == "a" and (address := _ADDRESS.search(typed)):
            self.writer.open(
                tag, self.site.follow(html.unescape(address[1]), self.path, self.report)
            )
        elif typed.endswith("/>") and tag not in ("br", "hr", "wbr", "a"):
            self.writer.write(CUT)  # a picture or a component
        else:
            self.writer.open(tag)

    def _write_wiki_link(self, token: Token) -> None:
        if token.type == "labelled_wiki_link":
            label, _, name = token.content[1:-3].partition("]([[")
            target = self._wiki_link(name)[0]
        else:
            target, label = self._wiki_link(token.content.lstrip("!")[2:-2])
        if not target and token.content.startswith("!"):
            label = CUT
        elif not target and not self.names_unwritten:
            label = token.content
        self.writer.write_element("a", label.replace(BAR, "|"), target)

    def _wiki_link(self, typed: str) -> tuple[str, str]:
        """The title that a wiki link leads to, if any, and its label."""
        address, bar, label = typed.partition(BAR)
        if bar and self.site.labels_come_first and not self.site.is_attachment(address):
            address, label = label, address
        # "C#" is a page, where there is one.
        name, heading = tidy_name(address), ""
        title = self.site.title_of_wiki_link(name, self.path) if "#" in name else None
        if not title:
            name, _, heading = name.partition("#")
            name = name.partition("^")[0].strip()
            title = name and self.site.title_of_wiki_link(name, self.path)
        sections = [part for part in heading.split("#") if part and not part.startswith("^")]
        label = label.strip() or " > ".join(filter(None, [name, *sections]))
        if title or not name or self.site.is_attachment(name):
            return title or "", label
        if not self.names_unwritten:
            place = f"[[{name}]] in {self.path}"
            self.report.count("Wiki links that lead to no page were read as text", place)
            return "", label
        return name.removesuffix(".md"), label
