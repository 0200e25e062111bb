"""The forms of a corpus, each with its role, and the word that it is a form of.

"Cats", "cats" and "cat" are three forms of one word.
"""

import re
from collections import Counter
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.words import Character
from suchlike.loaders.features.corpus.sentences import END_MARKS
from suchlike.loaders.features.terms.arrays import Counts, Flags, Hashes, Numbers, look_up
from suchlike.loaders.features.terms.languages import Language, language_of
from suchlike.loaders.features.terms.tokens import WORD_CHARACTERS, Tokens

FORMS = 1_000_000
FEW_FORMS = 100_000  # of more than these, the forms that occur once are left out
LANGUAGE_FORMS = 5_000  # the commonest, which tell the language
HEADLINE_WORDS = 20  # the commonest words, which stay stop words in capitals; "US" does not
# A stretch of tokens is data, and has no terms, if less than this share of them look like language.
STRETCH_TOKENS, LANGUAGE_SHARE = 128, 0.05


class WordRole(IntEnum):
    CONTENT = 0  # what terms are made of
    STOP = 1
    ARTICLE = 2
    CONJUNCTION = 3
    NAME_LINK = 4
    POSSESSIVE = 5
    NUMBER = 6
    SLASH = 7
    COMMA = 8
    OPENING = 9
    CLOSING = 10
    QUOTE = 11
    COLON = 12
    SENTENCE_END = 13
    LINE_START = 14  # a line break or a bullet
    MARK = 15


BEFORE_SENTENCE = (WordRole.COLON, WordRole.SENTENCE_END, WordRole.LINE_START)

_MARKS = {
    mark: role
    for role, marks in {
        WordRole.SLASH: "/",
        WordRole.COMMA: ",;،、",
        WordRole.OPENING: "([",
        WordRole.CLOSING: ")]",
        WordRole.QUOTE: "\"'“”„‘«»`%",
        WordRole.COLON: ":",
        WordRole.SENTENCE_END: END_MARKS,
        WordRole.LINE_START: "\n*•·",
    }.items()
    for mark in marks
} | {"'s": WordRole.POSSESSIVE}
# Numbers with or without a unit, and the hexadecimal of dumps and checksums.
_NUMBER = re.compile(r"\d(?!.*[^\W\d]{4}).*|(?=.*\d)(?:[a-f\d-]+|[A-F\d-]{8,})")

# What stands for a form that is too rare to keep, by its first `Character`.
_STAND_INS = ["\n", "…", "#", "…", "…"]
_STAND_IN_ROLES = [
    WordRole.LINE_START,
    WordRole.MARK,
    WordRole.NUMBER,
    WordRole.CONTENT,
    WordRole.CONTENT,
]
BOUNDARY_WORD = Character.SPACE.value  # no token starts with a space, so this one is free
NUMBER_WORD = Character.DIGIT.value
FIRST_WORD = len(_STAND_INS)  # the words before it are stand-ins, as the forms before it are


class Reading(NamedTuple):
    """What is known of each token of a text."""

    forms: NDArray[np.int32]
    words: NDArray[np.int32]
    roles: NDArray[np.uint8]
    capitals: Flags

    def has(self, *roles: WordRole) -> Flags:
        return has_role(self.roles, *roles)

    def has_at(self, places: Numbers, *roles: WordRole) -> Flags:
        """Flag the `places` whose token has one of the roles. Places are clipped to the text."""
        return has_role(self.roles.take(places, mode="clip"), *roles)


def has_role(found: Numbers, *roles: WordRole) -> Flags:
    flags: Flags = found == roles[0].value
    for role in roles[1:]:
        flags |= found == role.value
    return flags


