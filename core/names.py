"""When two spellings are the same name."""

import re
import unicodedata
from urllib.parse import unquote


def name_key(name: str) -> str:
    """The form in which names are compared. It is stored, so it is part of the format.

    >>> name_key(" United_States "), name_key("Straße"), name_key("__")
    ('united states', 'strasse', '__')
    """
    folded = unicodedata.normalize("NFC", unicodedata.normalize("NFC", name).casefold())
    return " ".join(folded.replace("_", " ").split()) or " ".join(folded.split())


def are_distinct_symbols(one: str, other: str) -> bool:
    """Whether two spellings with one key are symbols that their letter case tells apart.

    >>> are_distinct_symbols("Co", "CO"), are_distinct_symbols("meV", "MeV")
    (True, True)
    >>> are_distinct_symbols("Sod1", "SOD1"), are_distinct_symbols("Peru", "PERU")
    (True, False)

    Many sources put everything in lower case, so such a spelling could be either symbol.

    >>> are_distinct_symbols("co", "CO")
    False
    """
    one, other = (unicodedata.normalize("NFC", name).strip(" _") for name in (one, other))
    if one == other or one.islower() or other.islower() or not may_be_symbol(name_key(one)):
        return False
    return (
        sum(map(str.isalpha, one)) <= 2
        or any(map(str.isdigit, one))
        or (_has_deliberate_case(one) and _has_deliberate_case(other))
    )


def may_be_symbol(key: str) -> bool:
    """Whether a name is one word of up to four letters, with any digits and signs."""
    return " " not in key and sum(map(str.isalpha, key)) <= 4


def _has_deliberate_case(name: str) -> bool:
    """Whether it is in none of the cases that a typist or a spreadsheet gives to any word."""
    return name not in (name.lower(), name.upper(), name.title(), name.capitalize())


def has_control_character(name: str) -> bool:
    """Whether a name holds a control character other than a tab or a line break."""
    return bool(re.search(r"[\x00-\x08\x0c\x0e-\x1f\x7f-\x9f]", name))


def without_accents(key: str) -> str:
    """A key without the accents of Latin, Greek and Cyrillic letters.

    >>> without_accents("são tomé")
    'sao tome'
    """
    if key.isascii():
        return key
    letters = unicodedata.normalize("NFD", key).translate(_ACCENTS)
    return unicodedata.normalize("NFC", letters) or key


# Marks of other scripts, such as Devanagari vowels, are letters in all but name.
# Letters with a stroke have no decomposition.
_ACCENTS = dict.fromkeys(range(0x300, 0x370)) | str.maketrans("øłđħı", "oldhi")


def is_url(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def url_key(url: str) -> str:
    """The form in which the addresses of pages are compared.

    >>> url_key("https://example.org/wiki/S%C3%A3o_Paulo")
    'example.org/wiki/são paulo'
    """
    return name_key(unquote(url.strip().partition("://")[2] or url))
