"""A note's Markdown to its prose, links and tags."""

import html
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from suchlike.core import limits
from suchlike.loaders.corpus.formats.front_matter import read_front_matter
from suchlike.loaders.corpus.formats.pieces import storable, tidy_name, tidy_names
from suchlike.loaders.corpus.formats.spans import marked, text_and_links, without_marks
from suchlike.loaders.corpus.formats.vault import Vault
from suchlike.loaders.corpus.pages import Link, Page

# A name may hold a pair of brackets, as in [[Array [C]|arrays]].
_WIKI_LINK = re.compile(r"(!?)\[\[((?:[^\[\]\n]++|\[[^\[\]\n]*+\])++)\]\]")
_TAG = re.compile(r"(?<![^\s*_])#(?=[\d/-]*+[^\W\d])[\w/-]++")  # "#1" is not one
_ATTACHMENT = re.compile(
    r"\.(?:avif|base|bmp|canvas|flac|gif|jpe?g|m4a|mkv|mov|mp[34]|og[gv]|pdf|png|svg|wav|web[mp])$",
    re.I,
)
# Hugo's and Jekyll's ways to write an address, and their other directives.
_DIRECTIVE = re.compile(
    r"""\{\{[<%] *(?:rel)?ref +"([^"{}\n]++)" *[>%]\}\}|\{% *(?:link|post_url) +([^\s{}]++) *%\}"""
    r"""|\{\{ *["']([^"'{}\n]++)["'] *\| *\w+_url *\}\}|\{\{[^{}\n]*+\}\}|\{%[^{}\n]*+\}"""
)
# Obsidian's comments, which are private. Code is matched only to be kept, as it may hold %% too.
_COMMENT = re.compile(r"(^(```|~~~).*?(?:^\2|\Z)|`[^`\n]*+`)|%%.*?%%", re.M | re.S)
_FOOTNOTE = re.compile(r"^\[\^[\w-]+\]: *", re.M)  # the parser would take it for a reference
_UNREAD_HTML = re.compile(r"\s*<(?:!--|pre|script|style)", re.I)
_HREF = re.compile(r"""<a\s[^<>]*?href=["']([^"'<>]*)""", re.I)
# A callout's kind, a task's box, a footnote's mark, a block's id, and highlighting.
_NOT_PROSE = re.compile(r"^\[(?:![\w-]+|[ xX])\][+-]?|\[\^[\w-]+\]| \^[a-zA-Z\d-]+$|==")
_NESTING = re.compile(r"\[(?!\[[^\[\]]*+\]\]|[^\[\]]*+\])")
# Some inline rules copy the rest of the paragraph at each step, so a huge one is read in parts.
_PART = re.compile(r".{1,10000}(?:\n|\Z)|.{1,10000}[.,] |.{1,10000}", re.S)


def _wiki_link_or_tag(state: StateInline, silent: bool) -> bool:
    found = (_TAG if state.src[state.pos] == "#" else _WIKI_LINK).match(
        state.src, state.pos, state.posMax
    )
    if found is None:
        return False
    if not silent:
        state.push("tag" if found.re is _TAG else "wiki_link", "", 0).content = found[0]
    state.pos = found.end()
    return True


_PARSER = MarkdownIt("commonmark", {"maxNesting": limits.MARKUP_NESTING})
_PARSER.enable("strikethrough").disable("inline")
_PARSER.inline.ruler.before("link", "wiki_link_or_tag", _wiki_link_or_tag)


def read_note(path: str, url: str, note: str, vault: Vault) -> Page:
    note = without_marks(storable(note))
    matter = read_front_matter(note)
    reader = _Reader(path, vault)
    for found in _WIKI_LINK.finditer(matter.source):
        reader.unshown.append(reader.wiki_link(found[0])[0])
    body = _COMMENT.sub(r"\1", note[matter.end :])
    body = _DIRECTIVE.sub(lambda found: "".join(found.groups("")), body)
    text, links = text_and_links("\n".join(map(reader.render, _inlines(body))), reader.shown)
    links += map(Link, filter(None, reader.unshown))
    categories = tidy_names([*matter.categories, *reader.tags])
    return Page(vault.titles[path], text, links, categories, vault.aliases[path], url)


def _inlines(body: str) -> Iterator[list[Token]]:
    """The inline tokens of each paragraph, heading or table row."""
    references: EnvType = {}
    for block in _PARSER.parse(_FOOTNOTE.sub("\n", body), references):
        if block.type == "inline":
            rows = block.content.split("\n") if _is_table(block.content) else [block.content]
        elif block.type == "html_block" and not _UNREAD_HTML.match(block.content):
            rows = [block.content]
        else:
            continue
        for row in rows:
            for part in _PART.findall(row):
                if len(_NESTING.findall(part)) > limits.MARKUP_NESTING:
                    part = _NESTING.sub(r"\\[", part)  # each would be tried at every depth
                if part.strip("|:- \n"):
                    yield _PARSER.inline.parse(part, _PARSER, references, [])


def _is_table(paragraph: str) -> bool:
    # The parser's own rule would cut [[Mars|the planet]] in two.
    return paragraph.startswith("|")


class _Reader:
    """Turns tokens into text with marked labels, and collects what links point at."""

    def __init__(self, path: str, vault: Vault) -> None:
        self.path, self.vault = path, vault
        self.shown: list[str] = []  # a target for each marked label
        self.unshown: list[str] = []
        self.tags: list[str] = []

    def render(self, tokens: list[Token]) -> str:
        text: list[str] = []
        opened: list[tuple[int, str]] = []
        for token in tokens:
            if token.type in ("text", "text_special"):
                text.append(_NOT_PROSE.sub("", without_marks(token.content)))
            elif token.type in ("softbreak", "hardbreak"):
                text.append(" ")
            elif token.type == "tag":
                self.tags.append(token.content[1:].strip("/"))
                text.append(token.content)
            elif token.type == "wiki_link":
                target, label = self.wiki_link(token.content)
                if opened:
                    self.unshown.append(target)
                text.append(label if opened else self._show(target, label))
            elif token.type == "image":  # Obsidian embeds notes this way too
                self.unshown.append(self._note_at(str(token.attrs["src"])))
            elif token.type == "html_inline":
                self.unshown += map(self._note_at, map(html.unescape, _HREF.findall(token.content)))
                text.append(" " if token.content.lower().startswith(("<br", "<t", "<li")) else "")
            elif token.type == "link_open":
                opened.append((len(text), str(token.attrs["href"])))
            elif token.type == "link_close":
                start, address = opened.pop()
                text[start:] = [self._show(self._note_at(address), "".join(text[start:]))]
        return "".join(text)

    def wiki_link(self, typed: str) -> tuple[str, str]:
        """The title that a wiki link leads to, if any, and its label."""
        address, _, label = typed.lstrip("!")[2:-2].replace("\\|", "|").partition("|")
        name, _, heading = address.partition("#")
        name = tidy_name(name.partition("^")[0])
        title = name and self.vault.title_of_wiki_link(name, self.path)
        if not title and _ATTACHMENT.search(name):
            return "", ""
        return title or name, label.strip() or name.rpartition("/")[2] or heading

    def _note_at(self, address: str) -> str:
        return self.vault.title_of_address(address, self.path) or ""

    def _show(self, target: str, label: str) -> str:
        if not target:
            return label
        self.shown.append(target)
        return marked(label)