@dataclass(frozen=True)
class Vocabulary:
    hashes: Hashes  # in order, for the forms from `FIRST_WORD` on
    # For each form:
    spellings: list[str]
    lengths: Numbers
    words: NDArray[np.int32]
    roles: NDArray[np.uint8]
    capitals: Flags
    is_language: Flags  # whether it is unlikely in a dump of bytes or numbers
    inflected: Flags  # a plural, or another form that a dictionary would not list
    # For each word:
    counts: Numbers
    usual_forms: Numbers
    may_be_term: Flags
    is_numeral: Flags  # a number with no letter: "12", and not "401k"
    precedes_verb: Flags
    heads_come_first: bool
    word_count: int  # of the text

    def forms_of(self, tokens: Tokens) -> NDArray[np.int32]:
        """Return the vocabulary's number for each distinct form of `tokens`, or its stand-in's."""
        found = look_up(self.hashes, tokens.hashes)
        return np.where(found < 0, tokens.initials, found + FIRST_WORD).astype(np.int32)

    def read(self, tokens: Tokens) -> Reading:
        forms = self.forms_of(tokens)
        columns = (forms, self.words[forms], self.roles[forms], self.capitals[forms])
        reading = Reading._make(column.take(tokens.forms) for column in columns)
        is_data = _is_data(self.is_language[forms].take(tokens.forms))
        reading.words[is_data], reading.roles[is_data] = Character.MARK, WordRole.MARK
        return reading

    def spell(self, forms: Numbers) -> NDArray[np.object_]:
        """Return each row of forms as running text. Rows are filled up with -1."""
        spellings = np.array(self.spellings, object)
        texts: NDArray[np.object_] = spellings[forms[:, 0]]
        for row in np.flatnonzero(forms[:, 1] >= 0).tolist():
            text = " ".join([self.spellings[form] for form in forms[row].tolist() if form >= 0])
            texts[row] = text.replace(" 's", "'s").replace("' ", "'").replace(" / ", "/")
        return texts


