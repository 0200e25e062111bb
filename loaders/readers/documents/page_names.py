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
from suchlike.loaders.readers.documents.generators import DOCUSAURUS, LOGSEQ, OBSIDIAN, Generator
from suchlike.loaders.readers.documents.markup import Markup, markup_of, without_compression
from suchlike.loaders.readers.documents.outline import Outline
from suchlike.loaders.readers.pieces import tidy_name, tidy_names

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
    language: str = ""  # of a translation


def name_pages(
    outlines: Mapping[str, Outline], generator: Generator, languages: Mapping[str, str]
) -> dict[str, PageNames]:
    """Name each page. `languages` has those of the translations, by their paths."""
    file_names = {path: _file_name(path, generator) for path in outlines}
    outlines = _without_boilerplate(outlines, file_names, languages)
    wanted = {path: _title(outlines[path], file_names[path], generator) for path in outlines}
    uses = Counter(map(name_key, wanted.values()))
    for path, language in languages.items():  # the original keeps the plain title
        if uses[name_key(wanted[path])] > 1:
            wanted[path] = f"{wanted[path][: limits.NAME_CHARACTERS // 2]} ({language})"
    names = {}
    for path, title in _distinct(wanted).items():
        outline, file_name, is_qualified = outlines[path], file_names[path], title != wanted[path]
        language = languages.get(path, "")
        # A text file that is numbered, or that is the whole corpus, is not about its name.
        if markup_of(path) is Markup.PLAIN and (len(outlines) == 1 or _SERIAL.fullmatch(file_name)):
            names[path] = PageNames(title, [], [], True, is_qualified, language)
            continue
        aliases = [name for name in tidy_names([*outline.aliases, wanted[path]]) if name != title]
        others = tidy_names([file_name, outline.heading])
        lookup_names = [name for name in others if name != title and name not in aliases]
        names[path] = PageNames(title, aliases, lookup_names, False, is_qualified, language)
    return names


def _without_boilerplate(
    outlines: Mapping[str, Outline], file_names: Mapping[str, str], languages: Mapping[str, str]
) -> dict[str, Outline]:
    """Less the headings that come from a template, as "Overview" does, and the site's own name."""
    headings = Counter(
        (name_key(it.heading), languages.get(path)) for path, it in outlines.items() if it.heading
    )
    window_titles = Counter(outline.window_title for outline in outlines.values())
    kept = {}
    for path, outline in outlines.items():
        heading = outline.heading and name_key(outline.heading)
        if headings[heading, languages.get(path)] > 1 and heading != name_key(file_names[path]):
            outline = outline._replace(heading="")
        if outline.window_title and window_titles[outline.window_title] > max(
            1, len(outlines) // 2
        ):
            outline = outline._replace(window_title="")
        kept[path] = outline
    return kept


def _title(outline: Outline, file_name: str, generator: Generator) -> str:
    # In these programs a note's name is its title. One that is only a number says too little.
    if generator in (OBSIDIAN, LOGSEQ) and any(map(str.isalpha, file_name)):
        return outline.title or file_name
    return outline.title or outline.heading or outline.window_title or file_name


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
        keys = list(map(name_key, titles.values()))
        uses = Counter(keys)
        if len(uses) == len(titles):
            break
        for path, key in zip(titles, keys, strict=True):
            if uses[key] > 1 and (place := tidy_name(place_of(path))):
                half = limits.NAME_CHARACTERS // 2 - 2
                titles[path] = f"{wanted[path][:half]} ({place[-half:]})"
    return titles
