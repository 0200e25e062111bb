"""Parts a page's prose from its templates, notes and tables, in time linear in its length.

MediaWiki also takes these out before it parses the rest. Here it spares the tokenizer half of the
page, and the constructs on which it is slowest.
"""

import re
from dataclasses import dataclass, field

from suchlike.loaders.readers.wikis import wiki_names

# Stands where something was taken out, so that its neighbours do not join into new markup.
GAP = "\x7f"
# Stands where a reader sees words that are not read. No title can hold it.
UNREAD = "\x12"

_CODE_TAGS = (
    "categorytree|ce|chem|graph|hiero|includeonly|inputbox|mapframe|maplink|math|pre|score|source|"
    "syntaxhighlight|templatedata|templatestyles|timeline"
)
_SOURCE_TAGS = ("pre", "source", "syntaxhighlight")
_UNSEEN_TAGS = ("includeonly", "templatestyles")
_ASIDE_TAGS = "gallery|imagemap|indicator|ref|references"
_COMMENT_OR_TAG = re.compile(
    rf"<(?:!--|(?:(?P<code>{_CODE_TAGS})|(?P<aside>{_ASIDE_TAGS})|nowiki)(?=[\s/>])[^<>]*+>)", re.I
)
_CLOSERS = {
    name: re.compile(rf"</{name}\s*>", re.I)
    for name in f"{_CODE_TAGS}|{_ASIDE_TAGS}|nowiki".split("|")
}
_AS_TEXT = {ord(sign): f"&#{ord(sign)};" for sign in "[]{}<>|'=*:_!"}

_BRACES = re.compile(r"\{\{+|\}\}+")
_TEMPLATE_NAME = re.compile(r"\{\{([^|{}]{1,60})[|}]")
_PARAMETER = re.compile(r"\|((?:\[\[[^\[\]]*\]\]|[^|])*)")
_SHORT_TEMPLATE = 400
_RANGE_WORDS = {"-", "–", "and", "by", "or", "to", "x"}

_TABLE_EDGE = re.compile(
    r"\n[ \t:\x7f\x12]*+(?:(\{\|)|\|\}(?!\}))|<(table)\b[^<>]*+>|</table>", re.I
)
_HATNOTE = re.compile(r"\n:++ *''.*")

Span = tuple[int, int]


@dataclass
class Parts:
    """A page's wikitext, sorted by what a reader sees of it."""

    prose: str = ""
    asides: list[str] = field(default_factory=list)  # their links count, but not their words
    code: list[str] = field(default_factory=list)  # blocks of it
    templates: set[str] = field(default_factory=set)


def part_prose(wikitext: str) -> Parts:
    parts = Parts()
    text = _without_templates(_without_tags(wikitext, parts), parts)
    text = _without_tables("\n" + text, parts)
    parts.asides += _HATNOTE.findall(text)
    parts.prose = _HATNOTE.sub("", text)
    return parts


def _without_tags(text: str, parts: Parts) -> str:
    """Take out comments, and the tags whose content is not parsed with the page."""
    kept, done = [], 0
    unclosed = set()  # looking for the same end again and again would be quadratic
    while tag := _COMMENT_OR_TAG.search(text, done):
        kept.append(text[done : tag.start()])
        done = tag.end()
        if tag[0] == "<!--":
            end = text.find("-->", done)
            done = len(text) if end < 0 else end + 3
            continue
        kept.append(GAP)
        name = (tag["code"] or tag["aside"] or "nowiki").casefold()
        if tag[0].endswith("/>") or name in unclosed or name not in _CLOSERS:
            continue
        closer = _CLOSERS[name].search(text, done)
        if closer is None:
            unclosed.add(name)
            continue
        content, done = text[done : closer.start()], closer.end()
        if name == "nowiki":
            kept.append(content.translate(_AS_TEXT))
        elif name in _SOURCE_TAGS and "inline" in tag[0]:
            kept.append(f"<code>{content.translate(_AS_TEXT)}</code>")
        elif name in _SOURCE_TAGS:
            parts.code.append(content)
            kept.append("<br>")
        elif tag["code"] and name not in _UNSEEN_TAGS:
            kept.append(UNREAD)
        elif tag["aside"] and "[[" in content:
            parts.asides.append(_without_tags(content, parts))
    return "".join(kept) + text[done:]


def _without_templates(text: str, parts: Parts) -> str:
    opened: list[Span] = []  # runs of opening braces, which are used up from the right
    spans: list[Span] = []
    for run in _BRACES.finditer(text):
        here, end = run.span()
        if text[here] == "{":
            opened.append((here, end))
            continue
        while opened and end - here >= 2:
            first, last = opened.pop()
            width = min(last - first, end - here, 3)
            last, here = last - width, here + width
            _add_outermost(spans, last, here)
            if last - first >= 2:
                opened.append((first, last))
    kept, done = [], 0
    for start, end in spans:
        template = text[start:end]
        shown = _shown_by(template, parts)
        # One of several lines that starts a line is a box, beside the sentence that follows it.
        is_box = "\n" in template and text[start - 1 : start] in ("", "\n", "}")
        kept.append(text[done:start] + (GAP if is_box and shown == UNREAD else shown))
        done = end
    return "".join(kept) + text[done:]


def _add_outermost(spans: list[Span], start: int, end: int) -> None:
    while spans and spans[-1][0] >= start:
        spans.pop()
    spans.append((start, end))


def _shown_by(template: str, parts: Parts) -> str:
    """The words that a template adds to its sentence where they are known, or else a cut."""
    found = _TEMPLATE_NAME.match(template)
    name = found[1].replace("_", " ").strip().lower() if found else ""
    parts.templates.add(name)
    shown = wiki_names.SIGN_TEMPLATES.get(name, "")
    wanted = wiki_names.WORD_TEMPLATES.get(name)
    if wanted and len(template) < _SHORT_TEMPLATE and "{{" not in template[2:]:
        values = [value for value in _PARAMETER.findall(template[:-2]) if "=" not in value]
        if wanted.stop == 2 and not wanted.start and _RANGE_WORDS.intersection(values[1:2]):
            wanted = slice(0, 4)  # as in {{convert|5|to|9|km}}
        for value in values[wanted]:
            template = template.replace(f"|{value}", "|", 1)
        if words := " ".join(values[wanted]):
            shown = wiki_names.TEMPLATE_FORMS.get(name, "{}").format(words)
    parts.asides.append(template)
    return shown or (GAP if wiki_names.WORDLESS_TEMPLATE.fullmatch(name) else UNREAD)


def _without_tables(text: str, parts: Parts) -> str:
    opened: list[int] = []
    spans: list[Span] = []
    for edge in _TABLE_EDGE.finditer(text):
        if edge.lastindex:
            opened.append(edge.start())
        elif opened:
            _add_outermost(spans, opened.pop(), edge.end())
    kept, done = [], 0
    for start, end in spans:
        kept.append(text[done:start])
        parts.asides.append(text[start:end])
        done = end
    return "\n".join([*kept, text[done:]])
