"""mwparserfromhell's tokens for a page's prose, at a cost bounded by the page's length."""

import re
from collections.abc import Iterator
from typing import Any

from mwparserfromhell.parser import CTokenizer
from mwparserfromhell.parser.tokenizer import Tokenizer

from suchlike.core import limits
from suchlike.loaders.readers.pieces import STRUCK
from suchlike.loaders.readers.wikis.spans import CLOSE_LITERAL, OPEN_LITERAL
from suchlike.loaders.readers.wikis.wiki_prose import GAP

_BLOCK_TAGS = "blockquote|br|caption|center|d[dlt]|div|h[1-6r]|li|[ou]l|p|poem|table|t[dhr]"
_INLINE_TAGS = (
    "abbr|b|bd[io]|big|cite|code|data|del|dfn|em|font|i|ins|kbd|mark|noinclude|nowiki|onlyinclude|"
    "q|r[bpt]|ref|references|ruby|s|samp|section|small|span|strike|strong|su[bp]|time|translate|"
    "tt|u|var|wbr"
)
_HTML_TAG = re.compile(rf"<(/?(?:({_BLOCK_TAGS})|{_INLINE_TAGS}))(?=[\s/>])[^<>]*+>", re.I)
_CODE, _STRUCK = ("code", "kbd", "samp", "tt"), ("del", "s", "strike")
_SHOWN_BY_TAG = (
    dict.fromkeys(_CODE, OPEN_LITERAL)
    | {f"/{tag}": CLOSE_LITERAL for tag in _CODE}
    | dict.fromkeys(_STRUCK, OPEN_LITERAL + STRUCK)
    | {f"/{tag}": STRUCK + CLOSE_LITERAL for tag in _STRUCK}
)
_POWER = re.compile(r"<sup>(?<=\d<sup>)(?=[\d−-]|&minus;)")  # or ten cubed would read as 103
LINE_BREAK = "\x03"  # becomes one after parsing, so that it neither starts a list nor ends a link
# Signs that turned out to be text pass the tokenizer as control characters, which XML cannot hold.
_DISGUISES = {"[": "\x04", "{": "\x05", "<": "\x06", "=": "\x07"}

_PLAIN_BRACKETS = r"\[\[[^\[\]\n]*+\]\]|\[[^\[\]\n]*+\]"
_PLAIN = re.compile(_PLAIN_BRACKETS)
_PLAIN_OR_OPENER = re.compile(rf"({_PLAIN_BRACKETS})|\[")
_LONG_HEADING = re.compile(r"\n=(?=(?:=*+[^=\n]++){20})")
_LONGEST_CAPTION = 5  # paragraphs
_REREADINGS, _REREAD_ALLOWANCE = 10, 100_000


def tokens_of(prose: str) -> Iterator[list[Any]]:
    """The tokens of each paragraph.

    For a bracket that is never closed, the tokenizer reads to the paragraph's end and starts over.
    Where that could happen too often, only links with no brackets inside them are read.
    """
    text = _HTML_TAG.sub(_shown_by, _POWER.sub("^", prose))
    text = text.replace("<", _DISGUISES["<"]).replace("{", _DISGUISES["{"])
    text = _LONG_HEADING.sub("\n" + _DISGUISES["="], text)
    budget = _REREADINGS * len(text) + _REREAD_ALLOWANCE
    for paragraph in _paragraphs(text):
        doubtful = _PLAIN.sub("", paragraph).count("[")
        cost = doubtful * len(paragraph)
        if doubtful > limits.MARKUP_NESTING or cost > budget:
            paragraph = _PLAIN_OR_OPENER.sub(lambda found: found[1] or _DISGUISES["["], paragraph)
        else:
            budget -= cost
        # Bold and italics are left as text: they need not nest, which makes the tokenizer retry.
        yield (CTokenizer or Tokenizer)().tokenize(paragraph, 0, True)


def _shown_by(tag: re.Match[str]) -> str:
    return LINE_BREAK if tag[2] else _SHOWN_BY_TAG.get(tag[1].lower(), GAP)


def undisguised(text: str) -> str:
    for sign, disguise in _DISGUISES.items():
        text = text.replace(disguise, sign)
    return text


def _paragraphs(text: str) -> Iterator[str]:
    """Text cut at empty lines, except those in an image's caption."""
    held: list[str] = []
    depth = 0
    for paragraph in text.split("\n\n"):
        held.append(paragraph)
        depth += paragraph.count("[[") - paragraph.count("]]")
        if depth <= 0 or len(held) == _LONGEST_CAPTION:
            yield "\n".join(held)
            held, depth = [], 0
    yield "\n".join(held)
