"""The pages of a folder that are translations, and their languages.

A path or markup names a language, which the words have to bear out.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping

from suchlike.core.words import folded_words
from suchlike.loaders.readers.documents.copies import Texts
from suchlike.loaders.readers.documents.outline import Outline

TRANSLATED_SHARE = 0.25  # of the pages in a language, which have a counterpart in the main one
SAMPLED_PAGES = 20  # that tell a language
STOP_WORD_SHARE = 0.1

# A folder such as "fr/" or "pt-BR/", or the ".fr" of "post.fr.md".
_LANGUAGE_TAG = re.compile(r"(?:^|[/.])([a-z]{2})(?:[-_][A-Za-z]{2,4})?(?=/|\.\w+$)")


def find_translations(outlines: Mapping[str, Outline], text_of: Texts) -> dict[str, str]:
    """Return the language of each page that is not in the folder's main one, by its path."""
    by_language = defaultdict(list)
    for path, outline in outlines.items():
        tag = _LANGUAGE_TAG.search(path)
        by_language[outline.language or (tag[1] if tag else "")].append(path)
    if len(by_language) < 2:
        return {}
    # A site's own language is the one that its paths do not name.
    main = max(
        by_language.values(),
        key=lambda paths: (
            sum(1 if _LANGUAGE_TAG.search(path) else 2 for path in paths),
            paths is by_language.get("en"),
        ),
    )
    names = set(map(_untagged_name, main))
    translations: dict[str, str] = {}
    for language, paths in by_language.items():
        paired = sum(bool(outlines[it].language) or _untagged_name(it) in names for it in paths)
        if language and paths is not main and paired >= TRANSLATED_SHARE * len(paths):
            # "hr" and "it" are also departments.
            own, usual = (_stop_word_share(language, it, text_of) for it in (paths, main))
            if own > max(STOP_WORD_SHARE, 2 * usual):
                translations |= dict.fromkeys(paths, language)
    return translations


def _untagged_name(path: str) -> str:
    return posixpath.basename(_LANGUAGE_TAG.sub("", path))


def _stop_word_share(language: str, paths: list[str], text_of: Texts) -> float:
    import stopwordsiso

    stop_words = {word.encode() for word in stopwordsiso.stopwords(language)}
    sample = paths[:: max(1, len(paths) // SAMPLED_PAGES)] if stop_words else []
    words = folded_words(" ".join(map(text_of, sample)))
    return sum(word in stop_words for word in words) / max(len(words), 1)
