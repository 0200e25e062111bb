"""CommonMark, with what Obsidian, Logseq and the site generators add to it."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from suchlike.core import limits
from suchlike.loaders.readers.documents.directives import WIKI_LINK

INDENT = 4  # of the content of an admonition, a tab or a footnote

# A tag runs to a space or punctuation, so it takes emoji, their joiners and every script's marks.
_IN_TAG = (
    r"""[^\s!-,.:-@\[-^`{-~¡«»¿।\u2000-\u200b\u200e-\u206f\u2e00-\u2e7f、。「」（），：；！？]"""
)
_INLINE = re.compile(
    rf"""
      (?P<wiki_link> !?{WIKI_LINK} (?!\() )
    | (?P<labelled_wiki_link> \[[^\[\]\n]*+\] \({WIKI_LINK}\) )
    | (?P<hashtag> (?<![^\s*_]) \# (?: {WIKI_LINK} | (?!\d++(?!{_IN_TAG})) {_IN_TAG}++ ) )
    | (?P<formula> \$\$[^$]++\$\$ | (?<!\w) \$(?=\S) [^$\n]++ (?<=[^\s\\])\$ (?!\w) )
    | (?P<line_end> \n )
    | (?P<footnote_mark> \[\^[\w-]++\] )
    | (?P<block_id> (?<!\S) \^[a-zA-Z\d-]++ (?=\n|\Z) )
    | (?P<attributes> \{{ (?: :[ :.\#\w] | [ ]?[.\#][a-zA-Z] | (?<=\)\{{)[ ]?[\w-]++= )
                      [^{{}}\n]*+ \}} )
    | (?P<icon> :(?:material|octicons|fontawesome|simple)-[\w-]++: )
    """,
    re.X,
)
_BOX = re.compile(
    r"""(?:!!!|\?\?\?\+?)[ ]*+[\w -]++(?:"(?P<title>.*)")?\s*$ | ===[!+]?[ ]++"(?P<tab>.*)"\s*$
    | (?P<definition>:[ ]{1,3})(?=\S) | (?P<footnote>\[\^[\w-]++\]:[ ]*+)""",
    re.X,
)
# The fences of Docusaurus's admonitions, and of the blocks of Python-Markdown's extensions.
_BOX_EDGE = re.compile(r"(?::{3,}+|/{3,}+)[ ]*+[\w-]*+[ |\[]*+(?P<title>[^\]{]*+).*|-+8<-+.*")


@cache
def parser(indented_code: bool) -> MarkdownIt:
    """It leaves each block's inline content unparsed."""
    markdown = MarkdownIt("commonmark", {"maxNesting": limits.MARKUP_NESTING})
    markdown.enable(["strikethrough", "table"]).disable("inline")
    if not indented_code:
        markdown.disable("code")
    markdown.normalizeLink = str  # type: ignore[method-assign, assignment]
    markdown.inline.ruler.before("newline", "additions", _inline_addition)
    markdown.block.ruler.before("fence", "box", _box, {"alt": ["paragraph", "reference"]})
    return markdown


def _inline_addition(state: StateInline, silent: bool) -> bool:
    found = _INLINE.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        token = state.push(found.lastgroup or "", "", 0)
        token.content, token.meta = found[0], {"end": found.end()}
    state.pos = found.end()
    return True


def _box(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """Blocks whose content is indented or fenced, but is prose and not code."""
    start, end = state.bMarks[line] + state.tShift[line], state.eMarks[line]
    found = _BOX.match(state.src, start, end) or _BOX_EDGE.fullmatch(state.src, start, end)
    if found is None or state.is_code_block(line):
        return False
    if silent:
        return True
    state.line = line + 1
    state.push("box_open", "div", 1)
    if found.lastgroup in ("title", "tab"):
        state.push("title_open", "p", 1)
        title = state.push("inline", "", 0)
        title.content, title.map = found[found.lastgroup], [line, line + 1]
        state.push("title_close", "p", -1)
    if found.re is _BOX:
        _read_indented(state, found, line, end_line)
    state.push("box_close", "div", -1)
    return True


def _read_indented(state: StateBlock, opener: re.Match[str], line: int, end_line: int) -> None:
    outer = state.blkIndent, state.bMarks[line], state.tShift[line], state.sCount[line]
    is_definition = opener.lastgroup == "definition"
    state.blkIndent = state.sCount[line] + (len(opener[0]) if is_definition else INDENT)
    if is_definition or opener.lastgroup == "footnote":  # the content starts on this very line
        state.bMarks[line], state.tShift[line] = opener.end(), 0
        state.sCount[line] = state.blkIndent
        state.md.block.tokenize(state, line, end_line)
    else:
        state.md.block.tokenize(state, line + 1, end_line)
    state.blkIndent, state.bMarks[line], state.tShift[line], state.sCount[line] = outer
