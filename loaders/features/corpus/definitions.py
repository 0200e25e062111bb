"""The classes in a page's defining sentence: "Mars is the fourth planet from the Sun"."""

import re

from suchlike.core.english import ARTICLES, PREPOSITIONS, is_plural, singular, word_set
from suchlike.core.words import folded_words
from suchlike.loaders.features.corpus.noun_phrases import (
    concepts_of,
    follows_noun,
    is_boundary,
    is_noun,
    may_be_head,
)
from suchlike.loaders.features.corpus.sentences import sentence_bounds

OPENING_CHARACTERS = 6_000  # captions and the remains of an infobox may come first
SUBJECT_CHARACTERS = 400
PHRASE_CHARACTERS = 200

_COPULA = re.compile(r" (is|was|are|were) ")
_BRACKETS = re.compile(r" ?[(\[][^()\[\]]*[)\]]")
_SETTING = re.compile(r"^In [^,]{1,40}, ")
_ASIDE = re.compile(r",| or | also | \(")
_QUALIFIER = re.compile(r" \(|, |(?<=[ IVX][IVX]) of ")  # as in "Henry VIII of England"
_INITIAL = re.compile(r"(?<= )\w\. ")
_STATE = re.compile(r"^The (?:[A-Z][\w']+ )*(?:Kingdom|Republic|Commonwealth|Principality) of ")
_TOKEN = re.compile(r"\w+(?:[-–'’./]\w+)*|\S")
# "A species of bird" is a bird.
_TRANSPARENT = word_set("type kind sort form species subspecies genus family breed variety style")
_AFTER_NOUNS = PREPOSITIONS | word_set(". ; that which used")
_DEGREES = word_set("most more very best well less least")


def defined_concepts(title: str, text: str) -> list[str]:
    """The concepts of the first sentence that says what the page's subject is.

    >>> defined_concepts("Ada Lovelace", "Ada Lovelace (1815-52) was an English writer.")
    ['writer', 'English writer']
    """
    name = _words(_QUALIFIER.split(title)[0])
    previous = 0
    for copula in _COPULA.finditer(text, 0, OPENING_CHARACTERS):
        start = max(text.rfind("\n", 0, copula.start()) + 1, previous)
        previous = copula.end() - 1
        subject = text[start : copula.start()][-SUBJECT_CHARACTERS:]
        if name and name[-1][:4] in subject.lower() and _names(subject, name):
            concepts = predicated(text, copula.end(), plural=copula[1] in ("are", "were"))
            if concepts is not None:
                return concepts
    return []


def predicated(text: str, start: int, plural: bool = False) -> list[str] | None:
    """The concepts that follow an "is" or an "are"; None if no noun phrase does."""
    rest = text[start : start + PHRASE_CHARACTERS].partition("\n")[0]
    phrases = _predicate(_TOKEN.findall(_BRACKETS.sub("", rest)), plural)
    if phrases is None:
        return None
    return list(dict.fromkeys(concept for phrase in phrases for concept in concepts_of(phrase)))


def _words(text: str) -> list[str]:
    words = [singular(word.decode()) for word in folded_words(_INITIAL.sub("", text))]
    return words[1:] if words[1:] and words[0] in ARTICLES else words


def _names(subject: str, name: list[str]) -> bool:
    """Whether the sentence's subject is the title, perhaps in full or with other names after it."""
    subject = _BRACKETS.sub("", _BRACKETS.sub("", subject))
    subject = _SETTING.sub("", subject[sentence_bounds(subject)[-2] :].strip())
    if not subject[:1].isalnum() and not subject.startswith(('"', "“")):
        return False
    first, *asides = _ASIDE.split(subject)
    if asides and re.search(r"\b(?:which|who|that|it|he|she|they|there|and)$", asides[-1]):
        return False
    words = _words(first)
    if name in (words, _words(_STATE.sub("", first))):
        return True
    if _words(subject)[: len(name) + 1] in (name, [*name, "or"]):
        return True
    # People are introduced with their middle names and honours.
    is_proper = all(word[0].isupper() or len(word) < 4 for word in first.split())
    rest = iter(words)
    return (
        is_proper
        and len(name) > 1
        and words[-1:] == name[-1:]
        and all(word in rest for word in name)
        and not PREPOSITIONS.intersection(words).difference(name)
    )


def _predicate(tokens: list[str], plural: bool) -> list[list[str]] | None:
    """The noun phrases after "is"; None if no noun phrase follows, as in "is grown in Peru"."""
    if tokens[:2] == ["one", "of"]:
        tokens = tokens[2:]
    elif not tokens or (tokens[0] not in ARTICLES and not plural):
        return None
    if tokens and tokens[0] not in ARTICLES:
        return [phrase for phrase in _phrases(tokens)[0][:1] if is_plural(phrase[-1])] or None
    phrases, rest = _phrases(tokens[1:])
    if len(phrases) == 1 and singular(phrases[0][-1]) in _TRANSPARENT and rest[:1] == ["of"]:
        return _phrases(rest[1:])[0][:1]
    return phrases


def _phrases(tokens: list[str]) -> tuple[list[list[str]], list[str]]:
    """The phrases of a list such as "English poet, critic and editor", and the tokens after it."""
    phrases: list[list[str]] = []
    phrase: list[str] = []
    is_last = False
    for index, token in enumerate([*tokens, "."]):
        has_head = bool(phrase) and (is_noun(phrase[-1]) or _must_be_head(phrase, tokens[index:]))
        if token in (",", "and", "or"):
            if has_head:
                phrases.append(phrase)
            if (is_last and has_head) or (has_head and token == "or"):
                return phrases[: len(phrases) - (token == "or")], []
            phrase, is_last = [], is_last or (bool(phrases) and token == "and")
        elif token in _DEGREES and not has_head and not (phrases and not is_last):
            continue
        elif has_head and token.endswith("ing") and _is_singular_noun(tokens[index + 1 :]):
            phrase.append(token)  # "computer operating system"
        elif is_boundary(token) or (follows_noun(token) and (has_head or (phrases and not phrase))):
            # What follows a comma with no "and" to come is an aside, and not a second class.
            if has_head and (is_last or not phrases) and not (phrases and token in ARTICLES):
                phrases.append(phrase)
            return phrases, tokens[index:]
        else:
            phrase.append(token)
    return phrases, []


def _must_be_head(phrase: list[str], rest: list[str]) -> bool:
    """Whether the place of what looks like an adjective shows that it is a noun: "an analgesic"."""
    token, following = [*rest, ".", "."][:2]
    ends_phrase = token in _AFTER_NOUNS or (token == "and" and following in ARTICLES)
    follows_head = any(map(is_noun, phrase[-2:-1]))  # "a process essential to life"
    return (
        ends_phrase and may_be_head(phrase[-1]) and (phrase[-1].endswith("ic") or not follows_head)
    )


def _is_singular_noun(tokens: list[str]) -> bool:
    return bool(tokens) and is_noun(tokens[0]) and not is_plural(tokens[0])
