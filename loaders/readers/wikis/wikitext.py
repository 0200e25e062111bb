"""A page of wikitext to its prose, links and categories."""

import re
from typing import Any

from mwparserfromhell.parser import tokens

from suchlike.loaders.readers.pages import Link, Page
from suchlike.loaders.readers.pieces import CUT, STRUCK, struck_by_sentence
from suchlike.loaders.readers.wikis import wiki_names
from suchlike.loaders.readers.wikis.spans import (
    CLOSE,
    HEADING,
    ITEM,
    OPEN,
    OPEN_LITERAL,
    marked,
    marked_page,
)
from suchlike.loaders.readers.wikis.wiki import LinkKind, Wiki, decode_entities
from suchlike.loaders.readers.wikis.wiki_prose import GAP, UNREAD, part_prose
from suchlike.loaders.readers.wikis.wiki_tokens import LINE_BREAK, tokens_of, undisguised

# Entities are put back together, and decoded once nothing can be mistaken for markup.
_SIGNS = {
    tokens.HTMLEntityStart: "&",
    tokens.HTMLEntityNumeric: "#",
    tokens.HTMLEntityHex: "x",
    tokens.HTMLEntityEnd: ";",
    tokens.HeadingStart: HEADING,
}
_OPENERS = {tokens.WikilinkOpen, tokens.ExternalLinkOpen, tokens.TagOpenOpen}
_SEPARATORS = {tokens.WikilinkSeparator, tokens.ExternalLinkSeparator}

_TARGET_IN_ASIDE = re.compile(r"\[\[([^\[\]|\n]++)(?:\]\]|\|(?:[^\[\]]++|\[(?!\[)|\](?!\]))*+\]\])")
# The letters that some language joins to a link: small Latin, Greek, Cyrillic and Armenian ones,
# and those of Hebrew, Arabic, the scripts of India, and Georgian.
_TRAIL = re.compile(
    f"{CLOSE}([a-zß-öø-ÿā-žșțəʻʼά-ώа-џґ-ӿա-և"
    "\u05d0-\u05ea\u0621-\u064a\u0671-\u06d3\u0900-\u0963\u0971-\u0d7f\u10d0-\u10f0]+)"
)
_SWITCH = re.compile(r"__[^\W\d_a-z]{3,30}(?:_[^\W\d_a-z]{1,30}){0,3}__")
_QUOTES = re.compile("(''+)")
_STRUCK_WORDS = re.compile(f"{OPEN_LITERAL}{STRUCK}[^~]*+")
# A single line break is a space to the reader, so a sentence may run on after it.
_PROSE_LINE = rf"[^\s{LINE_BREAK}{HEADING}{CUT}]"
_RUNS_ON = re.compile(rf"\n{_PROSE_LINE}.*+(?:(?<![.!?:])\n{_PROSE_LINE}.*+)++")
_TABLE_ROW = re.compile(r"\n *(?:[|!]|\{\|).*")


def read_wikitext(title: str, wikitext: str, wiki: Wiki) -> Page | None:
    """The page, unless it is a disambiguation page. Like all XML, the text has no control codes.

    >>> page = read_wikitext("Mars", "{{Infobox}}'''Mars''' has two [[moon]]s.", Wiki())
    >>> page.text, page.links
    ('Mars has two moons.', [Link(target='Moon', start=13, end=18)])
    """
    parts = part_prose(wikitext)
    if (
        "__DISAMBIG__" in parts.prose
        or any(map(wiki_names.DISAMBIGUATION.fullmatch, parts.templates))
        or parts.templates.intersection(wiki_names.LOCAL_DISAMBIGUATION.get(wiki.base_language, ()))
    ):
        return None
    reader = _Reader(wiki, title)
    prose = "\n\n".join(map(reader.render, tokens_of(parts.prose)))
    for target in _TARGET_IN_ASIDE.findall("[[|".join(parts.asides)):
        reader.add_unshown(*wiki.resolve(wiki.absolute(target, title)))
    if wiki.base_language not in wiki_names.LANGUAGES_WITHOUT_TRAILS:
        prose = _TRAIL.sub(lambda trail: trail[1] + CLOSE, prose)
    page = marked_page(title, _tidy(prose), reader.shown)
    page.links += map(Link, reader.unshown)
    page.categories, page.url = list(dict.fromkeys(reader.categories)), wiki.url_of(title)
    page.other_text = "\n".join(parts.code)
    return page


