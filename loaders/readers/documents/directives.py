"""Carries out what generators act on before they parse Markdown: tags, shortcodes and comments.

Code is matched only to be passed over, as it often shows those very things.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass, field

from suchlike.loaders.readers.documents.generators import OBSIDIAN, Generator
from suchlike.loaders.readers.pieces import CUT

BAR = "\x03"  # stands for a "|" in code or in a wiki link, where it must not end a table's cell
LONGEST_ADDRESS = 500  # with the tag around it

# A name may hold a pair of brackets, as in [[Array [C]|arrays]].
WIKI_LINK = r"\[\[(?:[^\[\]\n]++|\[[^\[\]\n]*+\])++\]\]"

# The attributes of a tag in MDX: as in HTML, or with JavaScript between braces.
_ATTRIBUTE = r"""\s++[\w-]++(?:="[^"<]*+"|='[^'<]*+'|(?!=))"""
_EXPRESSION = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"

_DIRECTIVE = re.compile(
    rf"""
      (?P<fence> ^[ \t>]*+ (?:[-*+][ ]|\d+\.[ ])? (?P<fence_mark> `{{3,}}+(?=[^`\n]*+$) | ~{{3,}}+ )
                 (?s:.*?) (?: ^[ \t>]*+ (?P=fence_mark) [`~]*+ [ \t]*+$ | \Z ) )
    | (?P<hidden_line> ^[ \t]*+ (?:
          (?:id|collapsed|heading|card-[\w-]++|query-[\w-]++|logseq\.[\w.-]++|background-color
            |(?:cre|upd)ated-at)::[ ].* | \#\+(?:BEGIN|END)_(?!QUERY|SRC).* ) \n? )
    | (?P<property> ^[ \t]*+ [\w.-]++::[ ] )
    | (?P<component> <[a-zA-Z][\w.]*+ (?:{_ATTRIBUTE})*+
                     (?:\s++[\w-]++={_EXPRESSION} (?:{_ATTRIBUTE})*+)++ \s*+/?> )
    | (?P<spaced_address> \]\( [^()\s"<>{{\[]++ [ ] [^()\n"<>{{]++ (?<=\w) \) )
    | (?P<module> ^import[ ] (?:[\w*, ]*+ (?:\{{[\w\s,]*+\}}[ ]from[ ])?) ['"][^'"\n]++['"];?[ ]*+$
                | ^export[ ](?:const|function|default)[ ] .*+ (?:\n.++)*+ )
    | (?P<escaped> \\[`$%{{=] )
    | (?P<code> (?<!`)(?P<ticks>`{{1,3}}+)(?!`)
                (?:[^`\n]|(?!(?P=ticks)(?!`))`++){{1,2000}}+ (?P=ticks) )
    | (?P<wiki_link> {WIKI_LINK} )
    | (?P<comment> %% | <!-- | \{{/\* | :LOGBOOK: | \#\+BEGIN_(?:QUERY|SRC) )
    | (?P<shortcode> \{{\{{[<%] (?:[^{{}}]|\{{(?!\{{)|\}}(?!\}})){{1,4000}}+ \}}\}} )
    | (?P<liquid> \{{% [^{{}}]{{1,4000}}+ (?<=%)\}} )
    | (?P<variable> \{{\{{ [^{{}}]{{1,500}}+ \}}\}} | \(\([\da-f-]{{36}}\)\) )
    | (?<![a-zA-Z\d=^]) (?P<highlight> (?P<pen>==|\^\^) (?=[^\s=^>]) [^\n=^`%]++ (?<=\S) (?P=pen) )
    """,
    re.M | re.X,
)
_COMMENT_ENDS = {
    "%%": "%%",
    "<!--": "-->",
    "{/*": "*/}",
    ":LOGBOOK:": ":END:",
    "#+BEGIN_QUERY": "#+END_QUERY",
    "#+BEGIN_SRC": "#+END_SRC",
}
_NAME = re.compile(r"\{[{%][<%-]?\s*+(/?)\s*+([\w./-]*)")
_SHOWS_CODE = re.compile(r"code|highlight|^hl$|mermaid|katex|math|chart|diagram|goat|terminal")
_ADDRESS = re.compile(
    r"""\{\{[<%]\s*(?:rel)?ref\s+(?:path=)?["`]?([^"`\s][^"`]*?)["`]?(?:\s+\w+=.*|\s*[>%]\}\})"""
    r"""|\{%-?\s*(?:link|post_url)\s+(\S.*?)\s*-?%\}"""
    r"""|\{\{-?\s*["']([^"']++)["']\s*\|\s*(?:\w+_url|prepend: *site\.\w*url).*"""
    r"""|\{\{-?\s*site\.\w*url\s*-?\}\}"""
)
_EMBED = re.compile(rf"\{{\{{embed ({WIKI_LINK}) *\}}\}}")
_ESCAPE = re.compile(r"(?<=\{\{[<%])/\*|\*/(?=[>%]\}\})|\{%-? *(?:end)?raw *-?%\}")
# Liquid's tags that only steer. Any other may put words on the page.
_SILENT = re.compile(r"end\w+|if|elsif|else|unless|case|when|for|assign|capture|break|continue")


