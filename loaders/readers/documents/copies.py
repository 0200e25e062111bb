"""The pages of a folder that repeat others: copies and print versions.

Each would be its original's best match. Names and markup only raise a suspicion, which the words
have to bear out.
"""

import math
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from suchlike.core.words import folded_words
from suchlike.loaders.readers.documents.markup import FORMATS, Markup, format_of, markup_of
from suchlike.loaders.readers.documents.outline import Outline

SHINGLE_WORDS = 4
COPIED_SHARE = 0.8  # of a copy's shingles, which are its runs of so many words

_PRINT_VERSION = re.compile(r"(?<![a-z])(?:print(?:able)?|amp)(?=/|\.\w+$)", re.I)

Texts = Callable[[str], str]  # gives the content of the page at a path


def find_copies(outlines: Mapping[str, Outline], text_of: Texts) -> dict[str, str]:
    """Map the path of each copy to that of the page from which it has most."""
    suspects = {path: _shingles(text_of(path)) for path in _suspects(outlines)}
    wanted = set[int]().union(*suspects.values())
    sources: dict[int, str] = {}
    for path in outlines:
        if wanted and path not in suspects and markup_of(path) is not Markup.PLAIN:
            found = wanted & _shingles(text_of(path))
            sources.update(dict.fromkeys(found, path))
            wanted -= found
    copies = {}
    for path, shingles in suspects.items():
        shared = Counter(sources[shingle] for shingle in shingles if shingle in sources)
        if shared.total() > COPIED_SHARE * len(shingles):
            copies[path] = max(sorted(shared), key=shared.__getitem__)
    return copies


def _suspects(outlines: Mapping[str, Outline]) -> Iterator[str]:
    """Give the print versions, and all but the best of the pages that share a sign of identity.

    Those signs are the canonical URL, the very words, and the path without its suffix. Notes and
    text files are written by hand, and are never suspects.
    """

    def precedence(path: str) -> tuple[int, float, int]:
        # The more of its canonical URL a page's own path has, the less is left for the site's.
        rest_of_url = len(outlines[path].site_url) or math.inf
        return FORMATS.index(format_of(path)), rest_of_url, len(path)

    seen: set[object] = set()
    for path in sorted(outlines, key=precedence):
        outline = outlines[path]
        signs = {outline.canonical, outline.digest, posixpath.splitext(path)[0]} - {"", None}
        is_generated = markup_of(path) in (Markup.HTML, Markup.BINARY)
        if is_generated and (signs & seen or _PRINT_VERSION.search(path)):
            yield path
        else:
            seen |= signs


def _shingles(text: str) -> set[int]:
    words = folded_words(text)
    return set(map(hash, zip(*(words[at:] for at in range(SHINGLE_WORDS)), strict=False)))