class _Reader:
    """Turns tokens into text with marked labels, and collects what links point at."""

    def __init__(self, wiki: Wiki, page: str) -> None:
        self.wiki = wiki
        self.page = page
        self.shown: list[str] = []  # a target for each marked label
        self.unshown: list[str] = []
        self.categories: list[str] = []

    def render(self, paragraph: list[Any]) -> str:
        text: list[str] = []
        target: str | None = None  # what stood before the open link's separator
        outer: list[tuple[list[str], str | None, Any]] = []
        for token in paragraph:
            kind = type(token)
            if kind is tokens.Text:
                text.append(token["text"])
            elif kind in _OPENERS:
                outer.append((text, target, token))
                text, target = [], None
            elif kind in _SEPARATORS:
                text, target = [], "".join(text)
            elif kind is tokens.WikilinkClose:
                shown = self._link(target, "".join(text))
                text, target, _ = outer.pop()
                text.append(shown)
            elif kind is tokens.ExternalLinkClose:
                label, labelled = text, target is not None
                text, target, opener = outer.pop()
                if labelled or not opener.brackets:
                    text += label
            elif kind is tokens.TagCloseSelfclose:  # a list's bullet, or a rule
                text, target, opener = outer.pop()
                text.append(LINE_BREAK + ITEM * (opener.wiki_markup in ("*", "#")))
            else:
                text.append(_SIGNS.get(kind, ""))
        return "".join(text)

    def _link(self, target: str | None, label: str) -> str:
        """What a link shows. `target` is None if it has no bar."""
        typed = label if target is None else target
        whole = self.wiki.absolute(typed, self.page)
        kind, title = self.wiki.resolve(whole)
        if kind is LinkKind.UNSHOWN or kind is LinkKind.CATEGORY:
            self.add_unshown(kind, title)
            for _ in range(label.count(OPEN)):  # the links in a caption
                self.unshown.append(self.shown.pop())
            return GAP
        if target is None:
            label = label.strip().removeprefix(":")
            if whole != typed and label.endswith("/"):
                label = label.strip("./") or whole
        if kind is not LinkKind.ARTICLE or OPEN in label:  # of nested links, the inner one counts
            return label
        self.shown.append(title)
        return marked(label.replace(LINE_BREAK, " "))

    def add_unshown(self, kind: LinkKind, title: str) -> None:
        if kind is LinkKind.ARTICLE:
            self.unshown.append(title)
        elif kind is LinkKind.CATEGORY:
            self.categories.append(title)


def _tidy(text: str) -> str:
    text = "\n".join(_without_quotes(line) if "''" in line else line for line in text.split("\n"))
    text = "\n" + _SWITCH.sub("", undisguised(text)).replace(GAP, "").replace(UNREAD, CUT)
    # Rows of a table that a template opens or closes.
    text = _TABLE_ROW.sub(lambda row: marked("") * row[0].count(OPEN), text)
    text = _RUNS_ON.sub(lambda lines: "\n" + lines[0][1:].replace("\n", " "), text)
    text = _STRUCK_WORDS.sub(lambda words: struck_by_sentence(words[0]), text)
    return decode_entities(text.replace(LINE_BREAK, "\n"))


def _without_quotes(line: str) -> str:
    """A line without bold and italics, but with the apostrophes that stand next to them."""
    parts = _QUOTES.split(line)
    runs = [len(run) for run in parts[1::2]]
    parts[1::2] = ["'" * (1 if run == 4 else run - 5) for run in runs]
    italics, bolds = sum(run not in (3, 4) for run in runs), sum(run > 2 for run in runs)
    if italics % 2 and bolds % 2 and 3 in runs:
        # One bold is then an apostrophe and italics, most likely after a one-letter word.
        places = [2 * index for index, run in enumerate(runs) if run == 3]
        best = min(places, key=lambda at: (parts[at][-1:] in " ", parts[at][-2:-1] not in " "))
        parts[best + 1] = "'"
    return "".join(parts)