def _is_data(is_language: Flags) -> Flags:
    """Flag the tokens in each stretch that has next to no language."""
    starts = np.arange(0, max(len(is_language) - STRETCH_TOKENS // 2, 1), STRETCH_TOKENS)
    lengths = np.diff(starts, append=len(is_language))
    found: Flags = np.add.reduceat(is_language, starts, dtype=np.int32) < LANGUAGE_SHARE * lengths
    return found.repeat(lengths)


def _is_language(spelling: str, role: int) -> bool:
    if role > WordRole.NAME_LINK:
        return spelling == ","
    if len(spelling) < 4:
        return (role != WordRole.CONTENT and len(spelling) > 1) or not spelling.isascii()
    has_one_case = spelling[1:].islower() or spelling.isupper() or not spelling.isascii()
    return has_one_case and bool(spelling.strip("abcdefABCDEF"))


def make_vocabulary(forms: Counts, declared: Counts) -> Vocabulary:
    """Group the forms of a text into words. The `declared` forms are kept, however rare."""
    if len(forms.hashes) > FEW_FORMS:
        forms = forms.take((forms.counts[:, 0] > 1) | np.isin(forms.hashes, declared.hashes))
    forms = Counts.joined([forms, declared])
    spellings: list[str] = forms.examples.tolist()
    counts = forms.counts[:, 0]
    commonest = np.argsort(-counts, kind="stable")
    common: Counter[str] = Counter()
    for form in commonest[:LANGUAGE_FORMS].tolist():
        if spellings[form][0].isalpha():
            common[spellings[form].lower()] += int(counts[form])
    language = language_of(common)
    headline_words = {word for word, _ in common.most_common(HEADLINE_WORDS)}

    roles = [_role(spelling, language, headline_words) for spelling in spellings]
    keys, inflected = _word_keys(spellings, forms.counts, roles, language)
    numbers: dict[str, int] = {}
    words = [numbers.setdefault(key, len(numbers) + FIRST_WORD) for key in keys]

    all_words = np.array([*range(FIRST_WORD), *words], np.int32)
    all_roles = np.array([*_STAND_IN_ROLES, *roles], np.uint8)
    spellings = [*_STAND_INS, *spellings]
    word_counts = np.bincount(all_words, np.append(np.zeros(FIRST_WORD), counts)).astype(np.int64)
    by_count = np.append(np.arange(FIRST_WORD), commonest + FIRST_WORD)
    usual_forms = by_count[np.unique(all_words[by_count], return_index=True)[1]]
    may_be_term = all_roles[usual_forms] == WordRole.CONTENT
    may_be_term[:FIRST_WORD] = False
    may_be_term &= [_may_stand_alone(spellings[form], language) for form in usual_forms.tolist()]
    has_letter = [spellings[form].lower().islower() for form in usual_forms.tolist()]
    is_numeral = (all_roles[usual_forms] == WordRole.NUMBER) & ~np.array(has_letter)
    capitals = np.array([spelling.lstrip(".")[:1].isupper() for spelling in spellings])
    capitals[Character.CAPITAL] = True
    return Vocabulary(
        forms.hashes,
        spellings,
        np.array(list(map(len, spellings)), np.int8),
        all_words,
        all_roles,
        capitals,
        np.array(list(map(_is_language, spellings, all_roles.tolist()))),
        np.array([False] * FIRST_WORD + inflected),
        word_counts,
        usual_forms,
        may_be_term,
        is_numeral,
        np.array(
            [spellings[form].lower() in language.before_verbs for form in usual_forms.tolist()]
        ),
        language.heads_come_first,
        int(counts[all_roles[FIRST_WORD:] <= WordRole.NAME_LINK].sum()),
    )


def _role(spelling: str, language: Language, headline_words: set[str]) -> WordRole:
    if not spelling.isalpha():
        if spelling in _MARKS:
            return _MARKS[spelling]
        if _NUMBER.fullmatch(spelling):
            return WordRole.NUMBER
        if not any(map(str.isalpha, spelling)):
            return WordRole.CONJUNCTION if spelling == "&" else WordRole.MARK
    if len(spelling) > WORD_CHARACTERS:
        return WordRole.MARK
    word = spelling.lower()
    if len(word) > 1 and spelling.isupper() and word not in headline_words:
        return WordRole.CONTENT
    if word in language.conjunctions:
        return WordRole.CONJUNCTION
    if word in language.articles:
        return WordRole.ARTICLE
    if spelling in language.name_links:
        return WordRole.NAME_LINK
    is_letter_or_abbreviation = spelling.islower() and (len(word) == 1 or word.endswith("."))
    is_stop_word = language.is_stop_word(word.removesuffix(".")) or is_letter_or_abbreviation
    return WordRole.STOP if is_stop_word else WordRole.CONTENT


def _word_keys(
    spellings: list[str], counts: Numbers, roles: list[WordRole], language: Language
) -> tuple[list[str], list[bool]]:
    """Return for each form a key that its word's forms share, and whether it is inflected.

    A form is inflected only if the text has its base form too, and mostly writes it small within
    sentences: so "Williams" and "Wales" are no plurals.
    """
    smalls = [spelling.lower() for spelling in spellings]
    lead_of_small: dict[str, int] = {}
    within_sentences = (counts[:, 0] - counts[:, 1]).tolist()
    for spelling, small, count, role in zip(
        spellings, smalls, within_sentences, roles, strict=True
    ):
        if role is WordRole.CONTENT:
            is_small = spelling == small or language.capitalises_nouns
            lead_of_small[small] = lead_of_small.get(small, 0) + (count if is_small else -count)
    bases = {
        small: base
        for small, lead in lead_of_small.items()
        if lead >= 0 and (base := language.base_form(small).lower()) != small
        if base in lead_of_small and (lead or lead_of_small[base] >= 0)
    }
    keys, inflected = [], []
    for spelling, small, role in zip(spellings, smalls, roles, strict=True):
        if role is not WordRole.CONTENT:
            key = small = f" {small}"
        elif spelling[-1] == "s" and len(spelling) > 2 and spelling[:-1].isupper():  # "CDs"
            key = small[:-1]
        else:
            key = bases.get(small, small)
        keys.append(key)
        inflected.append(key != small)
    return keys, inflected


def _may_stand_alone(spelling: str, language: Language) -> bool:
    is_initial_or_title = spelling.find(".") == len(spelling) - 1
    return not is_initial_or_title and not (spelling.islower() and language.is_no_noun(spelling))
