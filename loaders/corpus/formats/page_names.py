"""The titles and other names of a folder's pages."""

import posixpath
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import NamedTuple
from urllib.parse import unquote

from suchlike.core import limits
from suchlike.core.names import name_key
from suchlike.loaders.corpus.formats.generators import DOCUSAURUS, LOGSEQ, OBSIDIAN, Generator
from suchlike.loaders.corpus.formats.markup import Markup, markup_of, without_compression
from suchlike.loaders.corpus.formats.outline import Outline
from suchlike.loaders.corpus.formats.pieces import tidy_name, tidy_names

FOLDER_PAGES = ("index", "_index", "readme")
POST_DATE = re.compile(r"^\d{4}-\d\d?-\d\d?-(?=.)")
NUMBER_PREFIX = re.compile(r"(?<![^/])\d+ *[-_.]+ *(?=[^-_.\s\d/])")  # orders a sidebar

_SERIAL = re.compile(r"\S*\d\S*")  # such as "001" or "PMC3217"
_JOURNAL = re.compile(r"(?:^|/)journals/(\d{4})_(\d\d)_(\d\d)\.")


class PageNames(NamedTuple):
    title: str  # no other page of the folder has it
    aliases: list[str]
    lookup_names: list[str]
    untitled: bool
    is_qualified: bool = False  # its place was added to a title that others have too


def name_pages(outlines: Mapping[str, Outline], generator: Generator) -> dict[str, PageNames]:
    file_names = {path: _file_name(path, generator) for path in outlines}
    headings = Counter(name_key(outline.heading) for outline in outlines.values())
    window_titles = Counter(outline.window_title for outline in outlines.values())

    def window_title(outline: Outline) -> str:
        """Unless it is the site's name, which most pages then have."""
        is_own = window_titles[outline.window_title] <= max(1, len(outlines) // 2)
        return outline.window_title if is_own else ""

    def wanted_title(path: str, outline: Outline) -> str:
        # A heading that several pages share comes from a template, as "Overview" does.
        is_own = headings[name_key(outline.heading)] == 1
        is_own = is_own or name_key(outline.heading) == name_key(file_names[path])
        # In these programs a note's name is its title, unless it is only a number.
        is_named = generator in (OBSIDIAN, LOGSEQ) and any(map(str.isalpha, file_names[path]))
        heading = outline.heading if is_own and not is_named else ""
        return outline.title or heading or window_title(outline) or file_names[path]

    wanted = {path: wanted_title(path, outline) for path, outline in outlines.items()}
    names = {}
    for path, title in _distinct(wanted).items():
        outline, file_name = outlines[path], file_names[path]
        # A text file that is numbered, or that is the whole corpus, is not about its name.
        untitled = markup_of(path) is Markup.PLAIN and (
            len(outlines) == 1 or bool(_SERIAL.fullmatch(file_name))
        )
        aliases = [] if untitled else tidy_names([*outline.aliases, wanted[path]])
        heading = (
            "" if outline.title or headings[name_key(outline.heading)] > 1 else outline.heading
        )
        others = [] if untitled else tidy_names([file_name, heading])
        names[path] = PageNames(
            title,
            [name for name in aliases if name != title],
            [name for name in others if name != title and name not in aliases],
            untitled,
            title != wanted[path],
        )
    return names


def _file_name(path: str, generator: Generator) -> str:
    """The name that a page has by its file alone.

    >>> _file_name("pages/tools___What%3F.md", LOGSEQ), _file_name("kilns/index.md", LOGSEQ)
    ('tools/What?', 'kilns')
    """
    folder, file = posixpath.split(without_compression(path))
    name = posixpath.splitext(file)[0]
    if journal := _JOURNAL.search(path):
        with suppress(ValueError):
            return _journal_title(date(*map(int, journal.groups())))
    if name.lower() in FOLDER_PAGES:
        name = posixpath.basename(folder) or name
    if "_posts" in folder.split("/"):
        name = POST_DATE.sub("", name)
    elif generator == DOCUSAURUS:
        name = NUMBER_PREFIX.sub("", name)
    return tidy_name(unquote(name.replace("___", "/"))) or file


def _journal_title(day: date) -> str:
    """As Logseq writes it, unless told otherwise.

    >>> _journal_title(date(2021, 5, 22))
    'May 22nd, 2021'
    """
    month = "JanFebMarAprMayJunJulAugSepOctNovDec"[3 * day.month - 3 :][:3]
    ending = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}.get(day.day, "th")
    return f"{month} {day.day}{ending}, {day.year}"


def _distinct(wanted: dict[str, str]) -> dict[str, str]:
    """Titles that several pages share get the page's folder, or failing that its whole path.

    >>> _distinct({"gods/Mars.md": "Mars", "planets/Mars.md": "Mars"})["gods/Mars.md"]
    'Mars (gods)'
    """
    titles = dict(wanted)
    for place_of in (posixpath.dirname, str):
        uses = Counter(map(name_key, titles.values()))
        for path, title in titles.items():
            if uses[name_key(title)] > 1 and (place := tidy_name(place_of(path))):
                half = limits.NAME_CHARACTERS // 2 - 2
                titles[path] = f"{wanted[path][:half]} ({place[-half:]})"
    return titles
