"""The titles of a folder's notes, and which note each link means."""

import posixpath
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import PurePosixPath
from urllib.parse import unquote

from suchlike.core import limits
from suchlike.core.names import name_key
from suchlike.loaders.corpus.formats.front_matter import FrontMatter
from suchlike.loaders.corpus.formats.pieces import tidy_name, tidy_names

_FOLDER_PAGES = ("index", "_index", "readme")
_SUFFIX = re.compile(r"\.(?:md|markdown|mdown|mdx|html?)$", re.I)


def _key(path: str) -> str:
    # Not `name_key`: "_index" and "index" are different files.
    return unicodedata.normalize("NFC", _SUFFIX.sub("", path)).casefold().strip("/")


class Vault:
    """Notes, known by their paths within the folder."""

    def __init__(self, notes: Mapping[str, FrontMatter]) -> None:
        wanted = {path: matter.title or _file_title(path) for path, matter in notes.items()}
        self.titles = _distinct(wanted)
        self.aliases: dict[str, list[str]] = {}
        self._by_path: dict[str, list[str]] = defaultdict(list)
        self._by_ending: dict[str, str] = {}
        self._by_name: dict[str, str] = {}
        nearest_first = sorted(notes, key=lambda path: (path.count("/"), path))
        for path in nearest_first:
            self._by_path[_key(path)].append(path)
            parts = _key(path).split("/")
            for start in range(len(parts)):
                self._by_ending.setdefault("/".join(parts[start:]), path)
            self._by_name.setdefault(name_key(self.titles[path]), path)
        for path in nearest_first:
            names = tidy_names([*notes[path].aliases, wanted[path], _file_title(path)])
            self.aliases[path] = [name for name in names if name != self.titles[path]]
            for name in names:
                self._by_name.setdefault(name_key(name), path)
            for address in notes[path].addresses:
                whole = address if address.startswith("/") else _beside(path, address)
                self._by_ending.setdefault(_key(whole), path)

    def title_of_wiki_link(self, target: str, source: str) -> str | None:
        """As in Obsidian: a path, else the nearest file of that name; then a title or alias."""
        found = (
            ("/" in target and self._at(target.lstrip("/")))
            or self._at(_beside(source, target))
            or self._by_ending.get(_key(target))
            or self._by_name.get(name_key(_SUFFIX.sub("", target)))
        )
        return self.titles[found] if found else None

    def title_of_address(self, address: str, source: str) -> str | None:
        """The note at a link's address, in the folder or on the site built from it."""
        path = unquote(re.split("[#?]", address, maxsplit=1)[0]).replace("\\", "/")
        if not path or re.match(r"[a-zA-Z][\w+.-]*:|//", address):
            return None
        if path.startswith("/"):  # the site may be published under a folder of its own
            places = [path[1:], path[1:].partition("/")[2] or path[1:]]
        else:  # a site may publish "a.md" as "a/", which moves its links down a level
            places = [_beside(source, path), _beside(f"{_SUFFIX.sub('', source)}/", path)]
        files = [
            posixpath.normpath(posixpath.join(place, page))
            for place in places
            for page in ("", *_FOLDER_PAGES)
        ]
        endings = [path, posixpath.join(path, "index"), posixpath.join(path, "_index"), places[0]]
        found = next(filter(None, map(self._at, files)), None) or next(
            filter(None, (self._by_ending.get(_key(ending)) for ending in endings)), None
        )
        return self.titles[found] if found else None

    def _at(self, path: str) -> str | None:
        """The note at a path in any letter case, but in that very case if there is one."""
        notes = self._by_path.get(_key(path), [])
        exact = [note for note in notes if path in (note, _SUFFIX.sub("", note))]
        return next(iter(exact or notes), None)


def _beside(source: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), path))


def _file_title(path: str) -> str:
    file = PurePosixPath(path)
    name = file.parent.name if file.stem.lower() in _FOLDER_PAGES else ""
    return tidy_name(name or file.stem) or file.name


def _distinct(wanted: dict[str, str]) -> dict[str, str]:
    """Titles that several notes share get the note's folder, or failing that its whole path.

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