@dataclass
class Expanded:
    markdown: str = ""
    has_shortcodes: bool = False
    code: list[str] = field(default_factory=list)  # blocks that were taken out
    # From each of these lines on, that many lines of the source are missing before it.
    shifts: list[tuple[int, int]] = field(default_factory=lambda: [(0, 0)])

    def source_line(self, line: int) -> int:
        after = bisect_right(self.shifts, line, key=lambda shift: shift[0])
        return line + self.shifts[after - 1][1]


def expand(body: str, generator: Generator) -> Expanded:
    r"""Markdown with addresses in place of tags for them, and a mark for what else tags show.

    >>> expand('[a]({{< ref "b.md" >}}) is {{< param size >}}%%x%%.', OBSIDIAN).markdown
    '[a](b.md) is ….'
    """
    return _Expander(body, generator).expanded()


class _Expander:
    def __init__(self, body: str, generator: Generator) -> None:
        self.body, self.generator = body, generator
        self.result = Expanded()
        self.done = 0
        self.closed_shortcodes = set(re.findall(r"\{\{[<%]\s*+/\s*+([\w./-]++)", body))
        self.missing_ends: set[str] = set()  # to look for one again and again would be quadratic

    def expanded(self) -> Expanded:
        kept, line = [], 0
        while found := _DIRECTIVE.search(self.body, self.done):
            before, self.done = self.body[self.done : found.start()], found.end()
            shown = self._shown(found.lastgroup or "", found[0])
            kept += [before, shown]
            line += before.count("\n") + shown.count("\n")
            if lost := self.body.count("\n", found.start(), self.done) - shown.count("\n"):
                starts_line = found.start() == 0 or self.body[found.start() - 1] == "\n"
                shifts = self.result.shifts
                shifts.append((max(line + (not starts_line), shifts[-1][0]), shifts[-1][1] + lost))
        self.result.markdown = "".join(kept) + self.body[self.done :]
        return self.result

    def _shown(self, kind: str, typed: str) -> str:
        if kind in ("fence", "escaped"):
            return typed
        if kind in ("code", "wiki_link"):
            return _as_code(_ESCAPE.sub("", typed) if self.generator.builds_site else typed)
        if kind == "comment":
            is_comment = typed != "%%" or not self.generator.builds_site
            end = re.escape(_COMMENT_ENDS[typed])
            return "" if is_comment and self._up_to(end) is not None else typed
        if kind == "property":  # Logseq and Dataview show each on a line of its own
            return re.sub(r"(?=\S)", "<br>", typed, count=1)
        if kind == "component":
            return " ".join(re.sub(rf"\s[\w-]++={_EXPRESSION}", "", typed).split())
        if kind == "spaced_address":  # which the generators allow, though CommonMark does not
            return typed.replace(" ", "%20")
        if kind == "highlight":
            return typed[2:-2]
        if kind in ("hidden_line", "module"):
            return ""
        if len(typed) <= LONGEST_ADDRESS and (address := _ADDRESS.fullmatch(typed)):
            return "".join(address.groups("")).replace(" ", "%20")
        if embed := _EMBED.fullmatch(typed):
            return _as_code(embed[1])
        if kind == "variable":
            return typed if self.generator == OBSIDIAN else CUT
        return self._shown_by_shortcode(typed) if kind == "shortcode" else self._shown_by_tag(typed)

    def _shown_by_shortcode(self, typed: str) -> str:
        if typed[3:5] == "/*":  # an example of a shortcode
            return _ESCAPE.sub("", typed).replace("<", "&lt;")
        self.result.has_shortcodes = True
        closes, name = _name_of(typed)
        if closes:
            return ""
        if name not in self.closed_shortcodes or typed[:-3].rstrip().endswith("/"):
            return CUT
        if _SHOWS_CODE.search(name):
            return self._code_up_to(rf"\{{\{{[<%]\s*/\s*{re.escape(name)}\s*[>%]\}}\}}")
        return ""

    def _shown_by_tag(self, typed: str) -> str:
        name = _name_of(typed)[1]
        end = rf"\{{%-?\s*end{re.escape(name)}\s*-?%\}}"
        if name == "highlight":
            return self._code_up_to(end)
        if name in ("raw", "comment") and (enclosed := self._up_to(end)) is not None:
            return enclosed if name == "raw" else ""
        return "" if _SILENT.fullmatch(name) else CUT

    def _code_up_to(self, end: str) -> str:
        if (enclosed := self._up_to(end)) is None:
            return CUT
        if "\n" not in enclosed:
            return f"``` {_as_code(enclosed)} ```"
        self.result.code.append(enclosed)
        return "\n"

    def _up_to(self, end: str) -> str | None:
        """Passes over the text up to a pattern, and gives it, if the pattern comes at all."""
        found = None if end in self.missing_ends else re.compile(end).search(self.body, self.done)
        if found is None:
            self.missing_ends.add(end)
            return None
        enclosed, self.done = self.body[self.done : found.start()], found.end()
        return enclosed


def _name_of(tag: str) -> tuple[bool, str]:
    """Whether a shortcode or a Liquid tag closes another, and its name."""
    found = _NAME.match(tag)
    return (bool(found[1]), found[2]) if found else (False, "")


def _as_code(typed: str) -> str:
    return typed.replace("\\|", BAR).replace("|", BAR)
