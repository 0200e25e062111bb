"""How a site writes a link from one of its pages to another."""

import html
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple
from urllib.parse import quote

from suchlike.loaders.readers.documents import generators
from suchlike.loaders.readers.documents.folders import Listing
from suchlike.results import MissingLink

# Where no link can start: other links, code, tags, shortcodes, addresses, maths and comments.
_NOT_PROSE = re.compile(
    r"""!?\[\[.*?\]\] | !?\[(?:[^\[\]]|\[[^\[\]]*\])*\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])
    | (?P<code>(?P<ticks>`+)(?!`).*?(?<!`)(?P=ticks)(?!`)|<code>[^<]*</code>)
    | <(?P<element>a|code)\b.*?</(?P=element)> | </?[a-zA-Z!][^>]*>
    | \{\{.*?\}\} | \{%.*?%\} | %%.*?%% | \$[^$\s][^$]*(?<!\s)\$ | \b\w+://\S+""",
    re.VERBOSE,
)
_LABELLED_WIKI_LINK = re.compile(r"\[\[([^\[\]|]+)\|([^\[\]|]+)\]\]")
_ENDS_A_WIKI_TARGET = re.compile(r"[\[\]|#^]")


def find_words(line: str, words: str) -> tuple[int, int] | None:
    """The first span of `line` that shows `words` and could be a link. Inline code goes whole.

    >>> find_words("[a kiln](x.md), kilns, a kiln", "kiln"), find_words("Run `kiln`.", "kiln")
    ((25, 29), (4, 10))
    """
    taken = list(_NOT_PROSE.finditer(line))
    for found in re.finditer(rf"(?<![\w#/.\\-]){re.escape(words)}(?![\w/]|[.-]\w)", line):
        around = [it for it in taken if it.start() < found.end() and found.start() < it.end()]
        if not around:
            return found.span()
        if around[0]["code"] and re.sub(r"</?code>|\W", "", around[0][0]) == re.sub(
            r"\W", "", words
        ):
            return around[0].span()
    return None


class LinkWriter:
    """Writes links in the syntax that most of a site's own links have."""

    def __init__(self, listing: Listing, texts: Iterable[str]) -> None:
        """`texts` are those of some of the site's Markdown files."""
        self._listing = listing
        self._stems = Counter(_stem(path).casefold() for path in listing.files)
        sample = "\n".join(texts)
        usual = _BY_GENERATOR.get(listing.generator, _RELATIVE)
        # In a site that a generator builds, double brackets are only code.
        known = [it for it in _SYNTAXES if it is not _WIKI or not listing.generator.builds_site]
        self._syntax = max(known, key=lambda it: (len(re.findall(it.pattern, sample)), it is usual))
        pairs = _LABELLED_WIKI_LINK.findall(sample)
        firsts, seconds = (
            sum(it[side].casefold() in self._stems for it in pairs) for side in (0, 1)
        )
        self._label_comes_first = seconds > firsts  # as in Dendron and GitHub's wikis

    def in_html(self, link: MissingLink, label: str) -> str:
        return f'<a href="{html.escape(quote(_relative(link)))}">{label}</a>'

    def in_markdown(self, link: MissingLink, label: str, line: str) -> str:
        written = self._syntax.write(self, link, label)
        is_table_row = line.lstrip("> \t").startswith("|")
        return re.sub(r"(?<!\\)\|", r"\\|", written) if is_table_row else written

    def relative(self, link: MissingLink, label: str) -> str:
        return f"[{label}]({quote(_relative(link))})"

    def wiki(self, link: MissingLink, label: str) -> str:
        path = link.target_path or ""
        is_logseq = self._listing.generator == generators.LOGSEQ
        is_unique = self._stems[_stem(path).casefold()] == 1
        target = link.target if is_logseq else _stem(path) if is_unique else _without_suffix(path)
        if "`" in label or _ENDS_A_WIKI_TARGET.search(target + label):
            return self.relative(link, label)
        if label.casefold() == target.casefold():
            return f"[[{label}]]"
        if is_logseq:
            return f"[{label}]([[{target}]])"
        return f"[[{label}|{target}]]" if self._label_comes_first else f"[[{target}|{label}]]"

    def hugo_relref(self, link: MissingLink, label: str) -> str:
        path = _relative(link).replace('"', r"\"")
        return f'[{label}]({{{{< relref "{path}" >}}}})'

    def jekyll_link(self, link: MissingLink, label: str) -> str:
        root = self._listing.root
        is_top = generators.JEKYLL.is_in([it.name for it in root.iterdir()])
        return f"[{label}]({{% link {'' if is_top else f'{root.name}/'}{link.target_path} %}})"


class _Syntax(NamedTuple):
    pattern: str  # finds a link that is written in it
    write: Callable[[LinkWriter, MissingLink, str], str]


_RELATIVE = _Syntax(r"\]\((?!\w+:|\{)[^()\n]*\.mdx?[#)]", LinkWriter.relative)
_WIKI = _Syntax(r"(?<!!)\[\[[^\[\]\n]+\]\]", LinkWriter.wiki)
_RELREF = _Syntax(r"\{\{[<%] *(?:rel)?ref ", LinkWriter.hugo_relref)
_JEKYLL = _Syntax(r"\{% *(?:link|post_url) ", LinkWriter.jekyll_link)
_SYNTAXES = (_RELATIVE, _WIKI, _RELREF, _JEKYLL)
_BY_GENERATOR = {
    generators.OBSIDIAN: _WIKI,
    generators.LOGSEQ: _WIKI,
    generators.FOAM: _WIKI,
    generators.HUGO: _RELREF,
    generators.JEKYLL: _JEKYLL,
}


def _relative(link: MissingLink) -> str:
    return posixpath.relpath(f"/{link.target_path}", posixpath.dirname(f"/{link.path}"))


def _without_suffix(path: str) -> str:
    return posixpath.splitext(path)[0]


def _stem(path: str) -> str:
    return posixpath.basename(_without_suffix(path))
