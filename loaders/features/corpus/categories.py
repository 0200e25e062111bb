"""What a category's name says about its pages."""

import re
from functools import lru_cache
from typing import NamedTuple

from suchlike.core.english import PREPOSITIONS, is_plural, may_be_english, singular
from suchlike.loaders.features.corpus.noun_phrases import VAGUE

# Categories about the page and not its subject, as the largest wikis and note-takers name them.
_MAINTENANCE = re.compile(
    r"""
    \b(?:wikipedia|wikidata|wikiproject|cs1|webarchive|disambiguation|stubs?)\b
    | ^(?:all\ )?(?:\w+\ )?(?:articles|pages|redirects)\ (?:with|without|using|needing|lacking
        |containing|to|that|from|which|in\ need)\b
    | ^(?:all\ .*|featured\ |good\ |spoken\ )(?:articles|pages|lists)\b
    | ^use\ .*(?:dates|english)\b | ^(?:commons\ category|coordinates\ (?:on|not))\b
    | \b(?:births|deaths|missing|\(living\ people\))$ | ^(?:possibly\ )?living\ people$
    | ^(?:todo|to-do|drafts?|wip|inbox|uncategori[sz]ed|hidden\ categories)$
    | ^(?:voci|pagine)\ (?:con|da|senza|che|in|non)\b | ^(?:nati|morti)\ (?:nel|il|l')
    | ^(?:article|page)s?\ (?:à|avec|contenant|utilisant|manquant|sans)\b | ^(?:portail|ébauche)\b
    | ^(?:naissance|décès|nacidos|fallecidos)\ en\b | ^(?:geboren|gestorben)\ \d
    | ^(?:википедия|страницы|статьи)\b
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Subjects that pages are about, and not instances of.
_FIELD = re.compile(
    r"""\w+(?:logy|graphy|nomy|sophy|ics|ism|istry) | history | art | science | transport | law
    | life | business | environment | music | media | war | health | theatre | television | culture
    | society | military | medicine | rights | engineering | architecture | literature | education
    | agriculture | programming | computing | recreation | government | poetry""",
    re.VERBOSE,
)
_PARTICIPLE = re.compile(r"[a-z]{3,}(?:ed|ing)|set|born|shot|built|held|made|written|who|that|\(.*")


class Category(NamedTuple):
    name: str  # as a type or a concept
    is_class: bool  # its pages are instances of it, and not only about it
    head: str | None = None  # the wider class that the name implies


@lru_cache(maxsize=2**14)
def read_category(category: str, language: str | None) -> Category | None:
    """A category by its name; None for one that serves a wiki's upkeep.

    >>> read_category("Rivers of France", "en")
    Category(name='River of France', is_class=True, head='river')
    """
    name = " ".join(category.replace("_", " ").split())
    if not name or _MAINTENANCE.search(name):
        return None
    if not may_be_english(language):
        return Category(name, is_class=True)
    words = name.split()
    end = _head_end(words)
    head = words[end - 1]
    if _lists_several(words[:end]):
        # A page is only one of "Writers and critics", so the name stays as it is.
        return Category(name, is_class=is_plural(head) and not _FIELD.fullmatch(head.lower()))
    if not is_plural(head) or _FIELD.fullmatch(head.lower()):
        # English wikis name classes in the plural; people's own tags are often singular.
        is_topic = any(_FIELD.fullmatch(word.lower()) for word in words[:end])
        return Category(name, is_class=language is None and not is_topic)
    words[end - 1] = singular(head)
    if words[0].lower() == "the" and end > 1:
        del words[0]
    wider = singular(head).lower()
    return Category(" ".join(words), True, wider if words[1:] and wider not in VAGUE else None)


def _lists_several(words: list[str]) -> bool:
    """True of "Writers and critics", but not of "Central and South American countries"."""
    return any(
        word in ("and", "&")
        and (any(map(is_plural, words[:index])) or index + 2 >= len(words) or "the" in words)
        for index, word in enumerate(words)
    )


def _head_end(words: list[str]) -> int:
    """How many words come before the qualifier in a name such as "Films set in Rome"."""
    for index, word in enumerate(words[1:], 1):
        if word in PREPOSITIONS or (is_plural(words[index - 1]) and _PARTICIPLE.fullmatch(word)):
            return index
    return len(words)
