"""Writing names as a column does, and each thing once."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from suchlike.core.english import singular_phrase, word_set
from suchlike.core.names import are_distinct_symbols, name_key, without_accents

Case = Callable[[str], str]

SYMBOL_CHARACTERS = 2

_SMALL_WORDS = word_set("a an and at by de for in of on or the to")
_COMPANY_FORM = re.compile(r",? (?:inc|corp|corporation|co|company|ltd|plc|llc|gmbh|ag)\.?$")
_TRADE = re.compile(r" (?:motors?|group|holdings|electronics|systems|industries)$")
_WORD = re.compile(r"(?<![\w'’])[^\W\d_][\w'’]*")
_VOWELS = frozenset("aeiouy")


def _title_case(name: str) -> str:
    """A name that has capitals, as iPhone does, knows better where they go."""

    def capitalised(word: re.Match[str]) -> str:
        return word[0] if word.start() and word[0] in _SMALL_WORDS else word[0].capitalize()

    return _WORD.sub(capitalised, name) if name.islower() else name


def _title_case_or_initials(name: str) -> str:
    """
    >>> list(map(_title_case_or_initials, ["bank of america", "bmw", "uk", "o'neill", "eBay"]))
    ['Bank of America', 'BMW', 'UK', "O'neill", 'eBay']
    """
    letters = name.replace(".", "")
    are_initials = len(letters) <= 2 or (len(letters) <= 4 and _VOWELS.isdisjoint(letters))
    return name.upper() if name.islower() and name.isascii() and are_initials else _title_case(name)


def _short_in_capitals(name: str) -> str:
    return name.upper() if name.islower() and len(name) <= 3 else _title_case_or_initials(name)


def _sentence_case(name: str) -> str:
    return name.capitalize() if name.islower() else name


# Of those that fit a column equally well, the first is taken.
_CASES: tuple[Case, ...] = (
    _title_case_or_initials,
    _title_case,
    _short_in_capitals,
    _sentence_case,
    str.lower,
    str,
    str.upper,
    str.capitalize,
)


class ColumnStyle(NamedTuple):
    """A column's letter case, and what it puts between words."""

    case: Case
    space: str

    @classmethod
    def of(cls, cells: Sequence[str], names: Iterable[str]) -> "ColumnStyle":
        """The style that turns the most of the graph's `names` into the cells that mean them.

        >>> ColumnStyle.of(["Ford", "Land Rover"], ["ford", "land_rover"]).spell("general_motors")
        'General Motors'
        """
        spelled = {singular_phrase(name_key(name)): _spaced(name) for name in names}
        pairs = []
        for cell in map(_spaced, cells):
            name = spelled.get(singular_phrase(name_key(cell)), cell.lower())
            shared = min(len(name), len(cell))  # one may be a plural
            pairs.append((name, cell[:shared]))
        # Under mg and kg, lower case is no style: mW keeps its capital.
        are_symbols = all(len(cell) <= SYMBOL_CHARACTERS for cell in cells)
        cases = (str, *_CASES) if are_symbols and all(map(str.islower, cells)) else _CASES
        case = max(cases, key=lambda it: sum(it(name).startswith(cell) for name, cell in pairs))
        has_underscores = sum("_" in cell for cell in cells) > sum(" " in cell for cell in cells)
        return cls(case, "_" if has_underscores else " ")

    def spell(self, name: str) -> str:
        return self.case(_spaced(name)).replace(" ", self.space)


def _spaced(name: str) -> str:
    """The underscores of `__init__` are not spaces."""
    name = unicodedata.normalize("NFC", name)
    return name if name.strip("_") != name else name.replace("_", " ")


class AlreadyNamed:
    """What a column names already, in whatever way.

    >>> named = AlreadyNamed(["GM", "Coca-Cola Co.", "Co"])
    >>> [named.add(name) for name in ("general_motors", "coca cola", "CO", "ford", "Fords")]
    [False, False, True, True, False]
    >>> named.add("Ford Motor Co.")
    False
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._spellings: dict[str, list[str]] = {}
        self._initials: set[str] = set()
        for name in names:
            self._keep(name)

    def add(self, name: str) -> bool:
        """Add a name unless its thing is there. Returns whether it was new."""
        forms = _forms(name)
        alike = (known for form in forms for known in self._spellings.get(form, ()))
        if (
            any(not _are_different_symbols(name, known) for known in alike)
            or not forms.isdisjoint(self._initials)
            or not _initials(name).isdisjoint(self._spellings)
        ):
            return False
        self._keep(name)
        return True

    def _keep(self, name: str) -> None:
        for form in _forms(name):
            self._spellings.setdefault(form, []).append(name)
        self._initials |= _initials(name)


def _are_different_symbols(one: str, other: str) -> bool:
    return name_key(one) == name_key(other) and are_distinct_symbols(one, other)


def _words(name: str) -> list[str]:
    key = _COMPANY_FORM.sub("", without_accents(name_key(name))).removeprefix("the ")
    return re.sub("[.'’]", "", key).replace("&", " and ").replace("-", " ").split() or [key]


def _forms(name: str) -> set[str]:
    """A name run together: as it is, in the singular, and without a company's trade."""
    phrase = " ".join(_words(name))
    forms = [phrase, singular_phrase(phrase)]
    if _COMPANY_FORM.search(name_key(name)):
        forms.append(_TRADE.sub("", phrase))
    return {form.replace(" ", "") for form in forms}


def _initials(name: str) -> set[str]:
    """With and without its small words, if it has several words."""
    words = _words(name)
    choices = (words, [word for word in words if word not in _SMALL_WORDS])
    return {"".join(word[0] for word in chosen) for chosen in choices if len(chosen) > 1}
