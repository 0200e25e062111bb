"""Names as patterns for spaCy's EntityRuler."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from suchlike.core.english import FUNCTION_WORDS, PREPOSITIONS, word_set

_QUALIFIER = re.compile(r"(?<=\S) \([^()]*\)$")  # as in "Mercury (planet)"
_WORD = re.compile(r"(?<!\w)[^\W\d_]\w*(?:['’]\w\w?\b)?")  # "Tim's" is one, "O'Neill" two
_COMMON_WORDS = FUNCTION_WORDS | word_set("i me my up down out go let yes oh hi ok one")
_SMALL_IN_TITLES = PREPOSITIONS | word_set("a an the and or de la del da di du van von der")
_LONE_LETTER_AT_END = re.compile(r"(?:^|[ -])[^\W\d_]$")


def spacy_patterns(names: Sequence[tuple[str, Sequence[str]]], label: str) -> list[dict[str, Any]]:
    """Return the patterns for some names, each of which is given with its aliases."""
    # A phrase belongs to one name: to the one that is spelled so, before one that has it as alias.
    owners: dict[str, str] = {}
    spelled = [(name, name) for name, _ in names]
    for name, aliases in names:
        spelled += [(name, alias) for alias in aliases if not _has_given_name(alias, name)]
    for name, spelling in spelled:
        for phrase in _phrases(spelling, is_alias=spelling != name):
            owners.setdefault(phrase, name)
    ranks = {name: rank for rank, (name, _) in enumerate(names)}
    return [
        {"label": label, "pattern": _pattern(phrase), "id": name}
        for phrase, name in sorted(owners.items(), key=lambda pair: ranks[pair[1]])
    ]


def _pattern(phrase: str) -> str | list[dict[str, str]]:
    """A phrase suits any tokenizer. A token keeps its case in a ruler that ignores case."""
    return [{"ORTH": phrase}] if phrase.lower() in _COMMON_WORDS else phrase


def _phrases(spelling: str, is_alias: bool) -> Iterator[str]:
    """The ways in which running text writes a name.

    >>> list(_phrases("trinidad_and_tobago", False))
    ['trinidad and tobago', 'Trinidad and tobago', 'Trinidad and Tobago', 'Trinidad And Tobago']
    >>> list(_phrases("vitamin D (nutrient)", False))
    ['vitamin D', 'vitamin D.', 'Vitamin D', 'Vitamin D.']
    """
    phrase = " ".join(_QUALIFIER.sub("", spelling.replace("_", " ")).split())
    for cased in dict.fromkeys(_cases(phrase, is_alias) if phrase else ()):
        for written in dict.fromkeys([cased, cased.replace("'", "’"), cased.replace("’", "'")]):
            yield written
            # spaCy takes a letter and the full stop after it for one token.
            if _LONE_LETTER_AT_END.search(written):
                yield f"{written}."


def _cases(phrase: str, is_alias: bool) -> list[str]:
    if phrase.lower() in _COMMON_WORDS:
        if phrase.isupper() and len(phrase) > 1:
            return [phrase]  # "AS" is an abbreviation, and "As" starts sentences
        if is_alias:
            return []
        if phrase.islower():
            return [phrase.upper()]  # a source in lower case means "US" by "us"
    cases = [phrase]
    if phrase.split()[0].islower():
        cases.append(phrase[0].upper() + phrase[1:])
    if phrase.islower() or (phrase.isupper() and " " in phrase):
        cases += [_in_title_case(phrase, _SMALL_IN_TITLES), _in_title_case(phrase, frozenset())]
    return cases


def _in_title_case(phrase: str, small_words: frozenset[str]) -> str:
    def cased(word: re.Match[str]) -> str:
        return word[0] if word.start() and word[0] in small_words else word[0].capitalize()

    return _WORD.sub(cased, phrase.lower())


def _has_given_name(alias: str, name: str) -> bool:
    """Whether an alias is the name with a capitalised word before it.

    That is often a namesake, as Robert Indiana is of the state, and else the name finds it anyway.
    """
    return alias[:1].isupper() and alias.endswith(f" {name.title()}")
